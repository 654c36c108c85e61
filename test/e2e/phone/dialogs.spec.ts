// Answering each kind of dialog by touch. The pictures go to test-results/phone.

import { chose, test } from '../../support/dialogs.ts';
import { expect } from '../../support/fixtures.ts';
import { look } from '../../support/looks.ts';
import { button, pairPage } from '../../support/page.ts';
import { tap } from '../../support/phone.ts';
import { option, replyBox, row, tickBox } from '../../support/web-dashboard.ts';

const nightly = { tag: '@nightly' };

async function openAgent(page, roam) {
  await pairPage(page, roam);
  await row(page, 'work').tap();
}

test('a form is answered by touch', nightly, async ({ phone, roam, claude }) => {
  const agent = await claude.opens('form');
  await openAgent(phone, roam);
  await option(phone, 'Fish').tap();
  await tickBox(phone, 'Red').tap();
  await tickBox(phone, 'Green').tap();
  await look(phone, 'dialog-checklist');
  await tap(phone, 'Submit');
  await expect(option(phone, 'In an object store')).toBeEnabled();
  await look(phone, 'dialog-long-labels');
  await option(phone, 'Type something else').tap();
  await expect(replyBox(phone)).toBeFocused();
  await phone.keyboard.type('On tape');
  await tap(phone, 'Send');
  await chose(agent, 'Fish; Red, Green; On tape');
});

test('a start-up checklist is answered by touch', nightly, async ({ phone, roam, claude }) => {
  const agent = await claude.offersServers('alpha', 'beta');
  await openAgent(phone, roam);
  await tickBox(phone, 'alpha').tap();
  await look(phone, 'dialog-start-up');
  await tap(phone, 'Submit');
  await agent.shows('Enabled: beta.');
});

for (const [dialog, start, answer] of [
  ['long plan', 'Keep hot rows', 'Yes, manually approve edits'],
  ['long edit', 'const old1 = 1;', 'Yes'],
] as const) {
  test(`a ${dialog} is shown from its start, with Approve in view`, nightly, async ({ phone, roam, claude }) => {
    const agent = await claude.opens(dialog);
    await openAgent(phone, roam);
    await expect(phone.locator('.question').getByText(start)).toBeInViewport();
    await expect(button(phone, 'Approve')).toBeInViewport();
    await look(phone, `dialog-${dialog.replace(' ', '-')}`);
    await phone.locator('.question-options').scrollIntoViewIfNeeded();
    await tap(phone, 'Approve');
    await chose(agent, answer);
  });
}

test('buttons press keys in a dialog that roam does not understand', nightly, async ({ phone, roam, claude }) => {
  const agent = await claude.opens('unknown');
  await openAgent(phone, roam);
  await tap(phone, 'Space');
  await tap(phone, 'Down');
  await expect(phone.getByRole('region', { name: "The agent's screen" })).toContainText(/Sure: +Yes\s+❯ Accept/);
  await look(phone, 'dialog-keys');
  await tap(phone, 'Enter');
  await chose(agent, 'Sure');
});
