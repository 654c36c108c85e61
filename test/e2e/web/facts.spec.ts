// The web app acts only when the user confirms, and reports only what the server has done.

import { expect } from '../../support/fixtures.ts';
import { button, holdUp } from '../../support/page.ts';
import { test } from '../../support/scripted.ts';
import { act, items, notices, openDashboard, press, selected } from '../../support/web-dashboard.ts';

/** Collects the page's requests that change something. */
function watchChanges(page) {
  const changes: string[] = [];
  page.on('request', (request) => {
    const { pathname } = new URL(request.url());
    if (request.method() !== 'GET' && !pathname.endsWith('/check-in')) changes.push(pathname);
  });
  return changes;
}

test("arrow keys in a ticket's assignees send nothing, and Assign sends it once", { tag: '@nightly' }, async ({
  page,
  roam,
  scripted,
}) => {
  const [first, passed, last] = [
    await scripted.ready({ name: 'first', group: 'shop' }),
    await scripted.ready({ name: 'passed', group: 'shop' }),
    await scripted.ready({ name: 'last', group: 'shop' }),
  ];
  await roam.api.post('/tickets', { title: 'Add a cart', assignee: 'first' });
  await page.goto(`${await openDashboard(page, roam)}/tickets`);
  await page.getByRole('button', { name: /Add a cart/ }).click();
  const changes = watchChanges(page);
  await page.getByRole('combobox', { name: 'Assignee' }).focus();
  await press(page, 'ArrowDown', 'ArrowDown');
  await button(page, 'Assign').click();
  await scripted.hears(last, 'was given to you');
  await scripted.hears(first, 'no longer yours');
  expect(changes).toEqual(['/api/v1/tickets/T1/assign']);
  expect(scripted.prompts(passed)).toEqual([]);
});

test('arrow keys in the pickers, the menus and the share form change nothing', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted,
}) => {
  await scripted.ready({ name: 'one' });
  await openDashboard(page, roam);
  const changes = watchChanges(page);
  const stored = () => page.evaluate(() => JSON.stringify(localStorage));
  const before = await stored();
  for (const name of [/^Agent:/, /^Permission mode:/, /^Repository:/, /^Settings$/, /^Actions for/]) {
    await page.getByRole('button', { name }).click();
    await expect(page.getByRole('menu')).toBeVisible();
    await press(page, 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Escape');
    await expect(page.getByRole('menu')).toHaveCount(0);
  }
  await button(page, 'Actions for one').click();
  await page.getByRole('menuitem', { name: 'Share' }).click();
  await page.getByRole('radio', { name: /^View/ }).press('ArrowDown');
  await page.getByRole('combobox', { name: 'Expires after' }).press('ArrowDown');
  await expect(page.getByRole('radio', { name: /^Suggest/ })).toBeChecked();
  expect(changes).toEqual([]);
  expect(await stored()).toBe(before);
});

test('a session is reported as stopped only once the server has stopped it', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted,
}) => {
  await scripted.ready({ name: 'one' });
  await openDashboard(page, roam);
  const release = await holdUp(page, /\/stop$/);
  await press(page, act('x'));
  await expect(notices(page)).toHaveText('Stopping “one”…');
  release();
  await expect(notices(page)).toContainText('Stopped “one”.');

  await page.reload();
  await expect(selected(page)).toContainText('Stopped');
  await press(page, act('x'));
  await expect(notices(page)).toContainText('“one” is not running.');
});

test('a row goes back if the server refuses to move it', { tag: '@nightly' }, async ({ page, roam, scripted }) => {
  for (const name of ['two', 'one']) await scripted.ready({ name });
  await openDashboard(page, roam);
  const error = { code: 'disk-full', message: 'The disk is full.', remedy: 'Free some space.' };
  await page.route(/\/order$/, (route) => route.fulfill({ status: 507, json: { error } }));
  await press(page, 'Shift+ArrowDown');
  await expect(notices(page)).toContainText('The disk is full.');
  await expect(items(page).getByRole('link')).toHaveText(['one', 'two']);
});

test('a pairing code is shown for just as long as it works', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted: _,
}) => {
  await openDashboard(page, roam);
  await button(page, 'Settings').click();
  await page.getByRole('menuitem', { name: 'Devices' }).click();
  await button(page, 'Pair another device').click();
  const shown = page.getByLabel('Pairing code');
  const code = await shown.textContent();

  await roam.api.post('/devices', { code: (await roam.api.post('/pairings')).code, name: 'Other' });
  await expect(button(page, 'Revoke Other')).toBeVisible();
  await expect(shown).toHaveText(code);

  await roam.api.post('/devices', { code, name: 'Phone' });
  await expect(page.getByText('“Phone” is paired.')).toBeVisible();
  await button(page, 'Revoke Phone').click();
  await button(page, 'Revoke').click();
  await expect(page.getByText('That pairing code no longer works.')).toBeVisible();
  await expect(shown).toHaveCount(0);
});

test('a new share link is no longer shown once it is revoked elsewhere', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted,
}) => {
  await scripted.ready({ name: 'one' });
  await openDashboard(page, roam);
  await button(page, 'Actions for one').click();
  await page.getByRole('menuitem', { name: 'Share' }).click();
  await button(page, 'Make the link').click();
  await expect(page.getByRole('list', { name: 'Active links' })).toBeVisible();
  await expect(button(page, 'Copy the link')).toBeVisible();
  const [{ id }] = await roam.api.get('/shares');
  await roam.api.delete(`/shares/${id}`);
  await expect(button(page, 'Copy the link')).toHaveCount(0);
});
