// A state that one source has left wrong is corrected by newer evidence from another.

import { expect, profile, test } from '../support/in-process/server.ts';

async function dispatchHeld(server) {
  server.configure('', profile('hooked', 'hooks = "own"', ['--hooks']));
  return server.dispatch('Work [hold]', { agent: 'hooked' });
}

test('a turn whose end is reported only by a hook is over within seconds, and the explanation says why', async ({
  server,
  clock,
}) => {
  const agent = await dispatchHeld(server);
  agent.program.finishWithoutReport('All done.');
  await clock.advance('2s');
  expect(agent.view.state).toBe('working');
  await clock.advance('2s');
  expect(agent.view).toMatchObject({ state: 'completed', summary: 'All done.' });
  expect((await server.get(`${agent.path}/explanation`)).reason).toMatch(
    /sources disagree.*status report still says that a turn is under way, but .*hook has said since/,
  );
  await server.restart();
  await clock.advance('4s');
  expect(agent.view.state).toBe('completed');
});

test('the message that waited for such a turn is delivered once, and gets its own receipt', async ({
  server,
  clock,
}) => {
  const agent = await dispatchHeld(server);
  await agent.send('Next');
  agent.program.finishWithoutReport('All done.');
  await clock.advance('10s');
  expect(agent.prompts).toEqual(['Work [hold]', 'Next']);
  expect(agent.messages).toMatchObject([
    { outcome: 'completed', reply: 'All done.' },
    { outcome: 'completed', reply: 'Done.' },
  ]);
});

test('an interruption presses no second Escape while the state is about to be corrected', async ({ server }) => {
  const agent = await dispatchHeld(server);
  const { program } = agent;
  const typed = program.input;
  program.read = (text) => {
    program.input += text;
    program.finishWithoutReport('Stopped.');
  };
  await agent.interrupt();
  expect(program.input).toBe(`${typed}\x1b`);
});

test('an agent that goes on printing after its stop hook is still working', async ({ server, clock }) => {
  const agent = await dispatchHeld(server);
  agent.program.finishWithoutReport('Not really.');
  for (let line = 0; line < 10; line++) {
    agent.program.draw(`Output ${line}\n> `);
    await clock.advance('1s');
    expect(agent.view.state).toBe('working');
  }
});

test('silence alone does not end a turn', async ({ server, clock }) => {
  const agent = await dispatchHeld(server);
  agent.program.draw('> ');
  await clock.advance('2h');
  expect(agent.view.state).toBe('working');
});
