// What a server reads of a session's event log, and what it still knows once old events have been dropped.

import { expect, type TestServer, test } from '../support/in-process/server.ts';
import type { TestSession } from '../support/in-process/test-session.ts';

function takeTurns({ program }: TestSession, count: number): void {
  for (let turn = 0; turn < count; turn++) {
    program.report('working');
    program.report('done', `Reply ${turn}`);
  }
}

/** Watches the servers that start from now on: the events that trackers get from logs, and the turns that they announce. */
function watchReading(server: TestServer) {
  const seen = { events: 0, turns: [] as { event: number; outcome?: string }[] };
  server.beforeRecovery = ({ agents }) =>
    agents.onEach(({ tracker }) => {
      const take = tracker.reader.take.bind(tracker.reader);
      tracker.reader.take = (event) => {
        seen.events++;
        return take(event);
      };
      tracker.on('turn', (turn) => seen.turns.push(turn));
    });
  return seen;
}

test('a restart, a stop and a respawn read few events, however many there have been', async ({ server }) => {
  const agent = await server.dispatch();
  await server.letReact();
  takeTurns(agent, 2000);
  await server.letReact();
  const seen = watchReading(server);

  await server.restart();
  expect(agent.view).toMatchObject({ state: 'completed', summary: 'Reply 1999' });
  expect(seen.events).toBeLessThan(900);

  seen.events = 0;
  await agent.stop();
  await server.restart();
  await agent.respawn();
  await server.letReact();
  expect(seen.events).toBeLessThan(10);
});

test('every turn that began while no server ran is announced, and so is the one that was under way', async ({
  server,
  machine,
}) => {
  const agent = await server.dispatch();
  await server.letReact();
  takeTurns(agent, 1000);
  agent.program.report('working');
  await server.letReact();
  await server.restart();
  server.crash();

  const { events } = machine.sessions.get(agent.id);
  const underWay = events.length;
  agent.program.report('error');
  takeTurns(agent, 500);
  agent.program.exit(0);
  const seen = watchReading(server);
  await server.start();

  const turns = seen.turns.filter(({ event }) => event >= underWay);
  expect(turns.map(({ outcome }) => outcome)).toEqual(['failed', ...Array(500).fill('completed')]);
  expect(seen.turns.length).toBeLessThan(520);
});

test('a new run is followed though a power cut has lost events that the summary covers', async ({
  server,
  machine,
}) => {
  const agent = await server.dispatch();
  await server.letReact();
  takeTurns(agent, 500);
  await server.letReact();
  await agent.stop();
  server.crash();
  machine.sessions.get(agent.id).events.length = 3;
  await server.start();

  await agent.respawn();
  await agent.send('Go on [hold]');
  await server.letReact();
  expect(agent.view.state).toBe('working');
});

test.for([
  ['has the summary', 'terminal'],
  ['has lost the summary', 'conversation'],
])(
  'once old events are dropped, a server that %s gives a link the %s',
  async ([summary, kind], { server, machine }) => {
    const shell = await server.startPlain('shell');
    for (let count = 0; count < 1000; count++)
      machine.runningHolder(shell.id).record({ type: 'title', title: `${count}` });
    await server.letReact();
    server.stop();
    const stored = machine.sessions.get(shell.id);
    stored.events.splice(1, 500);
    if (summary === 'has lost the summary') stored.summary = undefined;
    await server.start();

    expect(await server.post(`${shell.path}/shares`, { role: 'view' })).toMatchObject({ shows: kind });
  },
);
