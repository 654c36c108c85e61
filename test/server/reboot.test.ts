// Which agents resume after a reboot, and how.

import { expect, test } from '../support/in-process/server.ts';

test('an agent resumes with the arguments, variables and folder of its dispatch', async ({ server }) => {
  const agent = await server.dispatch('A task', { model: 'large', env: { PATH: '/bin', OWN: 'a' } });
  await server.reboot();
  const [before, after] = agent.programs.map(({ launch }) => launch);
  expect(after.command).toEqual(before.command.with(-2, '--resume'));
  expect([after.cwd, after.env]).toEqual([before.cwd, { ...before.env, ROAM_TOKEN: after.env.ROAM_TOKEN }]);
});

test('agents resume one at a time', async ({ server }) => {
  const [first, second] = [await server.dispatch(undefined, { args: ['--slow'] }), await server.dispatch('A task')];
  await server.reboot();
  expect(first.view.run).toBe(2);
  expect(second.view).toMatchObject({ run: 1, dormant: 'reboot', state: 'waiting' });
  first.program.showReady();
  await server.letReact();
  expect(second.view).toMatchObject({ run: 2, dormant: null });
});

test('an agent that never becomes ready does not hold up the next for long', async ({ server, clock }) => {
  await server.dispatch(undefined, { args: ['--slow'] });
  const next = await server.dispatch();
  await server.reboot();
  await clock.advance('30s');
  expect(next.view).toMatchObject({ run: 2, state: 'idle' });
});

test('a stopped agent and a plain session do not resume', async ({ server }) => {
  const [stopped, plain] = [await server.dispatch(), await server.startPlain('plain')];
  await stopped.stop();
  await server.reboot();
  expect(stopped.view).toMatchObject({ state: 'stopped', run: 1 });
  expect(plain.view).toMatchObject({ process: 'exited', run: 1 });
});

test('a message that a draft held is delivered after the reboot', async ({ server }) => {
  const agent = await server.dispatch('A task');
  await agent.type('half');
  await agent.send('Held over the reboot');
  await server.reboot();
  expect(agent.prompts).toEqual(['A task', 'Held over the reboot']);
});

test('removing an agent while agents resume does not keep the others waiting', async ({ server }) => {
  const resuming = await server.dispatch(undefined, { args: ['--slow'] });
  const [waiting, last] = [await server.dispatch(), await server.dispatch()];
  await server.reboot();
  await waiting.remove();
  await resuming.remove();
  expect(waiting.programs).toHaveLength(1);
  expect(last.view).toMatchObject({ run: 2, state: 'idle' });
});
