// Idle stops and reboots, with real processes. The rules for them are tested in test/server.

import { expect } from '../../support/fixtures.ts';
import { parentOf, processesIn } from '../../support/processes.ts';
import { test } from '../../support/scripted.ts';

test('an attach resumes an agent that was stopped for being idle, and `respawn --all` does not', async ({
  roam,
  scripted,
}) => {
  scripted.configure('idle_stop = "2s"');
  const agent = await scripted.dispatch({ prompt: 'A task' });
  await agent.becomes({ dormant: 'idle', process: 'exited' });
  expect(await roam.json(['respawn', '--all'])).toEqual([]);
  const terminal = roam.inTerminal(['attach', agent.id]);
  await agent.becomes({ run: 2, state: 'idle', clients: 1 });
  terminal.type('By hand\r');
  await expect.poll(() => scripted.prompts(agent)).toEqual(['A task', 'By hand']);
});

test('an agent that has left a process running, or is attached, is not stopped for being idle', {
  tag: '@nightly',
}, async ({ roam, scripted }) => {
  const serving = await scripted.dispatch({ prompt: 'Serve [run sleep 1000 >/dev/null 2>&1 &]' });
  const attached = await scripted.ready();
  await serving.reaches('completed');
  roam.inTerminal(['attach', attached.id]);
  await attached.becomes({ clients: 1 });

  scripted.configure('idle_stop = "2s"');
  // This agent is the youngest, so by the time that it is stopped, the others have been passed over.
  await (await scripted.dispatch({ prompt: 'A task' })).becomes({ dormant: 'idle' });
  for (const agent of [serving, attached]) expect(await agent.show()).toMatchObject({ dormant: null, endedAt: null });
});

test("after a reboot, an agent resumes with its own variables and not the new server's", async ({ roam, scripted }) => {
  const agent = await scripted.dispatch({ prompt: 'A task', env: { OWN: 'mine' } });
  const { pid } = await agent.reaches('completed');
  await roam.killServer();
  await roam.kill(parentOf(pid));
  await expect.poll(() => processesIn(roam.folder)).toEqual([]);
  await roam.ok(['up'], { env: { OWN: 'not this' } });

  await agent.becomes({ run: 2, state: 'idle' });
  const [before, after] = scripted.launches(agent);
  expect(after.args).toEqual(before.args.with(-2, '--resume'));
  expect(after.env).toEqual({ ...before.env, ROAM_TOKEN: after.env.ROAM_TOKEN });
});
