// Processes, tickets and go-ahead questions, on a desktop and on a phone.

import { expect } from '../../support/fixtures.ts';
import { look } from '../../support/looks.ts';
import { button, pageShows, pairPage } from '../../support/page.ts';
import { choose, phone, tap } from '../../support/phone.ts';
import { test as base } from '../../support/scripted.ts';
import { team } from '../../support/team.ts';
import { items, openDashboard, row } from '../../support/web-dashboard.ts';

const test = base.extend({
  phone,
  team,
});

const picture = (page, name) => page.screenshot({ path: `test-results/teams/${name}.png` });
const stream = (page, name) => page.getByRole('region', { name, exact: true });

test('the sidebar follows stdout and stderr, copies them, and kills a process', { tag: '@nightly' }, async ({
  roam,
  scripted,
  team,
  page,
  phone,
}) => {
  await page.context().grantPermissions(['clipboard-read']);
  await openDashboard(page, roam);
  await button(page, 'group').click();
  await expect(items(page)).toContainText(['checkout', 'checkout', 'web', 'Waiting for npm test']);
  await expect(page.getByRole('img', { name: 'Has a process running' })).toHaveCount(2);
  await button(page, 'Processes').click();
  const sidebar = page.getByRole('complementary', { name: 'Processes' });
  await expect(sidebar.getByRole('listitem')).toContainText([
    /npm test.*running.*api.*roam-test.*\ds/,
    /dev server:\d+service.*web/,
  ]);
  await expect(stream(page, 'stderr')).toHaveText('<b>bold</b> warning');
  await picture(page, 'processes');

  await row(page, 'api').getByRole('link').click();
  await pageShows(page, '>');
  await roam.restart();
  roam.write('go', '');
  await expect(stream(page, 'stdout')).toContainText('later');
  await expect(button(page, 'Actions for api')).toBeInViewport();
  await picture(page, 'beside-a-terminal');
  await button(page, 'Copy stderr').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('<b>bold</b> warning\n');

  await pairPage(phone, roam);
  await look(phone, 'team');
  await choose(phone, 'Actions for api', 'Processes');
  await expect(stream(phone, 'stdout')).toContainText('later');
  await look(phone, 'processes');
  await tap(phone, 'Kill npm test');
  await tap(phone, 'Kill');
  await expect(sidebar).toContainText('killed, SIG');
  await scripted.hears(team.api, 'killed by the owner');
  await sidebar.getByRole('button', { name: 'Close' }).click();
  await expect(page.getByRole('img', { name: 'Has a process running' })).toHaveCount(1);
});

test('the board follows tickets, and a person makes, reopens and verifies them', { tag: '@nightly' }, async ({
  roam,
  scripted,
  team,
  page,
  phone,
}) => {
  const does = (agent, ...args) => roam.ok(['ticket', ...args], scripted.as(agent));
  await openDashboard(page, roam);
  await page.getByRole('link', { name: 'Tickets' }).click();
  await button(page, 'New ticket').click();
  await page.getByRole('textbox', { name: 'Title' }).fill('Show the <total>');
  await page.getByRole('combobox', { name: 'Assignee' }).selectOption({ label: 'web' });
  await picture(page, 'new-ticket');
  await button(page, 'Give it to the agent').click();
  await scripted.hears(team.web, 'given to you by the owner');
  await does(
    team.lead,
    'new',
    'Add the cart routes, with a test for each',
    'GET and POST /cart.\nNo migration.',
    '--assignee',
    'api',
  );
  await does(team.api, 'report', 'T2', 'npm test: 60 passed\nsrc/cart.ts');
  await expect(stream(page, 'Open')).toContainText('Show the <total>');
  await expect(stream(page, 'To verify')).toContainText('Add the cart routes');
  await picture(page, 'board');

  await page.getByRole('button', { name: /^T2/ }).click();
  await expect(page.getByRole('list', { name: 'History' })).toContainText('60 passed');
  await picture(page, 'ticket');
  await page.getByRole('textbox', { name: 'A note' }).fill('POST is missing');
  await button(page, 'Reopen').click();
  await scripted.hears(team.api, '| POST is missing');
  await does(team.api, 'report', 'T2', 'Now it is there');
  await button(page, 'Close').click();

  await pairPage(phone, roam);
  await phone.getByRole('link', { name: 'Tickets' }).tap();
  await expect(stream(phone, 'To verify')).toContainText('T2');
  await look(phone, 'board');
  await phone.getByRole('button', { name: /^T2/ }).tap();
  await look(phone, 'ticket');
  await tap(phone, 'Verify and close');
  await expect(stream(page, 'Closed')).toContainText('T2');
});

test('a go-ahead question is answered over the terminal, or on a phone', { tag: '@nightly' }, async ({
  roam,
  scripted,
  page,
  phone,
}) => {
  const agent = await scripted.ready({ name: 'release' });
  for (const text of ['Deploy 1.4 to production?\nAll 60 tests pass on staging.', 'Drop the old table?'])
    await roam.ok(['ask', text], scripted.as(agent));
  await page.goto(`${await pairPage(page, roam)}/s/release`);
  await expect(stream(page, 'Asks for a go-ahead')).toContainText('Deploy 1.4');
  await picture(page, 'ask');
  await button(page, 'Approve').click();
  await scripted.hears(agent, /APPROVED.*Deploy/s);

  await pairPage(phone, roam);
  await row(phone, 'release').tap();
  await expect(stream(phone, 'Asks for a go-ahead')).toContainText('Drop the old table?');
  await look(phone, 'ask');
  await tap(phone, 'Deny');
  await scripted.hears(agent, /DENIED.*Drop/s);
});
