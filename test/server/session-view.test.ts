// The view of a session, and loops over all sessions.

import { expect, test } from '../support/in-process/server.ts';

test('the view of a removed session can still be built', async ({ server }) => {
  const agent = await server.dispatch('A task');
  const { sessions, directory } = server.services;
  const session = sessions.find(agent.id);
  await agent.remove();
  expect(directory.view(session)).toMatchObject({ id: agent.id, state: 'stopped' });
});

test('a change that leaves the view as it was is not sent to clients', async ({ server }) => {
  const agent = await server.dispatch();
  const sent = [];
  server.services.directory.on('changed', (_session, { pinned }) => sent.push(pinned));
  await agent.update({ pinned: true });
  await agent.update({ pinned: true });
  expect(sent).toEqual([true]);
});

test('building a view asks neither the database nor the list of all sessions', async ({ server }) => {
  const lead = await server.dispatch('Ship it', { coordinator: true, name: 'lead' });
  const members = [await lead.dispatch('A part'), await server.dispatch('Another part', { group: 'lead' })];
  await members[0].stop();
  const { sessions, agents, processes } = server.services;
  const { statementCount } = server.database;
  // Listing would be quadratic if each view looked through all sessions.
  for (const registry of [sessions, agents, processes]) registry.all = () => expect.unreachable();
  expect([lead, ...members].map(({ view }) => view.coordinator)).toEqual([null, lead.id, lead.id]);
  expect(server.database.statementCount).toBe(statementCount);
});

test('removing a session during a search of all does not end the search', async ({ server, machine, clock }) => {
  const agents = [
    await server.dispatch('One quince'),
    await server.dispatch('Two quinces'),
    await server.dispatch('Three quinces'),
  ];
  await agents[1].stop();
  const { searcher, sessions } = server.services;
  const { search } = searcher;
  searcher.search = async function* (...request) {
    for await (const hits of search(...request)) {
      if (hits[0].sessionId === agents[1].id) await sessions.find(agents[1].id).remove(true, async () => {});
      yield hits;
    }
  };
  const { body } = await clock.waitFor(server.inject('GET', '/search?text=quince'));
  expect(machine.sessions.get(agents[1].id).isRemoved).toBe(true);
  expect(
    body
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).text),
  ).toEqual(['One quince', 'Three quinces']);
});

test('a server that has stopped has no timer left, and does nothing more', async ({ server, clock }) => {
  server.configure('idle_stop = "10m"');
  await server.subscribePhone();
  const lead = await server.dispatch('Check', { every: '15m' });
  const member = await lead.dispatch('Work [hold]', { stallAfter: '3m' });
  const process = await member.runProcess('tests');
  await server.dispatch('[error Usage limit reached. Try again in 3 hours]');
  server.stop();
  expect(clock.timerCount).toBe(0);
  process.end();
  await member.finish();
  await clock.advance('4h');
  expect(server.machine.faults).toEqual([]);
});
