// An action in the web dashboard goes to the session that the user means.

import { expect } from '../../support/fixtures.ts';
import { button, holdUp, typeLine } from '../../support/page.ts';
import { test } from '../../support/scripted.ts';
import {
  input,
  items,
  notices,
  openDashboard,
  peek,
  press,
  replyBox,
  row,
  selected,
} from '../../support/web-dashboard.ts';

async function openWithTwo(page, roam, scripted) {
  for (const name of ['beta', 'alpha']) {
    roam.write(`${name}/in-${name}`, '');
    await scripted.ready({ name, group: name, cwd: `${roam.folder}/${name}` });
  }
  await openDashboard(page, roam);
  await expect(selected(page)).toContainText('alpha');
}

test('Enter on a filter moves an open peek, and the next line, to the row that was found', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted,
}) => {
  await openWithTwo(page, roam, scripted);
  await press(page, 'Space');
  await expect(peek(page).getByRole('heading')).toHaveText('alpha');
  await input(page).fill('g:beta');
  await press(page, 'Enter');
  await expect(peek(page).getByRole('heading')).toHaveText('beta');
  await typeLine(page, '!ls');
  await expect(peek(page)).toContainText('in-beta');

  // The peek is already on the row that is found.
  await input(page).fill('a:scripted g:beta');
  await press(page, 'Enter');
  await expect(replyBox(page)).toBeFocused();
});

test("a session's name offers that session, and the button still dispatches", { tag: '@nightly' }, async ({
  page,
  roam,
  scripted,
}) => {
  await openWithTwo(page, roam, scripted);
  await typeLine(page, 'Beta');
  await expect(peek(page).getByRole('heading')).toHaveText('beta');
  await expect(input(page)).toHaveValue('');
  expect(await roam.api.get('/sessions')).toHaveLength(2);

  await input(page).fill('beta');
  await expect(items(page).getByRole('link')).toHaveText(['beta']);
  await button(page, 'Dispatch').click();
  await expect(items(page).getByRole('link')).toHaveCount(3);
});

test('a dispatch that is answered late does not take the selection from where the user put it', {
  tag: '@nightly',
}, async ({ page, roam, scripted }) => {
  await openWithTwo(page, roam, scripted);
  const release = await holdUp(page, /\/agents$/);
  await typeLine(page, 'Slow task');
  await press(page, 'ArrowDown');
  await expect(selected(page)).toContainText('beta');
  release();
  await expect(notices(page)).toContainText('Dispatched');
  await expect(row(page, 'slow-task')).toBeVisible();
  await expect(selected(page)).toContainText('beta');
});
