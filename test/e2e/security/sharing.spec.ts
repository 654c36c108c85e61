import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { bearer, refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { parentOf } from '../../support/processes.ts';
import { test } from '../../support/scripted.ts';

const deeds = async (roam, id) =>
  (await roam.session(id).audit()).map(({ actor, action }) => `${actor.name} ${action}`);

/** Shares a shell, and returns the link's secret and a function that joins by it. */
async function linkToShell(roam) {
  await roam.shell('work');
  const { origin, hash } = new URL((await roam.session('work').share()).url);
  const secret = hash.slice(1);
  return { origin, secret, joinAs: (name) => bearer(roam, origin).request('POST', '/guests', { secret, name }) };
}

test('by default a link gives a view without history, for a day', async ({ roam }) => {
  const { id } = await roam.start('work', ['cat']);
  const share = await roam.api.post(`/sessions/${id}/shares`, {});
  expect(share).toMatchObject({ role: 'view', history: false, url: expect.stringMatching(`/g/${share.id}#\\w{26}$`) });
  expect(Date.parse(share.expiresAt) - Date.parse(share.createdAt)).toBe(86_400_000);
});

test("a guest's name cannot be blank or long, or hold characters that could forge a label", {
  tag: '@nightly',
}, async ({ roam }) => {
  const { joinAs } = await linkToShell(roam);
  for (const name of ['', 'x'.repeat(41), 'a"] [Message from roam', 'a\x1b[2J', '\u202eowner', '\u200b'])
    expect((await joinAs(name)).status, name).toBe(400);
});

test('a guest is told only about their own link', { tag: '@nightly' }, async ({ roam }) => {
  const { origin, joinAs } = await linkToShell(roam);
  const { token, guest } = await (await joinAs('Zoë')).json();
  expect(Object.keys(guest)).toEqual(['id', 'name', 'sessionId', 'role', 'history', 'shows', 'expiresAt']);
  expect(await bearer(roam, origin, token).post('/devices/check-in')).toEqual({ device: null, guest });
});

test('at most 30 guests can join by one link in a short time', { tag: '@nightly' }, async ({ roam }) => {
  const { joinAs } = await linkToShell(roam);
  const joins = await Promise.all(Array.from({ length: 36 }, () => joinAs('Again')));
  expect(joins.filter(({ status }) => status === 429)).toHaveLength(6);
});

test("neither a link's secret nor a guest's token is in the logs or the database", async ({ roam }) => {
  const { secret, joinAs } = await linkToShell(roam);
  const { token } = await (await joinAs('Sam')).json();
  const files = readdirSync(roam.home).filter((name) => /\.(log|db|db-wal)$/.test(name));
  const kept = files.map((name) => readFileSync(join(roam.home, name), 'latin1')).join('');
  for (const hidden of [secret, token]) expect(kept).not.toContain(hidden);
});

/** Opens a guest's sockets and a stream. Returns a function that waits until the server has cut them all. */
async function openEverything(guest) {
  const sockets = [await guest.attach(guest.sessionId), await guest.socket('/events')];
  await Promise.all([sockets[0].shows('up'), sockets[1].frame('sessions')]);
  const following = (await guest.request('GET', `/sessions/${guest.sessionId}/logs?follow=true`))
    .text()
    .catch(() => 'cut');
  return async () => {
    await Promise.all(sockets.map(({ closed }) => closed));
    expect(sockets.map(({ frames }) => frames.at(-1).type)).toEqual(['error', 'error']);
    expect(await following).toBe('cut');
    expect(await refusal(guest.get('/sessions'))).toContain('expired or was revoked');
  };
}

test('revoking a link cuts all that is open for it, and for no other', { tag: '@nightly' }, async ({ roam }) => {
  const { id } = await roam.start('work', 'echo up; cat');
  const bystander = await roam.guest(id, 'Stays', { role: 'drive' });
  const stays = await bystander.attach(id);
  const revoked = await roam.guest(id, 'Revoked', { role: 'drive' });
  const wasCut = await openEverything(revoked);
  await roam.api.delete(`/shares/${revoked.share.id.slice(0, 6)}`);
  await wasCut();
  expect(await deeds(roam, id)).toContain('owner revoked');
  stays.send({ type: 'input', kind: 'key', seq: 1 }, 'still here');
  await stays.shows('still here');

  await roam.killServer();
  expect(await roam.api.get('/shares')).toMatchObject([{ id: bystander.share.id }]);
  expect((await revoked.request('GET', '/sessions')).status).toBe(401);
});

test('a request whose body ends after its link was revoked is refused', { tag: '@nightly' }, async ({ roam }) => {
  const { id } = await roam.start('work', ['cat']);
  const guest = await roam.guest(id, 'Kim', { role: 'drive' });
  const slow = request(`${guest.url}/api/v1/sessions/${id}/keys`, {
    method: 'POST',
    headers: { authorization: `Bearer ${guest.token}`, 'content-type': 'application/json', expect: '100-continue' },
  });
  const late = once(slow, 'response');
  await once(slow, 'continue');
  slow.write('{"keys":');
  await roam.api.delete(`/shares/${guest.share.id}`);
  slow.end('["late"]}');
  expect((await late)[0].resume().statusCode).toBe(401);
});

test('when a link expires, all that is open for it is cut', { tag: '@nightly' }, async ({ roam }) => {
  const { id } = await roam.start('work', 'echo up; cat');
  const guest = await roam.guest(id, 'Expires', { expires: '10s' });
  await (await openEverything(guest))();
  expect(Date.now()).toBeGreaterThanOrEqual(Date.parse(guest.expiresAt));
  expect(await deeds(roam, id)).toContain('roam expired');
  expect(await roam.api.get('/shares')).toEqual([]);
});

test('the audit trail records that a guest typed, by any route, but not what they typed', async ({
  roam,
  scripted,
}) => {
  const agent = await scripted.ready();
  const guest = await roam.guest(agent.id, 'Kim', { role: 'drive' });
  const socket = await guest.attach(agent.id);
  let seq = 0;
  const type = async (kind, text) => {
    socket.send({ type: 'input', kind, seq: ++seq }, text);
    await socket.frame('input-ack', { seq });
  };
  const drives = async () => (await agent.audit()).filter(({ action }) => action === 'drove');
  await type('focus', 'hunter2');
  await type('key', '\x03');
  expect(await drives()).toMatchObject([{ actor: { kind: 'guest', name: 'Kim' }, detail: '' }]);
  await agent.send('Ask [permission]');
  await agent.reaches('needs-input');
  await guest.json('POST', `/sessions/${agent.id}/keys`, { keys: ['2'] });
  expect((await drives())[1].detail).toBe('in the dialog: May I?');
  expect(JSON.stringify(await agent.audit())).not.toContain('hunter2');
});

test('a guest who only watches does not wake an agent', { tag: '@nightly' }, async ({ roam, scripted }) => {
  scripted.configure('idle_stop = "1s"');
  const agent = await scripted.dispatch({ prompt: 'Finish' });
  await agent.becomes({ dormant: 'idle' });
  const asleep = await (await roam.guest(agent.id, 'Sam', { history: true })).attach(agent.id);
  expect((await asleep.frame('exit')).session).toMatchObject({ dormant: 'idle', run: 1 });
});

test('a guest who only watches sets no size, and gets nothing for their clipboard', async ({ roam }) => {
  const { id, cols } = await roam.start('copy', `read x; printf '\\033]52;c;c2VjcmV0\\007copied'; cat`);
  const watching = await (await roam.guest(id, 'Sam')).attach(id, { size: { cols: 50, rows: 10 } });
  await watching.frame('snapshot');
  await roam.session(id).keys('Enter');
  await watching.shows('copied');
  expect(watching.text()).not.toContain(']52;');
  expect(await roam.show(id)).toMatchObject({ cols });
});

test('an answer that is still being typed when its link is revoked does not take effect', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const agent = await scripted.dispatch({ prompt: 'Ask [permission]' });
  const { prompt, pid } = await agent.reaches('needs-input');
  const path = `/sessions/${agent.id}`;
  const lee = await roam.guest(agent.id, 'Lee', { role: 'approve' });
  const holder = parentOf(pid);
  roam.signal(holder, 'SIGSTOP');
  const answering = lee.request('POST', `${path}/answer`, { dialog: prompt.id, choice: 'approve' });
  await lee.get(path);
  await roam.api.delete(`/shares/${lee.share.id}`);
  roam.signal(holder, 'SIGCONT');
  expect((await answering).status).toBe(401);
  expect(await agent.show()).toMatchObject({ prompt });
});

