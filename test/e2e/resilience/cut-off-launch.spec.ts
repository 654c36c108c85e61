// The server is killed after it has stored a session, and before the session's holder has started.

import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { keyed } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';

/** Listens on a socket in roam's home, and answers nothing. */
async function silentSocket(roam, ...path: string[]) {
  const callers = [];
  const server = createServer((caller) => callers.push(caller.on('error', () => {})));
  await once(server.listen(join(roam.home, ...path)), 'listening');
  function close() {
    server.close();
    for (const caller of callers) caller.destroy();
  }
  roam.cleanUps.push(close);
  return { called: once(server, 'connection'), close };
}

/** Makes a request, and kills the server as it asks its launcher for a holder. */
async function killAtLaunch(roam, request: () => Promise<unknown>) {
  const { pid } = await roam.status();
  const launcher = await silentSocket(roam, 'launcher.sock');
  const asking = request().catch(() => {});
  await launcher.called;
  await roam.kill(pid);
  launcher.close();
  await asking;
}

test('a repeated request starts a program that never ran, but not one that has run', async ({ roam }) => {
  const device = await roam.device();
  const request = () => keyed(device, '/sessions', { command: ['sh', '-c', 'echo ran; cat'], env: roam.env });
  await killAtLaunch(roam, request);
  await roam.up();

  const { id, process } = await request();
  expect(process).toBe('alive');
  await roam.shows(id, /^\s*ran\s*$/);

  await roam.killHolder(id);
  await roam.killServer();
  await roam.up();
  expect(await request(), 'a program that has run is not run again').toMatchObject({ id, process: 'exited' });
});

test('an agent starts even if the next server is slow to learn that it has no holder', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const device = await roam.device();
  await killAtLaunch(roam, () => device.request('POST', '/agents', { env: roam.env, prompt: 'A task' }));
  const [id] = readdirSync(join(roam.home, 'sessions'));
  const holder = await silentSocket(roam, 'sessions', id, 'holder.sock');
  await roam.up();
  holder.close();

  const agent = roam.session(id);
  await scripted.hears(agent, 'A task');
  expect(scripted.prompts(agent)).toEqual(['A task']);
});
