// An idle agent is stopped to free its memory, but only if that loses nothing.

import { expect, test } from '../support/in-process/server.ts';

const IDLE_STOP = 'idle_stop = "10m"';

test('an idle agent is stopped, and keeps its last state', async ({ server, clock }) => {
  server.configure(IDLE_STOP);
  const agent = await server.dispatch('A task');
  await clock.advance('9m');
  expect(agent.view).toMatchObject({ dormant: null, process: 'alive' });
  await clock.advance('2m');
  expect(agent.view).toMatchObject({ dormant: 'idle', process: 'exited', state: 'completed', summary: 'Done.' });
});

test('a message resumes the conversation of an agent that was stopped for being idle', async ({ server, clock }) => {
  server.configure(IDLE_STOP);
  const agent = await server.dispatch('A task');
  await clock.advance('11m');
  await server.restart();
  expect(agent.programs).toHaveLength(1);
  await agent.send('Another');
  expect(agent.prompts).toEqual(['A task', 'Another']);
  const { conversation } = agent.view;
  expect(agent.programs.map(({ args }) => args)).toEqual([
    ['--new', conversation],
    ['--resume', conversation],
  ]);
});

test('a message wakes an idle agent even if the server crashes while it stops that agent', async ({
  server,
  clock,
}) => {
  server.configure(IDLE_STOP);
  const agent = await server.dispatch('A task', { args: ['--stubborn'] });
  while (!agent.view.dormant) await clock.advance('1s');
  await agent.send('Another');
  expect(agent.program.isRunning).toBe(true);
  server.crash();
  await server.start();
  await clock.advance('10s');
  expect(agent.prompts).toEqual(['A task', 'Another']);
});

const WITH_SOMETHING_TO_LOSE = {
  'is working': (server) => server.dispatch('Work [hold]'),
  'shows a dialog': (server) => server.dispatch('Ask [permission]'),
  'reports a background task': (server) => server.dispatch('Leave it [background]'),
  'has a schedule': (server) => server.dispatch('Hourly', { every: '1h' }),
  'cannot resume its conversation': (server) => server.dispatch('A task', { agent: 'forgetful' }),
  "can resume only its folder's latest conversation": (server) => server.dispatch('A task', { agent: 'latest' }),
  'is not an agent': (server) => server.startPlain('plain'),
  async 'has left a process running'(server) {
    const agent = await server.dispatch('Serve');
    server.machine.withLeftovers.add(agent.id);
    return agent;
  },
  async 'has a draft'(server) {
    const agent = await server.dispatch();
    await agent.type('half');
    return agent;
  },
};

test.for(Object.keys(WITH_SOMETHING_TO_LOSE))('a session that %s is not stopped', async (kind, { server, clock }) => {
  server.configure(
    IDLE_STOP,
    '[agents.forgetful]\ncommand = ["agent"]\n[agents.latest]\ncommand = ["agent"]\nresume_latest_args = ["--last"]',
  );
  const session = await WITH_SOMETHING_TO_LOSE[kind](server);
  await clock.advance('30m');
  expect(session.view).toMatchObject({ dormant: null, run: 1, endedAt: null });
});

test('a pinned agent is stopped only after it is unpinned', async ({ server, clock }) => {
  server.configure(IDLE_STOP);
  const agent = await server.dispatch();
  await agent.update({ pinned: true });
  await clock.advance('30m');
  expect(agent.view.dormant).toBeNull();
  await agent.update({ pinned: false });
  await clock.advance('1m');
  expect(agent.view.dormant).toBe('idle');
});

test('idle time counts from when the last client left', async ({ server, clock }) => {
  server.configure(IDLE_STOP);
  const agent = await server.dispatch();
  const session = server.services.sessions.find(agent.id);
  session.setAttached([{ id: 'a', name: 'owner', person: 'owner', kind: 'cli', readOnly: false, ownsSize: true }]);
  await clock.advance('30m');
  session.setAttached([]);
  await clock.advance('9m');
  expect(agent.view.dormant).toBeNull();
  await clock.advance('2m');
  expect(agent.view.dormant).toBe('idle');
});

test("an agent's background process can still call the API after an idle stop", async ({ server, clock }) => {
  server.configure(IDLE_STOP);
  const agent = await server.dispatch('Begin');
  await agent.runProcess('wait');
  await clock.advance('11m');
  expect(agent.view).toMatchObject({ dormant: 'idle', state: 'waiting', processes: 1 });
  expect(await agent.api.get('/processes')).toMatchObject([{ name: 'wait', status: 'running' }]);
});
