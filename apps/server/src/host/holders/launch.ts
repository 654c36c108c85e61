import { text } from 'node:stream/consumers';
import { type DetachedLaunch, launchDetached } from '@roam/home/detach';
import { type Home, LAUNCHER_SOCKET } from '@roam/home/home';
import { tryConnect } from '@roam/home/unix-socket';

/** Starts a holder or a runner: through the launcher if there is one, since that is less nice than this server. */
export async function launchForServer(home: Home, detached: DetachedLaunch, launch: object): Promise<void> {
  const launcher = await tryConnect(home.root, LAUNCHER_SOCKET);
  if (!launcher) return launchDetached(detached, launch);
  // The caller finds out whether it started by connecting to it.
  await text(launcher.end(JSON.stringify({ detached, launch })));
}
