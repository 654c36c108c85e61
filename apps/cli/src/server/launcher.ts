import { getPriority } from 'node:os';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { accountVariables, launchDetached, SMALL_NODE_ENV, SMALL_NODE_FLAGS } from '@roam/home/detach';
import { LAUNCHER_SOCKET } from '@roam/home/home';
import { tryConnect } from '@roam/home/unix-socket';
import type { Server } from './connect.ts';
import { enclosingSession } from './identity.ts';

/**
 * Programs inherit the server's `nice` value, and cannot lower it. So if the server has a lower priority than this
 * command, this starts a launcher: a small process at this command's priority, through which the server starts
 * programs.
 */
export async function ensureLauncherIfServerIsNiced({ api, home, login }: Server): Promise<void> {
  // A launcher must not inherit an agent's sandbox.
  if (login || enclosingSession(home)) return;
  const ownNiceness = Math.max(getPriority(), 0);
  const hasLowerPriority = (niceness: number) => niceness > ownNiceness;
  if (!hasLowerPriority((await api('GET /server')).niceness)) return;

  const launcher = await tryConnect(home.root, LAUNCHER_SOCKET);
  if (launcher && !hasLowerPriority(Number(await text(launcher.end())))) return;
  const args = [...SMALL_NODE_FLAGS, fileURLToPath(new URL('launcher.cjs', import.meta.url))];
  const env = { ...accountVariables(), ...SMALL_NODE_ENV, PATH: process.env.PATH ?? '/usr/bin:/bin' };
  await launchDetached({ name: 'launcher', args, cwd: home.root, env, log: home.stderr }, {});
}
