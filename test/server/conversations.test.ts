import { vi } from 'vitest';
import { ConversationWindow } from '../../packages/dashboard/src/conversation-window.ts';
import { expect, profile, test } from '../support/in-process/server.ts';

/** What is stored, read without making the server look for more. */
const stored = (machine, { id }) =>
  machine.conversationJobs.conversationPage({ folder: `/${id}/journal`, limit: 100 }).entries.map(({ text }) => text);

function openPage(server, agent, options): ConversationWindow {
  const api = (name: string, { query }) => {
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    return server.get(`${name.replace('GET /sessions/:id', agent.path)}?${new URLSearchParams(given)}`);
  };
  return new ConversationWindow(api as never, agent.id, { keep: 100, ...options });
}

function withHooks(server): void {
  server.configure('', profile('hooked', 'hooks = "own"', ['--hooks']));
}

test.for(['fake', 'hooked'])('turns are stored while nobody looks (%s)', async (name, { server, machine }) => {
  withHooks(server);
  const agent = await server.dispatch('First task', { agent: name });
  await agent.send('Second task');
  expect(stored(machine, agent)).toEqual(['First task', 'Done.', 'Second task', 'Done.']);
});

test('an idle agent, and an ended one at a start, cost no reading', async ({ server, machine, clock }) => {
  withHooks(server);
  const agent = await server.dispatch('First task', { agent: 'hooked' });
  await clock.advance('5s');
  const readings = vi.spyOn(machine.conversationJobs, 'storeConversation');
  await clock.advance('10m');
  expect(readings).not.toHaveBeenCalled();

  await agent.stop();
  await clock.advance('5s');
  readings.mockClear();
  await server.restart();
  await clock.advance('1m');
  expect(readings).not.toHaveBeenCalled();
});

test('a turn that ends while no server runs is stored by the next one', async ({ server, machine, clock }) => {
  withHooks(server);
  const agent = await server.dispatch('First task [hold]', { agent: 'hooked' });
  server.crash();
  agent.program.finish('Finished alone');
  await clock.advance('1s');
  await server.start();
  expect(stored(machine, agent)).toEqual(['First task [hold]', 'Finished alone']);
});

test('a server that is killed just as an agent ends leaves its last reply to the next', async ({
  server,
  machine,
  clock,
}) => {
  withHooks(server);
  const agent = await server.dispatch('First task [hold]', { agent: 'hooked' });
  await clock.advance('5s');
  agent.program.finish('Last words');
  agent.program.exit(0);
  await clock.advance(20);
  expect([agent.view.process, stored(machine, agent)]).toEqual(['exited', ['First task [hold]']]);
  server.crash();
  await server.start();
  expect(stored(machine, agent)).toEqual(['First task [hold]', 'Last words']);
});

test.for(['dispatch', 'startPlain'])(
  'the first reading of an ended session goes on after a restart (%s)',
  async (start, { server, machine, clock }) => {
    const agent = await server[start]('task');
    await agent.stop();
    await clock.advance('5s');
    const readings = vi.spyOn(machine.conversationJobs, 'storeConversation').mockImplementationOnce(() => {
      throw new Error('Cut short');
    });
    await server.get(`${agent.path}/conversation`);
    expect(machine.faults.splice(0)).toEqual([expect.stringContaining('Cut short')]);
    readings.mockClear();
    await server.restart();
    expect(readings).toHaveBeenCalled();
  },
);

test('a store that cannot be written stays readable, and is tried again', async ({ server, machine, clock }) => {
  const agent = await server.dispatch('First task');
  const readings = vi.spyOn(machine.conversationJobs, 'storeConversation').mockImplementation(() => {
    throw new Error('The disk is full');
  });
  await agent.send('Second task');
  expect((await server.get(`${agent.path}/conversation`)).entries).toHaveLength(2);
  await clock.advance('2m');
  expect(machine.faults.splice(0)).toEqual([expect.stringContaining('The disk is full')]);
  readings.mockRestore();
  await clock.advance('1m');
  expect(stored(machine, agent)).toHaveLength(4);
});

test('a message is in the conversation only once it is typed, in the order of typing', async ({ server, machine }) => {
  const agent = await server.dispatch('First task [hold]');
  const cancelled = await agent.send('Never mind');
  await agent.send('Second task');
  await server.post(`/messages/${cancelled.id}/cancel`);
  expect(stored(machine, agent)).toEqual(['First task [hold]']);
  await agent.finish('Held');
  expect(stored(machine, agent)).toEqual(['First task [hold]', 'Held', 'Second task', 'Done.']);
});

