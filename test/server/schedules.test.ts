// Prompts that repeat.

import { expect, test } from '../support/in-process/server.ts';

test('an interval runs at once and then repeats, and counts its runs', async ({ server, clock }) => {
  const agent = await server.dispatch('Check', { every: '15m' });
  await clock.advance('31m');
  expect(agent.prompts).toEqual(['Check', 'Check', 'Check']);
  expect(agent.view).toMatchObject({ process: 'sleeping', schedule: { every: '15m', runs: 3 } });
});

test('a run is skipped while the run before it goes on', async ({ server, clock }) => {
  const agent = await server.dispatch('Check [hold]', { every: '15m' });
  await clock.advance('50m');
  expect(agent.view).toMatchObject({ schedule: { runs: 1 }, inbox: { waiting: 0 } });
  await agent.finish();
  await clock.advance('15m');
  expect(agent.prompts).toHaveLength(2);
});

test('runs that were missed while no server ran become one run', async ({ server, clock }) => {
  const agent = await server.dispatch('Check', { every: '15m' });
  server.stop();
  await clock.advance('1h');
  await server.start();
  expect(agent.prompts).toEqual(['Check', 'Check']);
});

test('a stopped agent has no next run', async ({ server, clock }) => {
  const agent = await server.dispatch('Check', { every: '15m' });
  expect((await agent.stop()).schedule.nextRunAt).toBeNull();
  await clock.advance('1h');
  expect(agent.messages).toHaveLength(1);
});

test("a cron schedule waits for its first time, in the dispatcher's time zone", async ({ server, clock }) => {
  const agent = await server.dispatch('Daily', { cron: '0 18 * * *', env: { PATH: '/bin', TZ: 'Asia/Kolkata' } });
  expect(agent.view).toMatchObject({
    process: 'sleeping',
    state: 'idle',
    schedule: { runs: 0, nextRunAt: '2030-01-01T12:30:00.000Z' },
  });
  await clock.advance('31m');
  expect(agent.view.schedule).toMatchObject({ runs: 1, nextRunAt: '2030-01-02T12:30:00.000Z' });
});

test.for([
  [undefined, { every: '15m' }, 'needs a prompt'],
  ['A task', { cron: '61 * * * *' }, 'not a usable cron expression'],
  ['A task', { cron: '0 0 30 2 *' }, 'no future time'],
  ['A task', { cron: '0 9 * * *', every: '15m' }, 'not both'],
])('a bad schedule (%s, %o) is refused, and leaves no session', async ([prompt, schedule, cause], { server }) => {
  await expect(server.dispatch(prompt, schedule)).rejects.toThrow(cause);
  expect(await server.get('/sessions')).toEqual([]);
});

test("a cron schedule is read in the zone that the client names, and not in the environment's", async ({ server }) => {
  const env = { PATH: '/bin', TZ: 'America/Lima' };
  const agent = await server.dispatch('Daily', { cron: '0 9 * * *', timeZone: 'Asia/Tokyo', env });
  expect(agent.view.schedule).toMatchObject({ timeZone: 'Asia/Tokyo', nextRunAt: '2030-01-02T00:00:00.000Z' });
  await expect(server.dispatch('Daily', { cron: '0 9 * * *', timeZone: 'Mars/Base' })).rejects.toThrow(
    'not a time zone',
  );
});

test.for([
  ['a ticket', (server, { id }) => server.post('/tickets', { title: 'Other work', assignee: id })],
  ['a message', (server, { id }) => server.post(`/sessions/${id}/messages`, { text: 'Other work' })],
])(
  'a schedule stays paused when %s starts its stopped agent, until a respawn',
  async ([, start], { server, clock }) => {
    const agent = await server.dispatch('Check', { every: '15m' });
    const runs = () => agent.messages.filter(({ text }) => text === 'Check').length;
    await agent.stop();
    await start(server, agent);
    await clock.advance('20m');
    expect(agent.view).toMatchObject({ process: 'alive', schedule: { nextRunAt: null } });
    server.stop();
    await server.start();
    await clock.advance('20m');
    expect(runs()).toBe(1);

    await server.post(`/sessions/${agent.id}/respawn?force=true`);
    await clock.advance('15m');
    expect(runs()).toBe(2);
  },
);

test('a forced respawn leaves a running schedule running', async ({ server, clock }) => {
  const agent = await server.dispatch('Check', { every: '15m' });
  await server.post(`/sessions/${agent.id}/respawn?force=true`);
  await clock.advance('16m');
  expect(agent.view.schedule.runs).toBe(2);
});
