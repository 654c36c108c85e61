// Which turns are recorded. These agents work outside a repository, so their turns have no checkpoints.

import { CHECKPOINT_WAIT_MS } from '../../packages/protocol/src/limits.ts';
import { expect, profile, test } from '../support/in-process/server.ts';

const turnsOf = async (server, { id }, query = '') => (await server.get(`/sessions/${id}/turns${query}`)).turns;
const promptsOf = async (server, agent) => (await turnsOf(server, agent)).map(({ prompt }) => prompt);

async function withHooks(server, prompt?: string) {
  server.configure('', profile('hooked', 'hooks = "own"', ['--hooks']));
  return server.dispatch(prompt, { agent: 'hooked' });
}

test('each turn is recorded once, through restarts and respawns, whether its prompt was sent or typed', async ({
  server,
}) => {
  const agent = await withHooks(server, 'The first');
  await server.restart();
  await agent.type('The second', 'Enter');
  await agent.send('The third [hold]');
  await server.restart();
  await agent.finish();
  await agent.stop();
  await agent.send('The fourth');
  await server.restart();
  expect(await promptsOf(server, agent)).toEqual(['The first', 'The second', 'The third [hold]', 'The fourth']);
});

test('a turn lasts through a dialog, and ends with an interruption or with the program', async ({ server }) => {
  const agent = await server.dispatch('Ask [permission]');
  const openTurns = async () => (await turnsOf(server, agent)).map(({ endedAt }) => endedAt === null);
  expect(await openTurns()).toEqual([true]);
  await agent.answer('approve');
  await agent.send('Work [hold]');
  await agent.interrupt();
  await agent.send('Work again [hold]');
  expect(await openTurns()).toEqual([false, false, true]);
  await agent.exit(1);
  expect(await openTurns()).toEqual([false, false, false]);
});

test('a turn that a power cut ended is over when the next server starts', async ({ server }) => {
  const agent = await server.dispatch('Work [hold]');
  await server.reboot();
  expect((await turnsOf(server, agent))[0]).toMatchObject({ prompt: 'Work [hold]', endedAt: expect.any(String) });
});

test('work that an agent reports without a prompt, a tool call or a reply is not a turn', async ({ server }) => {
  const agent = await withHooks(server, 'The first');
  agent.program.report('working');
  await server.letReact();
  agent.program.report('idle');
  await server.letReact();
  await agent.send('The second');
  expect((await turnsOf(server, agent)).map(({ number, prompt }) => [number, prompt])).toEqual([
    [1, 'The first'],
    [2, 'The second'],
  ]);
});

test('a checkpoint that hangs delays a message by no more than the limit', async ({ server, clock }) => {
  const agent = await server.dispatch();
  server.services.checkpoints.take = () => new Promise(() => {});
  await agent.send('A task');
  expect(agent.prompts).toEqual([]);
  await clock.advance(`${CHECKPOINT_WAIT_MS / 1000}s`);
  expect(agent.prompts).toEqual(['A task']);
});

test('turns are listed a page at a time', async ({ server }) => {
  const agent = await server.dispatch('Turn 1');
  for (const number of [2, 3, 4]) await agent.send(`Turn ${number}`);
  const page = await server.get(`/sessions/${agent.id}/turns?limit=2&before=4`);
  expect(page).toMatchObject({ turns: [{ number: 2 }, { number: 3 }], hasEarlier: true });
});