test('a rewind undoes a message by the time that it was typed, and not sent', async ({ server, machine, clock }) => {
  const agent = await server.dispatch('First task [hold]');
  await agent.send('Second task');
  const from = clock.now();
  await agent.finish('Held');
  const { conversations, agents } = server.services;
  await clock.advanceUntil(conversations.setUndone(agents.find(agent.id), [{ from, to: clock.now() }]));
  expect(stored(machine, agent)).toEqual(['First task [hold]', 'Held']);
});

test('an open page loses the turns that a rewind undoes, and gets them back', async ({ server, clock }) => {
  const agent = await server.dispatch('Task 1');
  const from = clock.now();
  for (const number of [2, 3]) await agent.send(`Task ${number}`);
  const page = openPage(server, agent, { pageSize: 2 });
  const { conversations, agents } = server.services;
  const changes = vi.fn();
  conversations.on('changed', changes);
  async function promptsAfter(ranges) {
    changes.mockClear();
    await clock.advanceUntil(conversations.setUndone(agents.find(agent.id), ranges));
    expect(changes).toHaveBeenCalledWith(agent.id);
    await page.refresh();
    return page.state.get().entries.flatMap(({ type, text }) => (type === 'prompt' ? text : []));
  }
  expect(await promptsAfter([])).toEqual(['Task 3']);
  expect(await promptsAfter([{ from, to: clock.now() }])).toEqual(['Task 1']);
  expect(await promptsAfter([])).toEqual(['Task 1', 'Task 2', 'Task 3']);
});

test('a page that opens at an undone entry says so in its place, until the entry is back', async ({
  server,
  clock,
}) => {
  const agent = await server.dispatch('Task 1');
  const from = clock.now();
  await agent.send('Task 2');
  const { conversations, agents } = server.services;
  const page = openPage(server, agent, { pageSize: 10, around: 3 });
  async function textsAfter(ranges) {
    await clock.advanceUntil(conversations.setUndone(agents.find(agent.id), ranges));
    await page.refresh();
    return page.state.get().entries.map(({ text }) => text);
  }
  const notice = expect.stringContaining('a rewind has undone');
  expect(await textsAfter([{ from, to: clock.now() }])).toEqual(['Task 1', 'Done.', notice]);
  expect(await textsAfter([])).toEqual(['Task 1', 'Done.', 'Task 2', 'Done.']);
});

test('an archived session keeps the end of its conversation', async ({ server, machine, clock }) => {
  withHooks(server);
  const agent = await server.dispatch('First task [hold]', { agent: 'hooked' });
  await clock.advance('5s');
  agent.program.finish('Last words');
  await server.post(`${agent.path}/archive?force=true`);
  expect(stored(machine, agent)).toEqual(['First task [hold]', 'Last words']);
  expect((await server.get(`${agent.path}/conversation`)).entries).toHaveLength(2);
});

test('messages come in pages, or all at once', async ({ server }) => {
  const agent = await server.dispatch('Task 0 [hold]');
  const other = await server.dispatch('Another task');
  const ids = [agent.messages[0].id];
  for (const number of [1, 2, 3, 4]) ids.push((await agent.send(`Task ${number}`)).id);
  await server.post(`/messages/${ids[2]}/cancel`);
  const page = async (query: string) =>
    (await server.get(`${agent.path}/messages?${query}`)).map(({ id }) => ids.indexOf(id));

  expect(await server.get(`${agent.path}/messages`)).toEqual(agent.messages);
  expect(await page('limit=2')).toEqual([3, 4]);
  expect(await page(`limit=2&before=${ids[3]}`)).toEqual([1, 2]);
  expect(await page(`limit=2&before=${ids[1]}`)).toEqual([0]);
  expect(await page('limit=1&oldest=true')).toEqual([0]);
  expect(await page(`limit=2&after=${ids[1]}`)).toEqual([2, 3]);
  await expect(page(`after=${other.messages[0].id}`)).rejects.toMatchObject({ code: 'unknown-message' });
  await expect(page(`after=${ids[0]}&before=${ids[3]}`)).rejects.toMatchObject({ code: 'bad-request' });
});

test("a guest's pages have only their own messages", async ({ server }) => {
  const agent = await server.dispatch('First task');
  const guest = await server.inviteGuest(agent, 'drive');
  const own = await guest.post(`${agent.path}/messages`, { text: 'From Sam' });
  const owners = await agent.send('From the owner');
  expect(await guest.get(`${agent.path}/messages?limit=1`)).toMatchObject([{ id: own.id }]);
  await expect(guest.get(`${agent.path}/messages?before=${owners.id}`)).rejects.toMatchObject({
    code: 'unknown-message',
  });
});
