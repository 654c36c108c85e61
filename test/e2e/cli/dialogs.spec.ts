// `roam answer`, for each kind of dialog.

import { chose, test } from '../../support/dialogs.ts';
import { expect } from '../../support/fixtures.ts';
import { receiver } from '../../support/push.ts';

const nightly = { tag: '@nightly' };

test('`answer` works through a form, and prints each next question', async ({ roam, claude }) => {
  const agent = await claude.opens('form');
  expect(await roam.ok(['show', 'work'])).toMatch(/Question 1 of 3\n +Which pet\?/);
  expect(await roam.ok(['answer', 'work', '--option', '2'])).toMatch(
    /^Answered "Fish".*Question 2 of 3.*1\. \[ \] Red — About Red.*such as 1,3/s,
  );
  expect(await roam.ok(['answer', 'work', '--option', '1,3'])).toMatch(/^Answered "Red, Green".*Question 3 of 3/s);
  await roam.ok(['answer', 'work', '--text', 'On tape']);
  await chose(agent, 'Fish; Red, Green; On tape');
});

test('a checklist takes options and text together', nightly, async ({ roam, claude }) => {
  const agent = await claude.opens('checklist');
  expect(await roam.refused(['answer', 'work', '--option', '1,9'])).toContain('no option 9');
  expect((await roam.run(['answer', 'work', '--option', '1,x'])).code).toBe(2);
  await roam.ok(['answer', 'work', '--option', '2', '--text', 'teal']);
  await chose(agent, 'Blue, teal');
});

test('a question with one answer refuses several options', nightly, async ({ roam, claude }) => {
  const agent = await claude.opens('question');
  expect(await roam.refused(['answer', 'work', '--option', '1,2'])).toContain('takes one option');
  await roam.ok(['answer', 'work', '--option', '1']);
  await chose(agent, 'Cat');
});

test('`--option none` clears a start-up checklist', nightly, async ({ roam, claude }) => {
  const agent = await claude.offersServers('alpha', 'beta');
  expect(await roam.ok(['show', 'work'])).toContain('2. [x] beta');
  await roam.ok(['answer', 'work', '--option', 'none']);
  await agent.shows('Enabled: nothing.');
});

test('`show` has all of a long plan, and approving it keeps the agent asking', nightly, async ({ roam, claude }) => {
  const agent = await claude.opens('long plan');
  expect(await agent.screen()).not.toContain('Add a cache');
  expect(await roam.ok(['show', 'work'])).toMatch(/# Add a cache.*step 1,.*step 80,/s);
  expect(await roam.ok(['answer', 'work', '--approve'])).toMatch(/^Approved: the plan: .*Add a cache/);
  await chose(agent, 'Yes, manually approve edits');
});

test('the notification says what is being approved', nightly, async ({ roam, claude }) => {
  const hook = await receiver(roam);
  claude.configure(`webhook = { url = "${hook.url}" }`);
  await claude.opens('long plan');
  await expect.poll(() => hook.requests.map(({ body }) => `${body}`).join()).toContain('approve the plan: Add a cache');
});

test('`--text` says what to change in a plan', nightly, async ({ roam, claude }) => {
  const agent = await claude.opens('plan');
  await roam.ok(['answer', 'work', '--text', 'Add tests']);
  await chose(agent, 'Add tests');
});

test('`show` has the diff of a file edit', nightly, async ({ roam, claude }) => {
  const agent = await claude.opens('edit');
  expect(await roam.ok(['show', 'work'])).toMatch(/- {2}return "hello";\n +\+ {2}return "<b>goodbye<\/b>";/);
  expect(await roam.ok(['answer', 'work', '--approve'])).toMatch(/^Approved: .*greet\.ts/);
  await chose(agent, 'Yes');
});

test('`--key` works through a dialog that roam does not understand', nightly, async ({ roam, claude }) => {
  const agent = await claude.opens('unknown');
  expect(await roam.ok(['show', 'work'])).toContain('`roam answer --key` presses keys');
  expect(await roam.ok(['answer', 'work', '--key', 'Space'])).toMatch(/^Pressed Space\..*❯ Sure: +Yes/s);
  expect(await roam.ok(['answer', 'work', '--key', 'Down'])).toContain('❯ Accept');
  await roam.ok(['answer', 'work', '--key', 'Enter']);
  await chose(agent, 'Sure');
});

test('an untested version is named only while its screen cannot be read', nightly, async ({ claude }) => {
  const agent = await claude.ready();
  await agent.ask('Hello there');
  expect((await agent.show()).warnings).toEqual([]);
  await agent.send('unknown');
  await agent.becomes({ warnings: [expect.stringMatching(/cannot read.*claude 99\.0\.0 is untested/)] });
  await agent.answer({ key: 'Escape' });
  await agent.becomes({ state: 'idle', warnings: [] });
});

test('`send` says why the agent refused a message, and the next one goes alone', nightly, async ({ roam, claude }) => {
  const agent = await claude.ready();
  const { code, stdout, stderr } = await roam.run(['send', 'work', '--wait', 'My secret']);
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toContain('The agent refused the message. No <b>secrets</b>, please');
  expect(await roam.ok(['mail', 'work'])).toMatch(/refused.*No <b>secrets/);
  expect(await roam.refused(['wait', 'work', '--for', 'completed,failed'])).toContain('Refused: No <b>secrets');
  expect(await agent.ask('Hello there')).toMatchObject({ reply: 'Done.' });
});

test("a guest who may only approve cannot answer roam's own notice", nightly, async ({ roam, claude }) => {
  const agent = await claude.holdsMessage();
  const body = { dialog: (await agent.show()).prompt.id, choice: { key: 'Escape' } };
  const statusFor = async (role) =>
    (
      await (
        await roam.guest(agent.id, role, { role, history: true })
      ).request('POST', `/sessions/${agent.id}/answer`, body)
    ).status;
  expect([await statusFor('approve'), await statusFor('drive')]).toEqual([403, 200]);
});
