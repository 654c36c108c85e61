// A script that follows a release's OpenAPI document calls every route of the present server.

import { expect } from '../support/fixtures.ts';
import { APP_URL, test } from '../support/github.ts';
import { Checkout } from '../support/project.ts';
import { pushService } from '../support/push.ts';
import type { Roam } from '../support/roam.ts';
import { ApiClient } from './api-client.ts';
import { forEachRelease } from './releases.ts';

const sessionBecomes = (api: ApiClient, id: string, fields: object) =>
  expect.poll(() => api.call('GET /sessions/{id}', { id })).toMatchObject(fields);

/** Sends a message, and resolves with its last receipt. */
async function converse(api: ApiClient, id: string, text: string) {
  const message = await api.call('POST /sessions/{id}/messages', { id, body: { text } });
  return (await api.call('GET /messages/{id}/receipts', { id: message.id })).at(-1);
}

async function useAccess(api: ApiClient, roam: Roam) {
  await api.call('GET /health');
  await api.call('GET /server');
  expect(await api.call('GET /metrics')).toContain('roam_sessions');
  const { code } = await api.call('POST /pairings');
  const { token, device } = await api.call('POST /devices', { body: { code, name: 'phone' } });
  expect(await api.call('POST /devices/check-in', { token })).toMatchObject({ device: { id: device.id } });
  expect(await api.call('GET /devices')).toHaveLength(2);

  const push = await pushService(roam);
  await api.call('POST /push/key', { token });
  await api.call('PUT /push', { token, body: push.subscription });
  await api.call('POST /notifications/test');
  expect(push.notices()).toHaveLength(1);
  expect(await api.call('GET /notifications')).toMatchObject([{ name: 'phone', failure: null }]);
  await api.call('DELETE /push', { token });
  await api.call('DELETE /devices/{id}', { id: device.id });
  expect(await api.refused('GET /sessions', { token })).toEqual([401, 'unauthorized']);
}

async function useSessions(api: ApiClient, roam: Roam) {
  const body = { shellLine: 'seq -f "row %.0f" 50; cat', size: { cols: 60, rows: 10 }, group: 'g', env: roam.env };
  const { id } = await api.call('POST /sessions', { body });
  const screen = async () => (await api.call('GET /sessions/{id}/screen', { id })).lines;
  await expect.poll(screen).toContain('row 50');
  await api.call('POST /sessions/{id}/keys', { id, body: { keys: ['typed'], bytes: btoa('!\r') } });
  await expect.poll(screen).toContain('typed!');
  await api.call('PATCH /sessions/{id}', { id, body: { name: 'rows', pinned: false, muted: true, unseen: false } });
  const shell = await api.call('POST /sessions/{id}/shell', { id, body: { command: ['true'], name: 'beside' } });
  await api.call('POST /order', { body: { ids: [shell.id, id] } });
  expect(await api.call('GET /sessions', { query: { filter: 'rows' } })).toMatchObject([{ id, muted: true }]);
  expect(await api.refused('DELETE /sessions/{id}', { id })).toEqual([409, 'session-alive']);
  expect(await api.call('POST /sessions/{id}/stop', { id })).toMatchObject({ state: 'stopped' });

  expect(await api.call('GET /sessions/{id}/logs', { id })).toMatch(/^row 1\n/);
  expect((await api.call('GET /sessions/{id}/lines', { id, query: { from: 4 } }))[0].text).toMatch(/^row 5\n/);
  expect(await api.call('GET /sessions/{id}/extent', { id })).toMatchObject({ first: 0, dropped: 0 });
  const { rows } = await api.call('GET /sessions/{id}/rows', { id, query: { from: 1, count: 1 } });
  expect(rows).toMatchObject([{ number: 1, spans: [{ text: 'row 2' }] }]);
  expect((await api.call('GET /sessions/{id}/recording', { id })).frames).not.toEqual([]);
  expect((await api.call('GET /sessions/{id}/timeline', { id })).moments[0]).toMatchObject({ type: 'start' });
  expect(await api.call('GET /sessions/{id}/export', { id })).toContain('row 50');
  expect(await api.call('GET /search', { query: { text: 'row 17', session: id } })).toMatchObject([{ row: 16 }]);

  expect(await api.call('POST /sessions/{id}/respawn', { id })).toMatchObject({ run: 2 });
  await api.call('DELETE /sessions/{id}', { id, query: { force: 'true' } });
  expect(await api.refused('GET /sessions/{id}', { id })).toEqual([404, 'unknown-session']);
  await sessionBecomes(api, shell.id, { state: 'completed' });
  expect((await api.call('POST /prune', { body: { olderThan: '1s', dryRun: true } })).kept).toEqual([]);
}

