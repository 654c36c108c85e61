// The commands for share links, as the owner and as a guest.

import { expect } from '../../support/fixtures.ts';
import { commandLines } from '../../support/processes.ts';
import { test } from '../../support/scripted.ts';

test('share says what a link gives, and warns of the roles that give a shell', async ({ roam }) => {
  await roam.shell('work');
  expect(await roam.run(['share', 'work'])).toMatchObject({
    stderr: '',
    stdout: expect.stringContaining('no earlier history'),
  });
  for (const role of ['approve', 'drive'])
    expect((await roam.run(['share', 'work', '--role', role])).stderr).toContain('gives a shell as you');
  expect(await roam.ok(['shares'])).toMatch(/work +view.*\n.*work +approve.*\n.*work +drive/);
  expect(await roam.show('work')).toMatchObject({ shares: 3 });
});

test('share refuses an unknown role, and an expiry that is malformed or too late', { tag: '@nightly' }, async ({
  roam,
}) => {
  await roam.shell('work');
  for (const flag of ['--role=admin', '--expires=5', '--expires=-1h'])
    expect((await roam.run(['share', 'work', flag])).code, flag).toBe(2);
  expect(await roam.refused(['share', 'work', '--expires', '91d'])).toContain('at most 90 days');
});

test('proposals lists what guests propose, and accepts or drops each once', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const { id } = await scripted.ready({ name: 'work' });
  const guest = await roam.guest(id, 'Sam', { role: 'suggest' });
  const first = await guest.post(`/sessions/${id}/proposals`, { text: 'Test it' });
  const second = await guest.post(`/sessions/${id}/proposals`, { text: 'Never mind \u202e' });
  expect(await roam.ok(['proposals', 'work'])).toMatch(/open +from Sam \(guest\)[\s\S]*Never mind <U\+202E>/);

  await roam.ok(['proposals', 'accept', first.id]);
  await roam.ok(['proposals', 'drop', second.id]);
  expect(await roam.json(['proposals', 'work'])).toMatchObject([{ status: 'accepted' }, { status: 'dropped' }]);
  for (const done of [first, second]) expect(await roam.refused(['proposals', 'accept', done.id])).toContain('already');
});

test('audit names a guest, and quotes the dialog that they answered', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const agent = await scripted.dispatch({ prompt: 'Ask [permission rm -r build/**/cache]' });
  const { prompt } = await agent.reaches('needs-input');
  await agent.as(await roam.guest(agent.id, 'Lee', { role: 'approve', history: true })).answer('approve', prompt.id);
  expect(await roam.ok(['audit', agent.id])).toMatch(/Lee \(guest\) +approved +May I\? rm -r build\/\*\*\/cache/);
});

test("a teammate's terminal attaches by the link, and each side sees the other, until the link is revoked", {
  tag: '@nightly',
}, async ({ roam, other }) => {
  await roam.shell('work');
  const own = roam.inTerminal(['attach', 'work']);
  await own.shows('ready$');
  const { url, id } = await roam.session('work').share({ role: 'drive' });
  const theirs = other.inTerminal(['attach', url, '--name', 'Kim']);
  await expect.poll(() => theirs.received).toContain('Local terminal also here');
  await expect.poll(() => own.received).toContain('Kim (guest) joined');
  expect(commandLines()).not.toContain(url.split('#')[1]);
  theirs.type('echo $((6 * 7))\r');
  await own.shows('42');
  await expect.poll(() => own.received).toContain('Kim (guest) is typing');

  await roam.api.delete(`/shares/${id}`);
  await theirs.shows('expired or was revoked');
  expect((await theirs.exited).exitCode).toBe(1);
});

test('attach says so when its link is for pairing, or is cut short', { tag: '@nightly' }, async ({ roam, other }) => {
  await roam.shell('work');
  const { url } = await roam.session('work').share();
  expect(await other.refused(['attach', (await roam.api.post('/pairings')).url])).toContain('not a share link');
  expect(await other.refused(['attach', url.slice(0, -1)])).toContain('cut short');
});

/** Logs `other` in with a link to the session "work", for a guest who may only suggest. */
async function logInAsGuest(other, roam) {
  await roam.shell('work');
  await other.ok(['login', (await roam.session('work').share({ role: 'suggest' })).url]);
}

test("a guest's CLI sees one session, without its folder and command", { tag: '@nightly' }, async ({ roam, other }) => {
  await roam.shell('private');
  await logInAsGuest(other, roam);
  expect(await other.json(['ls'])).toMatchObject([{ name: 'work', cwd: '', command: [] }]);
  expect(await other.json(['ls', 'bash'])).toEqual([]);
  expect(await other.ok(['show', 'work'])).not.toContain(roam.folder);
  expect(await other.refused(['screen', 'private'])).toContain('for a different session');
  await other.ok(['logout']);
});

test('a guest who may only suggest can propose a message, but cannot send one or type', { tag: '@nightly' }, async ({
  roam,
  other,
}) => {
  await logInAsGuest(other, roam);
  expect(await other.refused(['send', 'work', 'ls'])).toContain('propose messages');
  await other.ok(['propose', 'work', 'ls']);
  expect(await roam.show('work')).toMatchObject({ proposals: 1 });
  const watcher = other.inTerminal(['attach', 'work']);
  await watcher.shows('ready$');
  watcher.type('x');
  await expect.poll(() => watcher.received).toContain('read-only');
});
