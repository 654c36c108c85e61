// What an archived session keeps, what it refuses, and what no longer reaches it.

import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from '../support/in-process/server.ts';
import { CREATOR } from '../support/in-process/settings.ts';

const archive = (server, { path }) => server.post(`${path}/archive?stop=true`);
const unarchive = (server, { path }, env = CREATOR.env) => server.post(`${path}/unarchive`, { env });
const namesIn = (sessions) => sessions.map(({ name }) => name);
const isArchivedError = {
  message: expect.stringContaining('is archived'),
  remedy: expect.stringContaining('unarchive'),
};

async function archived(server, name: string, options = {}) {
  const agent = await server.dispatch('A task', { name, ...options });
  await archive(server, agent);
  return agent;
}

test('an archived session leaves the list, and can still be read after a restart', async ({ server }) => {
  const agent = await archived(server, 'task');
  await server.restart();
  expect(await server.get('/sessions')).toEqual([]);
  expect(namesIn(await server.get('/sessions?filter=s:archived'))).toEqual(['task']);
  expect(await server.get('/sessions/task')).toMatchObject({ state: 'stopped', archivedAt: expect.any(String) });
  expect(agent.messages).toMatchObject([{ text: 'A task', done: true }]);
  expect((await server.get('/sessions/task/audit')).at(-1).action).toBe('archived');
});

test('a running session is archived only if the request says to stop it', async ({ server }) => {
  const agent = await server.dispatch('A task');
  await expect(server.post(`${agent.path}/archive`)).rejects.toMatchObject({ code: 'session-alive' });
  expect(agent.view).toMatchObject({ process: 'alive', archivedAt: null });
});

test('archiving or unarchiving twice does no harm', async ({ server, clock }) => {
  const agent = await archived(server, 'task');
  const { archivedAt } = agent.view;
  await clock.advance('1h');
  expect(await archive(server, agent)).toMatchObject({ archivedAt });
  await unarchive(server, agent);
  expect(await unarchive(server, agent)).toMatchObject({ archivedAt: null, notes: ['It was not archived.'] });
});

test('an unarchived agent has its old place, stays stopped, and then resumes its conversation', async ({ server }) => {
  const agent = await archived(server, 'old');
  const { conversation } = agent.view;
  await server.dispatch(undefined, { name: 'new' });
  await unarchive(server, agent);
  expect(namesIn(await server.get('/sessions'))).toEqual(['old', 'new']);
  await server.reboot();
  expect(agent.view).toMatchObject({ state: 'stopped', run: 1 });
  await agent.send('Go on');
  expect(agent.view).toMatchObject({ run: 2, conversation });
  expect(agent.prompts).toEqual(['A task', 'Go on']);
});

test.for([
  ['respawn', {}],
  ['messages', { text: 'Hello' }],
  ['keys', { keys: ['Enter'] }],
  ['shell', {}],
  ['shares', { role: 'view' }],
  ['commit', {}],
])('%s is refused with the remedy', async ([action, body], { server }) => {
  const agent = await archived(server, 'task');
  await expect(server.post(`${agent.path}/${action}`, body)).rejects.toMatchObject(isArchivedError);
  expect(agent.messages).toHaveLength(1);
});

test('it can get neither a process nor a ticket', async ({ server }) => {
  await archived(server, 'task', { group: 'shop' });
  await expect(server.post('/processes', { session: 'task', command: ['make'] })).rejects.toMatchObject(
    isArchivedError,
  );
  await expect(server.post('/tickets', { title: 'More', assignee: 'task' })).rejects.toMatchObject(isArchivedError);
  await expect(server.post('/tickets', { title: 'More', group: 'shop' })).rejects.toThrow('are archived');
});

test('its schedule stays paused until it is respawned', async ({ server, clock }) => {
  const agent = await archived(server, 'task', { every: '15m' });
  expect(agent.view.schedule.nextRunAt).toBeNull();
  await clock.advance('1h');
  await server.reboot();
  await unarchive(server, agent);
  await clock.advance('1h');
  expect(agent.prompts).toHaveLength(1);
  await agent.respawn();
  await clock.advance('16m');
  expect(agent.prompts).toHaveLength(2);
});

