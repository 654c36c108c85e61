import { getPriority } from 'node:os';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { accountVariables, launchDetached, SMALL_NODE_ENV, SMALL_NODE_FLAGS } from '@roam/home/detach';
import { LAUNCHER_SOCKET } from '@roam/home/home';
import { knock } from '@roam/home/unix-socket';
import type { Server } from './connect.ts';
import { enclosingSession } from './identity.ts';

/** If the server runs under `nice` and this command does not, starts a launcher, so that new programs are not niced. */
export async function avoidServersNiceness({ api, home, login }: Server): Promise<void> {
  // A launcher must not inherit an agent's sandbox.
  if (login || enclosingSession(home)) return;
  const own = Math.max(getPriority(), 0);
  const isNicer = (niceness: number) => niceness > own;
  if (!isNicer((await api('GET /server')).niceness)) return;

  const launcher = await knock(home.root, LAUNCHER_SOCKET);
  if (launcher && !isNicer(Number(await text(launcher.end())))) return;
  const args = [...SMALL_NODE_FLAGS, fileURLToPath(new URL('launcher.cjs', import.meta.url))];
  const env = { ...accountVariables(), ...SMALL_NODE_ENV, PATH: process.env.PATH ?? '/usr/bin:/bin' };
  await launchDetached({ name: 'launcher', args, cwd: home.root, env, log: home.stderr }, {});
}
