// The limits under [teams], which keep a team from growing or looping without end.

import { expect, test } from '../support/in-process/server.ts';

test('dispatches that race past `max_members` are refused, and the owner is told', async ({ server, clock }) => {
  server.configure('teams.max_members = 2');
  const lead = await server.dispatch(undefined, { name: 'lead' });
  const phone = await server.subscribePhone();
  const responses = await clock.waitFor(Promise.all([1, 2, 3].map(() => lead.api.inject('POST', '/agents', {}))));
  const refusals = responses.flatMap((response) => response.json().error?.message ?? []);
  expect(refusals).toEqual([expect.stringContaining('max_members')]);
  await server.letReact();
  expect(phone.titles()).toEqual(['lead reached a limit']);
  expect(lead.view).toMatchObject({ unseen: true, warnings: expect.arrayContaining(refusals) });
  expect(await server.get('/sessions')).toHaveLength(3);
});

test('a dispatch past `max_depth` is refused', async ({ server }) => {
  server.configure('teams.max_depth = 1');
  const member = await (await server.dispatch()).dispatch();
  await expect(member.dispatch()).rejects.toThrow('max_depth');
});

/** An agent that a peer has sent eight messages, of which the limit lets three through. */
async function paused(server, span = 'minute') {
  server.configure(`teams.wakeups_per_${span} = 3`);
  const [agent, peer] = [
    await server.dispatch(undefined, { group: 'a' }),
    await server.dispatch(undefined, { group: 'a' }),
  ];
  for (let count = 0; count < 8; count++) await peer.mail(agent, 'Again');
  return agent;
}

test.for(['minute', 'hour'])(
  'too many wake-ups in one %s pause an agent, and ask the owner',
  async (span, { server }) => {
    const agent = await paused(server, span);
    expect(agent.prompts).toHaveLength(3);
    expect(agent.view).toMatchObject({
      state: 'needs-input',
      prompt: { ask: true, text: expect.stringMatching(`3 times in an? ${span}.*wakeups_per_${span}`) },
      inbox: { held: { reason: 'paused' } },
    });
  },
);

test("a pause outlasts time and a restart, and lets only a person's message through", async ({ server, clock }) => {
  const agent = await paused(server);
  await clock.advance('5m');
  await server.restart();
  await agent.send('From a person');
  expect(agent.prompts.slice(3)).toEqual(['From a person']);
  expect(agent.view.inbox).toMatchObject({ waiting: 5, held: { reason: 'paused' } });
});

test('an approval allows as many wake-ups again', async ({ server }) => {
  const agent = await paused(server);
  await agent.answer('approve');
  expect(agent.prompts).toHaveLength(6);
  expect(agent.view.inbox.held.reason).toBe('paused');
});

test('a denial stops the agent, and keeps its messages', async ({ server }) => {
  const agent = await paused(server);
  await agent.answer('deny');
  expect(agent.view).toMatchObject({ state: 'stopped', process: 'exited', inbox: { waiting: 5 } });
  expect(agent.prompts).toHaveLength(3);
});