test('an agent that crashed just before it was archived is not resumed by a later reboot', async ({ server }) => {
  const agent = await server.dispatch('A task');
  await agent.exit(1);
  await archive(server, agent);
  await unarchive(server, agent);
  await server.reboot();
  expect(agent.view).toMatchObject({ run: 1, dormant: null });
});

test('its waiting messages are cancelled, and its processes end', async ({ server }) => {
  const agent = await server.dispatch('A task [hold]');
  await agent.runProcess('dev');
  await agent.send('Later');
  await archive(server, agent);
  expect(agent.messages.at(-1)).toMatchObject({ text: 'Later', status: 'cancelled' });
  expect(await server.get('/processes')).toEqual([]);
});

test('its share links end for good', async ({ server }) => {
  const agent = await server.dispatch('A task');
  const guest = await server.inviteGuest(agent, 'suggest');
  await guest.post(`${agent.path}/proposals`, { text: 'An idea' });
  await archive(server, agent);
  await expect(guest.get(agent.path)).rejects.toMatchObject({ code: 'unauthorized' });
  await unarchive(server, agent);
  await server.restart();
  await expect(guest.get(agent.path)).rejects.toMatchObject({ code: 'unauthorized' });
  expect(agent.view).toMatchObject({ shares: 0, proposals: 0 });
});

test('only the agents that started it can read it, and none can wake it', async ({ server }) => {
  const lead = await server.dispatch(undefined, { name: 'lead', group: 'shop' });
  const peer = await server.dispatch(undefined, { name: 'peer', group: 'shop' });
  const member = await lead.dispatch('A task', { name: 'member' });
  await archive(server, member);
  expect(namesIn(await lead.api.get('/sessions?filter=s:archived'))).toEqual(['member']);
  await expect(lead.mail(member, 'Wake up')).rejects.toMatchObject(isArchivedError);
  expect(await peer.api.get('/sessions?filter=s:archived')).toEqual([]);
  await expect(peer.api.get(member.path)).rejects.toMatchObject({ code: 'refused' });
  await expect(member.api.get(member.path)).rejects.toMatchObject({ code: 'unauthorized' });
});

test('an archived coordinator is told nothing, even after someone has read it', async ({ server, clock }) => {
  const lead = await archived(server, 'lead', { group: 'shop', coordinator: true });
  await server.get(lead.path);
  const member = await server.dispatch('A task', { group: 'shop' });
  await clock.advance('1m');
  expect([member.view.coordinator, lead.messages.length, lead.view.run]).toEqual([null, 1, 1]);
});

test('a coordinator hears that a member was archived in the middle of its work', async ({ server }) => {
  const lead = await server.dispatch(undefined);
  await archive(server, await lead.dispatch('A task [hold]'));
  expect(lead.notices).toEqual([expect.stringContaining('was archived by a person')]);
});

test("a group's tickets leave and come back with its last session, and go when that is removed", async ({ server }) => {
  const agent = await server.dispatch(undefined, { name: 'api', group: 'shop' });
  await server.post('/tickets', { title: 'First', assignee: 'api' });
  await archive(server, agent);
  await server.restart();
  expect(await server.get('/tickets')).toEqual([]);
  await server.dispatch(undefined, { group: 'other' });
  await server.post('/tickets', { title: 'Second', group: 'other' });
  await unarchive(server, agent);
  expect(await server.get('/tickets')).toMatchObject([{ id: 'T1' }, { id: 'T2' }]);
  await archive(server, agent);
  await agent.remove();
  await server.dispatch(undefined, { group: 'shop' });
  expect(await server.get('/tickets')).toMatchObject([{ id: 'T2' }]);
});

test('a name that roam makes up avoids an archived one, and a name that is asked for takes it', async ({ server }) => {
  const old = await server.dispatch('Fix the build');
  await archive(server, old);
  expect((await server.dispatch('Fix the build')).view.name).toBe('fix-build-2');
  expect((await server.dispatch(undefined, { name: 'fix-build' })).view.name).toBe('fix-build');
  expect(await unarchive(server, old)).toMatchObject({ name: `fix-build-${old.id}` });
});