async function useAgent(api: ApiClient, roam: Roam): Promise<string> {
  expect(await api.call('GET /profiles')).toContainEqual(expect.objectContaining({ name: 'scripted' }));
  await api.call('POST /profiles/{name}/install', { id: 'gemini' });
  await api.call('GET /offers');
  const upload = await api.call('POST /uploads', { query: { name: 'notes.txt' }, body: Buffer.from('notes') });
  const body = { prompt: 'Ask first [permission]', files: [upload.id], group: 'team', env: roam.env };
  const { id } = await api.call('POST /agents', { body });
  await sessionBecomes(api, id, { state: 'needs-input' });
  const { session } = await api.call('GET /sessions/{id}/explanation', { id });

  const unwanted = await api.call('POST /sessions/{id}/messages', { id, body: { text: 'Never mind' } });
  expect(await api.call('POST /messages/{id}/cancel', { id: unwanted.id })).toMatchObject({ status: 'cancelled' });
  await api.call('POST /sessions/{id}/answer', { id, body: { dialog: session.prompt.id, choice: 'approve' } });
  await sessionBecomes(api, id, { state: 'completed', summary: 'You chose: Yes' });

  await api.call('POST /sessions/{id}/messages', { id, body: { text: '[hold for-ever]' } });
  await sessionBecomes(api, id, { state: 'working' });
  await api.call('POST /sessions/{id}/interrupt', { id });

  expect(await converse(api, id, 'Go on')).toMatchObject({ status: 'accepted', outcome: 'completed', done: true });
  expect(await api.call('GET /sessions/{id}/messages', { id })).toHaveLength(4);
  const { entries } = await api.call('GET /sessions/{id}/conversation', { id });
  expect(entries).toContainEqual(expect.objectContaining({ type: 'prompt', text: 'Go on' }));
  await api.call('GET /sessions/{id}/recap', { id });
  return id;
}

async function useDraft(api: ApiClient, roam: Roam) {
  const { id } = await api.call('POST /agents', { body: { env: roam.env } });
  await sessionBecomes(api, id, { state: 'idle' });
  await api.call('POST /sessions/{id}/keys', { id, body: { keys: ['A draft'] } });
  await expect.poll(() => api.call('GET /sessions/{id}/screen', { id })).toMatchObject({ draft: 'A draft' });
  const held = await api.call('POST /sessions/{id}/messages', { id, body: { text: 'And more' } });
  await sessionBecomes(api, id, { inbox: { held: { reason: 'draft' } } });
  await api.call('POST /messages/{id}/release', { id: held.id });
  await expect.poll(async () => (await api.call('GET /sessions/{id}/messages', { id }))[0].status).not.toBe('queued');
}

async function useSharing(api: ApiClient, id: string) {
  const share = await api.call('POST /sessions/{id}/shares', { id, body: { role: 'suggest', history: true } });
  const { token } = await api.call('POST /guests', { body: { secret: new URL(share.url).hash.slice(1), name: 'Sam' } });
  await api.call('GET /sessions/{id}', { id, token });
  expect(await api.call('GET /sessions/{id}/logs', { id, token })).toContain('>');
  const propose = (text: string) => api.call('POST /sessions/{id}/proposals', { id, token, body: { text } });
  await api.call('POST /proposals/{id}/drop', { id: (await propose('Do harm')).id });
  await api.call('POST /proposals/{id}/accept', { id: (await propose('Do good')).id });
  const proposals = await api.call('GET /sessions/{id}/proposals', { id });
  expect(proposals).toMatchObject([{ status: 'dropped' }, { status: 'accepted' }]);
  expect(await api.refused('POST /sessions/{id}/stop', { id, token })).toEqual([403, 'refused']);
  expect(await api.call('GET /shares')).toMatchObject([{ id: share.id }]);
  await api.call('DELETE /shares/{id}', { id: share.id });
  expect(await api.call('GET /sessions/{id}/audit', { id })).toContainEqual(
    expect.objectContaining({ action: 'revoked' }),
  );
}

