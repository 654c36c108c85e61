// `max_working` and `max_sessions`.

import { expect, profile, test } from '../support/in-process/server.ts';
import { CREATOR } from '../support/in-process/settings.ts';

test('dispatches beyond `max_working` start in order, through a restart', async ({ server, machine }) => {
  server.configure('max_working = 1');
  const agents = [
    await server.dispatch('First [hold]'),
    await server.dispatch('Second [hold]'),
    await server.dispatch('Last'),
  ];
  const [first, second, last] = agents;
  expect(second.view).toMatchObject({ state: 'waiting', dormant: 'queued', pid: null, run: 0 });
  await server.restart();
  await first.finish();
  expect([second.view.state, last.view.dormant]).toEqual(['working', 'queued']);
  await second.finish();
  expect(machine.launchOrder).toEqual(agents.map(({ id }) => id));
});

test('a queued agent that is stopped never starts', async ({ server }) => {
  server.configure('max_working = 1');
  const [first, dropped] = [await server.dispatch('First [hold]'), await server.dispatch('Dropped')];
  expect(await dropped.stop()).toMatchObject({ state: 'stopped', dormant: null });
  await first.finish();
  expect(dropped.programs).toEqual([]);
});

test('an agent that waits for a person frees its slot', async ({ server }) => {
  server.configure('max_working = 1');
  await server.dispatch('Ask [permission]');
  expect((await server.dispatch('Next one')).view.state).toBe('completed');
});

test('a usage limit frees its slot, and keeps only its own profile queued', async ({ server }) => {
  server.configure('max_working = 1', profile('limited'));
  const limited = await server.dispatch('[error Usage limit reached. Try again in 3 hours]', { agent: 'limited' });
  await limited.send('Held');
  const behind = await server.dispatch('Behind the limit', { agent: 'limited' });
  expect((await server.dispatch('Another profile')).view.state).toBe('completed');
  expect(behind.view.dormant).toBe('queued');
});

test('a working coordinator does not keep its own member queued', async ({ server }) => {
  server.configure('max_working = 1');
  const lead = await server.dispatch('Wait for it [hold]');
  expect((await lead.dispatch('A part')).view.state).toBe('completed');
});

test('an agent that never reports gives up its slot, and its explanation says what it lacks', async ({
  server,
  clock,
}) => {
  server.configure('max_working = 1', '[agents.mute]\ncommand = ["cat"]');
  const mute = await server.dispatch('Hello there', { agent: 'mute' });
  const next = await server.dispatch('After it');
  expect(next.view.dormant).toBe('queued');
  await clock.advance('30s');
  expect(next.view.state).toBe('completed');
  expect(JSON.stringify(await server.get(`${mute.path}/explanation`))).toContain('OSC 7501');
});

test('past `max_sessions`, nothing more starts until a session ends', async ({ server, clock }) => {
  server.configure('max_sessions = 2');
  const ended = await server.dispatch();
  await ended.stop();
  const start = (name) => server.inject('POST', '/sessions', { ...CREATOR, name, command: ['cat'] });
  const tries = await clock.waitFor(Promise.all(['a', 'b', 'c'].map(start)));
  expect(tries.map(({ statusCode }) => statusCode === 200)).toEqual([true, true, false]);
  await expect(server.dispatch('A task')).rejects.toMatchObject({ remedy: expect.stringContaining('max_sessions') });
  await expect(ended.respawn()).rejects.toMatchObject({ remedy: expect.stringContaining('max_sessions') });
  await server.post('/sessions/a/stop');
  expect(await ended.respawn()).toMatchObject({ run: 2 });
});