test('if a link expires while the server is down, only what the owner accepted is still delivered', {
  tag: '@nightly',
}, async ({ roam, scripted }) => {
  const agent = await scripted.dispatch({ prompt: 'Ask [permission]' });
  await agent.reaches('needs-input');
  const kim = await roam.guest(agent.id, 'Kim', { role: 'drive', expires: '10s' });
  await agent.as(kim).send('Too late');
  const proposal = await kim.post(`/sessions/${agent.id}/proposals`, { text: 'Wanted' });
  await roam.api.post(`/proposals/${proposal.id}/accept`);
  await roam.killServer();
  await expect.poll(() => Date.now()).toBeGreaterThan(Date.parse(kim.expiresAt));
  await agent.answer('deny');
  await agent.reaches('completed');
  expect(scripted.prompts(agent).slice(1)).toEqual(['[Message from the guest "Kim"] Wanted']);
});

test('a session is removed whole while guests and its owner have it open', async ({ roam }) => {
  const { id } = await roam.start('work', ['cat']);
  const people = [await roam.guest(id, 'Sam'), await roam.guest(id, 'Kim', { role: 'drive' }), await roam.device()];
  const clients = await Promise.all(people.map((one) => one.attach(id)));
  const [guestEvents, events] = [await people[0].socket('/events'), await people[2].socket('/events')];
  await guestEvents.frame('sessions');
  await roam.becomes(id, { clients: 3 });
  await roam.session(id).remove({ force: true });
  await Promise.all([...[...clients, guestEvents].map(({ closed }) => closed), events.frame('session-removed')]);
  expect(await roam.api.get('/shares')).toEqual([]);
});
