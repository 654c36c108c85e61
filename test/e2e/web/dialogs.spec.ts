// Answering each kind of dialog in the web dashboard's peek.

import { chose, test } from '../../support/dialogs.ts';
import { expect } from '../../support/fixtures.ts';
import { button, typeLine } from '../../support/page.ts';
import { openDashboard, option, peek, press, replyBox, row, tickBox } from '../../support/web-dashboard.ts';

const nightly = { tag: '@nightly' };

async function openPeek(page, roam) {
  await openDashboard(page, roam);
  await row(page, 'work').click();
}

test('a form is answered with a button, tick boxes and text', async ({ page, roam, claude }) => {
  const agent = await claude.opens('form');
  await openPeek(page, roam);
  await expect(peek(page)).toContainText('Question 1 of 3');
  await option(page, 'Fish').click();
  await tickBox(page, 'Red').check();
  await tickBox(page, 'Green').check();
  await button(page, 'Submit').click();
  await option(page, 'Type something else').click();
  await typeLine(page, 'On tape');
  await chose(agent, 'Fish; Red, Green; On tape');
});

test('typed numbers tick a checklist', nightly, async ({ page, roam, claude }) => {
  const agent = await claude.opens('checklist');
  await openPeek(page, roam);
  await expect(button(page, 'Submit')).toBeEnabled();
  await page.keyboard.type('2,4');
  await expect(peek(page)).toContainText('Enter picks “Blue, Pink”');
  await expect(tickBox(page, 'Pink')).toBeChecked();
  await button(page, 'Submit').click();
  await chose(agent, 'Blue, Pink');
  await expect(replyBox(page)).toHaveValue('');
});

for (const how of ['Enter', 'Submit']) {
  test(`${how} sends a checklist's ticks together with typed text`, nightly, async ({ page, roam, claude }) => {
    const agent = await claude.opens('checklist');
    await openPeek(page, roam);
    await tickBox(page, 'Blue').check();
    await option(page, 'Type something else').click();
    await page.keyboard.type('teal');
    await (how === 'Enter' ? press(page, 'Enter') : button(page, 'Submit').click());
    await chose(agent, 'Blue, teal');
    await expect(replyBox(page)).toHaveValue('');
  });
}

test('a start-up checklist can be answered with the keyboard alone', nightly, async ({ page, roam, claude }) => {
  const agent = await claude.offersServers('alpha', 'beta', 'gamma');
  await openPeek(page, roam);
  await expect(button(page, 'Submit')).toBeEnabled();
  await tickBox(page, 'alpha').focus();
  await press(page, 'Tab', 'Space', 'Tab', 'Tab', 'Enter');
  await agent.shows('Enabled: alpha, gamma.');
});

test('a plan is shown as Markdown, and text says what to change in it', nightly, async ({ page, roam, claude }) => {
  const agent = await claude.opens('plan');
  await openPeek(page, roam);
  const plan = page.getByRole('region', { name: 'Has a plan' });
  await expect(plan.getByRole('listitem')).toHaveText(['Measure', 'Build']);
  await expect(plan.locator('strong')).toHaveText('hot');
  await expect(plan).toContainText('<img src=x>');
  await option(page, 'Tell Claude what to change').click();
  await typeLine(page, 'Add tests');
  await chose(agent, 'Add tests');
});

test('a plan is shown with the text that Markdown would leave out', nightly, async ({ page, roam, claude }) => {
  await claude.opens('plan with notes');
  await openPeek(page, roam);
  await expect(page.locator('.question .markdown')).toContainText(/xargs rm.*drop the table.*and-the-index/s);
});

test('a file edit is shown with its diff', nightly, async ({ page, roam, claude }) => {
  const agent = await claude.opens('edit');
  await openPeek(page, roam);
  await expect(peek(page).locator('[data-kind=removed]')).toHaveText(['-  return "hello";']);
  await expect(peek(page).locator('[data-kind=added]')).toHaveText(['+  return "<b>goodbye</b>";']);
  await button(page, 'Approve').click();
  await chose(agent, 'Yes');
});

test('buttons press keys in a dialog that roam does not understand', nightly, async ({ page, roam, claude }) => {
  const agent = await claude.opens('unknown');
  await openPeek(page, roam);
  const screen = page.getByRole('region', { name: "The agent's screen" });
  await expect(screen).toContainText('❯ Sure: not set');
  await button(page, 'Space').click();
  await button(page, 'Down').click();
  await expect(screen).toContainText(/Sure: +Yes\s+❯ Accept/);
  await button(page, 'Enter').click();
  await chose(agent, 'Sure');
});

test(
  "the keyboard's own keys go to a dialog while its screen has the focus",
  nightly,
  async ({ page, roam, claude }) => {
    const agent = await claude.opens('unknown');
    await openPeek(page, roam);
    await expect(button(page, 'Enter')).toBeEnabled();
    await page.getByRole('region', { name: "The agent's screen" }).click();
    await press(page, 'Space', 'ArrowDown', 'Enter');
    await chose(agent, 'Sure');
  },
);

test('a panel that holds up a message is explained, and Esc closes it', nightly, async ({ page, roam, claude }) => {
  const agent = await claude.holdsMessage();
  await openPeek(page, roam);
  await expect(page.getByRole('region', { name: 'Needs input' })).toContainText(/cannot be sent a message.*Shortcuts/s);
  await button(page, 'Escape').click();
  await agent.becomes({ state: 'completed', summary: 'Done.' });
});

test('the receipt of a refused message says why', nightly, async ({ page, roam, claude }) => {
  await claude.ready();
  await openPeek(page, roam);
  await typeLine(page, 'My secret');
  await expect(page.getByRole('list', { name: 'Messages' })).toHaveText('refusedMy secretNo <b>secrets</b>, please');
});

test('only a guest who may approve can press keys in a dialog', nightly, async ({ page, roam, scripted, claude }) => {
  const agent = await claude.opens('unknown');
  await page.goto((await agent.share({ role: 'view', history: true })).url);
  await page.getByRole('textbox', { name: 'Your name' }).fill('Kim');
  await button(page, 'Join').click();
  await page.waitForURL(`**/s/${agent.id}`);
  await page.goto(`${page.url()}/conversation`);
  const { prompt } = await agent.show();
  const typedBefore = scripted.input(agent);
  await expect(page.getByText('This link does not let you answer.')).toBeVisible();
  await expect(page.getByRole('button', { name: /^(Enter|(Show|Hide) the screen)$/ })).toHaveCount(0);

  const body = { dialog: prompt.id, choice: { key: 'Enter' } };
  for (const role of ['view', 'suggest']) {
    const guest = await roam.guest(agent.id, role, { role, history: true });
    expect((await guest.request('POST', `/sessions/${agent.id}/answer`, body)).status).toBe(403);
  }
  expect(scripted.input(agent)).toBe(typedBefore);

  const approver = await roam.guest(agent.id, 'Sam', { role: 'approve', history: true });
  await agent.as(approver).answer({ key: 'Space' });
  await agent.shows(/Sure: +Yes/);
});
