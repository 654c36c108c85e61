// What guests say to a session: their proposals, and their messages.

import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';

const proposalsOf = (guest) => guest.get(`/sessions/${guest.sessionId}/proposals`);
const propose = (guest, text: string) => guest.post(`/sessions/${guest.sessionId}/proposals`, { text });

test("a proposal waits for the owner, even through a restart, and then bears the guest's name", async ({
  roam,
  scripted,
}) => {
  const agent = await scripted.ready();
  const sam = await roam.guest(agent.id, 'Sam', { role: 'suggest' });
  const [first, second] = [await propose(sam, '/exit\x1b[201~\x03'), await propose(sam, 'Never mind')];
  await roam.restart();
  expect(await agent.show()).toMatchObject({ proposals: 2, unseen: true });
  expect(scripted.input(agent)).toBe('');

  await roam.api.post(`/proposals/${second.id}/drop`);
  await roam.api.post(`/proposals/${first.id}/accept`);
  await agent.reaches('completed');
  expect(scripted.prompts(agent).map((text) => text.trimEnd())).toEqual(['[Message from the guest "Sam"] /exit[201~']);
  expect(await proposalsOf(sam)).toMatchObject([{ status: 'accepted' }, { status: 'dropped' }]);
});

test("a guest can neither see nor withdraw other people's proposals and messages", { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const agent = await scripted.dispatch({ prompt: 'Work [hold never]' });
  await agent.reaches('working');
  const kim = await roam.guest(agent.id, 'Kim', { role: 'drive' });
  const proposal = await propose(await roam.guest(agent.id, 'Sam', { role: 'suggest' }), 'From Sam');
  const message = await agent.send('Not for guests');
  expect([await proposalsOf(kim), await agent.as(kim).messages()]).toEqual([[], []]);
  for (const path of [`/proposals/${proposal.id}/drop`, `/messages/${message.id}/cancel`])
    expect((await kim.request('POST', path)).status, path).toBe(404);
});

test("a guest's message bears their name, and cannot be a command or carry a file", async ({ roam, scripted }) => {
  const agent = await scripted.ready();
  const kim = await roam.guest(agent.id, 'Kim', { role: 'drive' });
  for (const more of [{ command: true }, { files: ['x'] }])
    expect((await kim.request('POST', `/sessions/${agent.id}/messages`, { text: '/exit', ...more })).status).toBe(403);
  await agent.as(kim).ask('Hello');
  expect(scripted.prompts(agent)).toEqual(['[Message from the guest "Kim"] Hello']);
});

test("revoking a link cancels its guests' queued messages and open proposals", { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const agent = await scripted.dispatch({ prompt: 'Work [hold never]' });
  await agent.reaches('working');
  const kim = await roam.guest(agent.id, 'Kim', { role: 'drive' });
  await agent.as(kim).send('Left behind');
  await propose(kim, 'Left too');
  await roam.api.delete(`/shares/${kim.share.id}`);
  expect((await agent.messages())[1]).toMatchObject({ text: 'Left behind', status: 'cancelled' });
  expect(await agent.show()).toMatchObject({ proposals: 0 });
});

test('the audit trail says who did each thing in a shared session', { tag: '@nightly' }, async ({ roam, scripted }) => {
  const agent = await scripted.ready();
  const kim = await roam.guest(agent.id, 'Kim', { role: 'drive' });
  const [dropped, accepted] = [await propose(kim, 'Never mind'), await propose(kim, 'Ask [permission]')];
  await roam.api.post(`/proposals/${dropped.id}/drop`);
  await roam.api.post(`/proposals/${accepted.id}/accept`);
  const { prompt } = await agent.reaches('needs-input');
  const owners = await agent.send('From the owner');
  await agent.as(kim).send('Left behind');
  await roam.api.delete(`/shares/${kim.share.id}`);
  await roam.api.post(`/messages/${owners.id}/cancel`);
  await agent.as(await roam.guest(agent.id, 'Lee', { role: 'approve' })).answer('approve', prompt.id);
  expect(await agent.reaches('completed')).toMatchObject({ summary: 'You chose: Yes' });
  await agent.stop();

  expect((await agent.audit()).map(({ actor, action }) => `${actor.name} ${action}`)).toEqual([
    ...[
      'owner started',
      'owner shared',
      'Kim joined',
      'Kim proposed',
      'Kim proposed',
      'owner dropped',
      'owner accepted',
    ],
    ...['owner sent', 'Kim sent', 'owner revoked', 'roam cancelled', 'owner cancelled'],
    ...['owner shared', 'Lee joined', 'Lee approved', 'owner stopped'],
  ]);
});

/** A guest who may suggest, in a shell named "work". */
const guestInShell = async (roam) => roam.guest((await roam.shell('work')).id, 'Sam', { role: 'suggest' });

test('an accepted proposal reaches a shell with no label', { tag: '@nightly' }, async ({ roam }) => {
  const { id } = await propose(await guestInShell(roam), 'echo $((6 * 7))');
  await roam.api.post(`/proposals/${id}/accept`);
  await roam.shows('work', /^42$/m);
});

test('a proposal for a shell that has ended cannot be accepted, and stays open', { tag: '@nightly' }, async ({
  roam,
}) => {
  const { id } = await propose(await guestInShell(roam), 'ls');
  await roam.session('work').stop();
  expect(await refusal(roam.api.post(`/proposals/${id}/accept`))).toContain('has ended');
  expect(await roam.show('work')).toMatchObject({ proposals: 1 });
});

test('at most 20 proposals may wait', { tag: '@nightly' }, async ({ roam }) => {
  const guest = await guestInShell(roam);
  const tries = Array.from({ length: 22 }, () => guest.request('POST', '/sessions/work/proposals', { text: 'ls' }));
  expect((await Promise.all(tries)).filter(({ status }) => status === 429)).toHaveLength(2);
});
