// What happens when an agent's account runs out of quota.

import { expect, profile, test } from '../support/in-process/server.ts';

const HIT_LIMIT = 'Work [error Usage limit reached. Try again in 3 hours]';

test('an agent that reaches a limit waits, and shows when the limit resets', async ({ server, clock }) => {
  const agent = await server.dispatch(HIT_LIMIT);
  expect(agent.view).toMatchObject({ state: 'waiting', summary: expect.stringContaining('Usage limit reached') });
  expect(Math.round((Date.parse(agent.view.resetsAt) - clock.now()) / 3_600_000)).toBe(3);
});

test('a limit holds the messages of its own profile, and of no other', async ({ server }) => {
  server.configure('', profile('other'));
  const [same, other] = [await server.dispatch(), await server.dispatch(undefined, { agent: 'other' })];
  const { resetsAt } = (await server.dispatch(HIT_LIMIT)).view;
  await same.send('Held');
  await other.send('Not held');
  expect(same.view).toMatchObject({ state: 'waiting', resetsAt, inbox: { held: { reason: 'usage-limit' } } });
  expect([same.prompts, other.prompts]).toEqual([[], ['Not held']]);
});

test('a limit on one model holds only the agents that use that model, through a restart', async ({ server }) => {
  server.configure('', profile('tiered', 'state.model_limit = "on (\\\\w+)"'));
  const using = (model, prompt) => server.dispatch(prompt, { agent: 'tiered', model });
  const [same, other] = [await using('big-2'), await using('small-2')];
  await using('big-2', 'Work [error Usage limit reached on Big. Try again in 3 hours]');
  await server.restart();
  await same.send('Held');
  await other.send('Not held');
  expect([same.view.state, same.prompts, other.prompts]).toEqual(['waiting', [], ['Not held']]);
});

test('a held message can be released, and meeting the limit again does not report it again', async ({ server }) => {
  const agent = await server.dispatch();
  await server.dispatch(HIT_LIMIT);
  await server.post(`/messages/${(await agent.send(HIT_LIMIT)).id}/release`);
  expect(agent.messages).toMatchObject([{ outcome: 'failed' }]);
  expect(server.process.log).toMatchObject([{ message: 'usage limit reached' }]);
});

test('a limit outlasts a restart, and is not reported again', async ({ server }) => {
  const agent = await server.dispatch(HIT_LIMIT);
  const { resetsAt } = agent.view;
  await server.restart();
  expect(agent.view).toMatchObject({ state: 'waiting', resetsAt });
  expect(server.process.log).toEqual([]);
});

test('a turn that completes shows that the limit is gone', async ({ server }) => {
  const typedInto = await server.dispatch();
  const agent = await server.dispatch(HIT_LIMIT);
  await agent.send('Still held');
  await typedInto.type('I bought more', 'Enter');
  expect(agent.prompts).toEqual([HIT_LIMIT, 'Still held']);
});

test('after the reset, an agent that was cut off waits for a person', async ({ server, clock }) => {
  server.configure('continue_after_limit = false');
  const agent = await server.dispatch(HIT_LIMIT);
  await clock.advance('185m');
  expect(agent.view).toMatchObject({ state: 'failed', resetsAt: null });
  expect(agent.prompts).toEqual([HIT_LIMIT]);
});

test('with `continue_after_limit`, it is told to go on, ahead of its held messages', async ({ server, clock }) => {
  server.configure('continue_after_limit = true');
  const agent = await server.dispatch(HIT_LIMIT);
  await agent.send('Held');
  await clock.advance('185m');
  expect(agent.view).toMatchObject({ state: 'completed', resetsAt: null });
  expect(agent.prompts).toEqual([HIT_LIMIT, expect.stringContaining('Continue where'), 'Held']);
});

/** Three agents that each have a message held, at the moment after the limit has reset. */
async function threeAtReset(server, clock) {
  server.configure('limit_stagger = "1m"\ncontinue_after_limit = false');
  const agents = [await server.dispatch(), await server.dispatch(), await server.dispatch()];
  const { resetsAt } = (await server.dispatch(HIT_LIMIT)).view;
  for (const agent of agents) await agent.send('Held');
  await clock.advance(Date.parse(resetsAt) - clock.now() + 1000);
  return agents;
}

test('agents are released one at a time', async ({ server, clock }) => {
  const agents = await threeAtReset(server, clock);
  expect(agents.map(({ prompts }) => prompts.length)).toEqual([1, 0, 0]);
  await clock.advance('1m');
  expect(agents.map(({ prompts }) => prompts.length)).toEqual([1, 1, 0]);
});

test('removing an agent during the release does not keep the others waiting', async ({ server, clock }) => {
  const [, removed, last] = await threeAtReset(server, clock);
  await removed.remove();
  await clock.advance('2m');
  expect(last.prompts).toEqual(['Held']);
});