async function useTeam(api: ApiClient, agent: string) {
  const job = await api.call('POST /processes', { body: { shellLine: 'echo up; sleep 600', session: agent } });
  await expect.poll(() => api.call('GET /processes/{id}/output', { id: job.id })).toMatchObject({ text: 'up\n' });
  expect(await api.call('GET /processes', { query: { session: agent } })).toMatchObject([{ status: 'running' }]);
  await api.call('POST /processes/{id}/kill', { id: job.id });
  expect(await api.call('GET /processes/{id}', { id: job.id })).toMatchObject({ status: 'killed' });

  const { id } = await api.call('POST /tickets', { body: { title: 'Add a cart', group: 'team' } });
  await api.call('POST /tickets/{id}/assign', { id, body: { assignee: agent } });
  await api.call('POST /tickets/{id}/report', { id, body: { evidence: 'The tests pass' } });
  await api.call('POST /tickets/{id}/verify', { id, body: {} });
  await api.call('POST /tickets/{id}/reopen', { id, body: { reason: 'They fail' } });
  expect((await api.call('GET /tickets/{id}', { id })).history).toHaveLength(5);
  expect(await api.call('GET /tickets', { query: { status: 'open' } })).toMatchObject([{ id }]);

  const ask = await api.call('POST /sessions/{id}/asks', { id: agent, body: { text: 'Deploy?' } });
  await api.call('POST /asks/{id}/verdict', { id: ask.id, body: { approve: true, note: 'Go' } });
  expect(await api.call('GET /asks/{id}', { id: ask.id })).toMatchObject({ status: 'approved', note: 'Go' });
  expect(await api.call('GET /asks')).toHaveLength(1);
}

async function useRepository(api: ApiClient, roam: Roam, github) {
  const { env } = roam;
  const { repo } = (await api.call('POST /repos', { body: { source: APP_URL, env } })).at(-1);
  expect(await api.call('GET /repos')).toMatchObject([{ name: 'app', state: 'ready' }]);
  const { id, worktree } = await api.call('POST /agents', { body: { repo: repo.name, name: 'greet', env } });
  await sessionBecomes(api, id, { state: 'idle' });
  new Checkout(roam, worktree.path).write({ 'greeting.txt': 'hello\n' });
  expect(await api.call('GET /sessions/{id}/work', { id })).toMatchObject({ changes: { files: 1 } });
  expect((await api.call('GET /sessions/{id}/changes', { id })).files).toMatchObject([{ path: 'greeting.txt' }]);
  expect(await api.call('GET /sessions/{id}/diff', { id })).toContain('+hello');
  expect((await api.call('GET /sessions/{id}/unsaved', { id })).unsaved).toHaveLength(1);
  expect(await api.call('GET /worktrees')).toMatchObject([{ path: worktree.path }]);

  await api.call('POST /sessions/{id}/commit', { id, body: { message: 'Greet' } });
  await api.call('POST /sessions/{id}/push', { id, body: {} });
  await api.call('POST /sessions/{id}/pull-request', { id, body: { title: 'Greet the user' } });
  github.pulls[0].checks = [{ name: 'tests', conclusion: 'FAILURE' }];
  const fix = await api.call('POST /sessions/{id}/fix', { id, body: {} });
  await api.call('GET /messages/{id}/receipts', { id: fix.id });
  github.pulls[0].checks = [{ name: 'tests', conclusion: 'SUCCESS' }];
  await api.call('POST /sessions/{id}/merge', { id, body: { method: 'squash' } });
  expect(github.remote.git('show', 'main:greeting.txt')).toBe('hello');
  expect((await api.call('POST /worktrees/clear-merged')).removed).toMatchObject([{ id }]);

  const left = await api.call('POST /agents', { body: { repo: repo.name, env } });
  await api.call('DELETE /sessions/{id}', { id: left.id, query: { force: 'true', keepWorktree: 'true' } });
  expect(await api.call('POST /worktrees/prune', { body: {} })).toMatchObject([{ removed: true }]);
  await api.call('DELETE /repos/{name}', { id: repo.name });
}

forEachRelease((release) => {
  test("every route works, and its answers fit the release's schemas", async ({ roam, github }) => {
    const api = new ApiClient(release, roam, await roam.device());
    await useAccess(api, roam);
    await useSessions(api, roam);
    const agent = await useAgent(api, roam);
    await useDraft(api, roam);
    await useSharing(api, agent);
    await useTeam(api, agent);
    await useRepository(api, roam, github);
    await api.call('POST /server/stop', { body: { stopSessions: true } });
    await expect.poll(async () => (await roam.run(['status'])).code).toBe(1);
    expect([...api.uncalled]).toEqual([]);
  });
});
