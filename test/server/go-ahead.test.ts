// Questions that an agent puts to the owner, and that only the owner can answer.

import { test as base, expect } from '../support/in-process/server.ts';

const test = base.extend({
  asking: async ({ server }, use) => {
    server.configure('idle_stop = "10m"');
    const phone = await server.subscribePhone();
    const agent = await server.dispatch('Work [hold]', { name: 'work' });
    const { id } = await agent.api.post(`${agent.path}/asks`, { text: 'Deploy 1.4 to production?' });
    await agent.finish();
    await use({ agent, id, phone });
  },
});

test('a question stays open through an idle stop, a turn and a crash, and is pushed once', async ({
  server,
  clock,
  asking,
}) => {
  const { agent, id, phone } = asking;
  await clock.advance('11m');
  expect(agent.view).toMatchObject({
    state: 'needs-input',
    dormant: 'idle',
    prompt: { id, text: 'Deploy 1.4 to production?', ask: true },
  });
  await agent.send('Something else meanwhile');
  server.crash();
  await server.start();
  await clock.advance('1m');
  expect(await server.get(`/asks/${id}`)).toMatchObject({ status: 'open', session: { name: 'work' } });
  expect(phone.titles()).toEqual(['work needs input']);
});

test('a guest can neither see a question nor answer it', async ({ server, asking: { agent, id } }) => {
  const guest = await server.inviteGuest(agent, 'drive');
  expect(JSON.stringify(await guest.get(agent.path))).not.toContain('Deploy');
  expect((await guest.inject('POST', `${agent.path}/answer`, { dialog: id, choice: 'approve' })).statusCode).toBe(403);
});

test("the decision wakes the agent, in roam's name", async ({ server, clock, asking: { agent, id } }) => {
  await clock.advance('11m');
  await server.post(`/asks/${id}/verdict`, { approve: true, note: 'Only after noon' });
  expect(agent.notices).toEqual([
    expect.stringMatching(/^\[Message from roam\] The owner has APPROVED.*\| Only after noon$/s),
  ]);
  expect(await server.get(`/asks/${id}`)).toMatchObject({ status: 'approved', answeredBy: { kind: 'owner' } });
});

test('a question is decided once', async ({ server, asking: { agent, id } }) => {
  await agent.answer('approve');
  await expect(server.post(`/asks/${id}/verdict`, { approve: false })).rejects.toThrow('approved already');
});
