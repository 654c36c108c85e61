import { text } from 'node:stream/consumers';
import { type DetachedLaunch, launchDetached } from '@roam/home/detach';
import { type Home, LAUNCHER_SOCKET } from '@roam/home/home';
import { tryConnect } from '@roam/home/unix-socket';

/**
 * Starts a holder or a runner. If the launcher process is running, it does the start, because it has a lower nice value
 * than this server and the new process inherits that priority.
 */
export async function launchForServer(home: Home, detached: DetachedLaunch, launch: object): Promise<void> {
  const launcher = await tryConnect(home.root, LAUNCHER_SOCKET);
  if (!launcher) return launchDetached(detached, launch);
  // The launcher reports no result. The caller learns whether the process started by connecting to it.
  await text(launcher.end(JSON.stringify({ detached, launch })));
}