test('a prefix means an archived session only if it fits no other', async ({ server }) => {
  await archived(server, 'login-old');
  expect(await server.get('/sessions/login')).toMatchObject({ name: 'login-old' });
  await expect(server.delete('/sessions/login')).rejects.toMatchObject({ code: 'unknown-session' });
  await server.startPlain('login-new');
  expect(await server.get('/sessions/login')).toMatchObject({ name: 'login-new' });
});

test('it stays archived while another session has its conversation', async ({ server }) => {
  const agent = await archived(server, 'old');
  await server.dispatch(undefined, { name: 'new', resume: agent.view.conversation });
  await expect(unarchive(server, agent)).rejects.toThrow('"new" has taken over the conversation');
});

test("its secrets are erased, and come back from the caller's environment", async ({ server }) => {
  const env = { PATH: '/bin', MODE: 'fast', ACME_API_KEY: 'old-key', GH_TOKEN: 'old-token' };
  const agent = await archived(server, 'task', { env });
  expect(server.database.sqlite.prepare('SELECT env FROM sessions').pluck().get()).not.toMatch(/old-/);
  const { notes } = await unarchive(server, agent, { MODE: 'slow', ACME_API_KEY: 'new-key', OTHER_KEY: 'private' });
  expect(notes).toEqual([expect.stringContaining('your environment: GH_TOKEN.')]);
  await agent.respawn();
  expect(agent.program.launch.env).toMatchObject({ MODE: 'fast', ACME_API_KEY: 'new-key' });
  expect(agent.program.launch.env).not.toHaveProperty('OTHER_KEY');
});

test('the archive is paged from the latest, and filtered', async ({ server }) => {
  for (const name of ['a-one', 'b-two', 'a-three']) await archived(server, name, { group: name[0] });
  const first = await server.get('/archive?limit=2');
  expect(namesIn(first.sessions)).toEqual(['a-three', 'b-two']);
  expect(await server.get(`/archive?limit=2&after=${first.next}`)).toMatchObject({
    sessions: [{ name: 'a-one' }],
    next: null,
  });
  expect(namesIn((await server.get('/archive?filter=g:a THREE s:stopped')).sessions)).toEqual(['a-three']);
  expect((await server.get('/archive?filter=s:merged')).sessions).toEqual([]);
  await expect(server.get('/archive?after=x')).rejects.toMatchObject({ code: 'bad-request' });
});

test('pruning spares archived sessions, unless it is told to take them', async ({ server, clock }) => {
  const pinned = await server.dispatch(undefined, { name: 'pinned' });
  await pinned.update({ pinned: true });
  await archive(server, pinned);
  await archived(server, 'old');
  await clock.advance('2h');
  await archived(server, 'recent');
  expect((await server.post('/prune', { olderThan: '1s', maxSizeMb: 0 })).removed).toEqual([]);
  server.configure('', '[prune]\narchived_older_than = "1h"');
  expect(await server.post('/prune')).toMatchObject({ removed: [{ name: 'old' }], kept: [{ name: 'pinned' }] });
  await clock.advance('2s');
  expect(namesIn((await server.post('/prune', { olderThan: '1s', archived: true })).removed)).toEqual(['recent']);
});

test('archived sessions add no statement to a start', async ({ server }) => {
  async function statementsToStart() {
    const before = server.database.statementCount;
    await server.restart();
    return server.database.statementCount - before;
  }
  await archived(server, 'first');
  const few = await statementsToStart();
  for (const name of ['a', 'b', 'c']) await archived(server, name);
  expect(await statementsToStart()).toBe(few);
});

test('an archived session does not stay in memory after it has been read', async ({ server, clock }) => {
  const agent = await archived(server, 'task', { every: '15m', coordinator: true });
  await server.restart();
  for (const part of ['', '/work', '/messages', '/conversation', '/turns']) await server.get(agent.path + part);
  const loaded = new WeakRef(server.services.sessions.find(agent.id));
  await clock.advance('1m');
  setFlagsFromString('--expose-gc');
  await setImmediate();
  runInNewContext('gc')();
  expect(loaded.deref()).toBeUndefined();
});
