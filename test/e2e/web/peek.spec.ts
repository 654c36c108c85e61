// The web dashboard's peek: answering and steering an agent without attaching to it.

import { expect } from '../../support/fixtures.ts';
import { button, typeLine } from '../../support/page.ts';
import { test } from '../../support/scripted.ts';
import { act, items, notices, openDashboard, peek, press, row } from '../../support/web-dashboard.ts';

const receipts = (page) => page.getByRole('list', { name: 'Messages' }).getByRole('listitem');

/** Dispatches an agent, waits until it is in `state`, and peeks at it. */
async function peekAt(page, scripted, prompt: string, state: string) {
  const agent = await scripted.dispatch({ name: 'work', prompt });
  await agent.reaches(state);
  await openDashboard(page, scripted.roam);
  await row(page, 'work').click();
  return agent;
}

test('a number picks an option of a question', { tag: '@nightly' }, async ({ page, scripted }) => {
  const agent = await peekAt(page, scripted, '[question]', 'needs-input');
  await page.keyboard.type('2');
  await expect(peek(page)).toContainText('Enter picks “Pear”');
  await press(page, 'Enter');
  await agent.becomes({ summary: 'You chose: Pear' });
});

test("a line that starts with ! runs in the session's folder, and leaves no session behind", {
  tag: '@nightly',
}, async ({ page, roam, scripted }) => {
  await peekAt(page, scripted, 'Finish', 'completed');
  await typeLine(page, '!echo in $PWD; exit 3');
  await expect(peek(page)).toContainText(`in ${roam.folder}Exit code 3`);
  await expect(items(page).getByRole('link')).toHaveCount(1);
});

test('one key moves the peek to the next session', { tag: '@nightly' }, async ({ page, scripted }) => {
  await (await scripted.dispatch({ prompt: '[hold never]' })).reaches('working');
  await peekAt(page, scripted, 'Finish', 'completed');
  await press(page, act('n'));
  await expect(peek(page)).toContainText('Shall I go on');
});

test('replies to a working agent are queued, unless they are cancelled or sent at once', { tag: '@nightly' }, async ({
  page,
  scripted,
}) => {
  const agent = await peekAt(page, scripted, '[hold never]', 'working');
  for (const text of ['Never mind', 'Later, please']) {
    await typeLine(page, text);
    await expect(receipts(page).last()).toContainText(`queued${text}`);
  }
  await button(receipts(page).filter({ hasText: 'Never mind' }), 'Cancel').click();
  await expect(receipts(page)).toContainText(['cancelledNever mind']);
  await page.keyboard.type('At once');
  await press(page, 'ControlOrMeta+Enter');
  await expect.poll(() => scripted.prompts(agent)).toEqual(['[hold never]', 'At once', 'Later, please']);
});

test('after an error, Tab suggests trying again', { tag: '@nightly' }, async ({ page, scripted }) => {
  await peekAt(page, scripted, '[error It broke]', 'failed');
  await expect(button(page, 'Tab Try again')).toBeVisible();
  await press(page, 'Tab', 'Enter');
  await expect(receipts(page).last()).toContainText('answeredTry again');
});

test("a reply that starts with / goes as one of the agent's commands", { tag: '@nightly' }, async ({
  page,
  scripted,
}) => {
  await peekAt(page, scripted, 'Finish', 'completed');
  await typeLine(page, '/exit');
  await expect(peek(page)).toContainText('This session exited with code 0.');
});

test('a typed approval waits until the whole request has been in view', async ({ page, roam, scripted }) => {
  const agent = await scripted.dispatch({
    size: { cols: 80, rows: 80 },
    prompt: `[permission ${'rm -r first; '.repeat(200)}rm -r last]`,
  });
  await agent.reaches('needs-input');
  await page.setViewportSize({ width: 1000, height: 600 });
  await openDashboard(page, roam);
  await press(page, 'Space');
  await expect(peek(page)).toContainText('last');
  await typeLine(page, 'y');
  await expect(notices(page)).toContainText('Read the whole request first');
  expect(scripted.input(agent)).toMatch(/last\]\x1b\[201~\r$/);
  await page.locator('.question-body').evaluate((area) => area.scrollTo(0, area.scrollHeight));
  await press(page, 'Enter');
  await agent.becomes({ summary: 'You chose: Yes' });
});
