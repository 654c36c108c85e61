// How the end of a background process reaches the agent that owns it.

import { expect, test } from '../support/in-process/server.ts';

test('an agent waits for its process, and never looks finished before it has had the result', async ({ server }) => {
  const agent = await server.dispatch('Begin');
  const process = await agent.runProcess('tests');
  expect(agent.view).toMatchObject({ state: 'waiting', summary: 'Waiting for tests', processes: 1 });
  const states = [];
  server.services.directory.on('changed', (_session, { state }) => states.at(-1) === state || states.push(state));
  server.machine.think = () => {};
  process.end();
  await server.letReact();
  expect(states).toEqual(['waiting', 'working']);
});

test('results that come while the agent is busy are one turn', async ({ server }) => {
  const agent = await server.dispatch('Work [hold]');
  (await agent.runProcess('first')).end();
  (await agent.runProcess('second')).end({ signal: 'SIGSEGV' });
  await server.letReact();
  await agent.finish();
  expect(agent.notices).toEqual([expect.stringMatching(/"first".*completed, exit code 0.*"second".*failed, SIGSEGV/s)]);
});

test('results that come while no server runs are one turn, and are told once', async ({ server, clock }) => {
  const agent = await server.dispatch('Begin');
  const first = await agent.runProcess('first');
  await agent.runProcess('second', { timeout: '1m' });
  server.crash();
  first.end();
  await clock.advance('2m');
  await server.start();
  await server.restart();
  expect(agent.notices).toEqual([
    expect.stringMatching(/"first".*completed.*"second".*timed-out.*Its timeout was 1m/s),
  ]);
});

test('a result resumes an agent that was stopped for being idle', async ({ server, clock }) => {
  server.configure('idle_stop = "10m"');
  const agent = await server.dispatch('Begin');
  const process = await agent.runProcess('tests');
  await clock.advance('11m');
  process.end();
  await server.letReact();
  expect(agent.program.args).toContain('--resume');
  expect(agent.program.prompts).toEqual([expect.stringContaining('completed, exit code 0')]);
});

test('a result restarts an agent that has crashed', async ({ server }) => {
  const agent = await server.dispatch('Begin');
  const process = await agent.runProcess('tests');
  await agent.exit(137);
  expect(agent.view).toMatchObject({ state: 'failed', processes: 1 });
  process.end();
  await server.letReact();
  expect(agent.notices).toHaveLength(1);
});

test('a result waits for an agent that a person stopped', async ({ server }) => {
  const agent = await server.dispatch('Begin');
  const process = await agent.runProcess('tests');
  await agent.stop();
  process.end();
  await server.letReact();
  await server.restart();
  expect(agent.view).toMatchObject({ state: 'stopped', dormant: null, processes: 0, inbox: { waiting: 1 } });
  await agent.respawn();
  expect(agent.notices).toHaveLength(1);
});

test('an agent does not wait for a service', async ({ server }) => {
  const agent = await server.dispatch('Begin');
  await agent.runProcess('dev', { service: true });
  expect(agent.view).toMatchObject({ state: 'completed', processes: 1 });
});

test("an agent is told of the owner's kill, and not of its own", async ({ server }) => {
  const agent = await server.dispatch('Begin');
  const [own, other] = [await agent.runProcess('own'), await agent.runProcess('other')];
  await agent.api.post(`/processes/${own.id}/kill`);
  await server.post(`/processes/${other.id}/kill`);
  expect(agent.notices).toEqual([expect.stringMatching(/^[^\n]*"other".*killed by the owner/s)]);
});

test('an agent is told when the end of its process went unseen', async ({ server }) => {
  const agent = await server.dispatch('Begin');
  (await agent.runProcess('tests')).loseRunner();
  await server.letReact();
  expect(agent.notices).toEqual([expect.stringContaining('could not record')]);
});

test('no result is typed into a program that is not an agent', async ({ server, machine }) => {
  const shell = await server.startPlain('shell');
  const { id } = await server.post('/processes', { session: 'shell', command: ['echo', 'rm'] });
  machine.processes.get(id).end();
  await server.letReact();
  expect([shell.messages, shell.program.input]).toEqual([[], '']);
});

test("an agent can see its group's processes, but start and kill only its own", async ({ server }) => {
  const [agent, peer] = [
    await server.dispatch(undefined, { group: 'a' }),
    await server.dispatch(undefined, { group: 'a' }),
  ];
  const { id } = await agent.runProcess('tests');
  expect(await peer.api.get('/processes')).toMatchObject([{ id }]);
  await expect(peer.api.post(`/processes/${id}/kill`)).rejects.toThrow('only itself');
  await expect(peer.runProcess('theirs', { session: agent.id })).rejects.toThrow('only for itself');
  await expect((await server.dispatch()).api.get(`/processes/${id}/output`)).rejects.toThrow('No process');
});
