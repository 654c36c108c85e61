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

const runningMarks = (page) => page.getByRole('img', { name: 'Has a process running' });
const sidebarOf = (page) => page.getByRole('complementary', { name: 'Processes' });

test('the list and the sidebar show which agents have processes', { tag: '@nightly' }, async ({
  roam,
  team: _,
  page,
}) => {
  await openDashboard(page, roam);
  await button(page, 'group').click();
  await expect(items(page)).toContainText(['checkout', 'checkout', 'web', 'Waiting for npm test']);
  await expect(runningMarks(page)).toHaveCount(2);
  await button(page, 'Processes').click();
  await expect(sidebarOf(page).getByRole('listitem')).toContainText([
    /npm test.*running.*api.*roam-test.*\ds/,
    /dev server:\d+service.*web/,
  ]);
  await expect(stream(page, 'stderr')).toHaveText('<b>bold</b> warning');
  await picture(page, 'processes');
});

test('beside a terminal, the sidebar follows output through a restart, and copies it', { tag: '@nightly' }, async ({
  roam,
  team: _,
  page,
}) => {
  await page.context().grantPermissions(['clipboard-read']);
  await openDashboard(page, roam);
  await button(page, 'Processes').click();
  await row(page, 'api').getByRole('link').click();
  await pageShows(page, '>');
  await roam.restart();
  roam.write('go', '');
  await expect(stream(page, 'stdout')).toContainText('later');
  await expect(button(page, 'Actions for api')).toBeInViewport();
  await picture(page, 'beside-a-terminal');
  await button(page, 'Copy stderr').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('<b>bold</b> warning\n');
});

test('a phone kills a process, and the desktop and the agent hear of it', { tag: '@nightly' }, async ({
  roam,
  scripted,
  team,
  page,
  phone,
}) => {
  await openDashboard(page, roam);
  await button(page, 'Processes').click();
  await pairPage(phone, roam);
  await look(phone, 'team');
  await choose(phone, 'Actions for api', 'Processes');
  await expect(stream(phone, 'stdout')).toContainText('ok 60');
  await look(phone, 'processes');
  await tap(phone, 'Kill npm test');
  await tap(phone, 'Kill');
  await expect(sidebarOf(page)).toContainText('killed, SIG');
  await scripted.hears(team.api, 'killed by the owner');
  await button(sidebarOf(page), 'Close').click();
  await expect(runningMarks(page)).toHaveCount(1);
});

async function openBoard(page, roam) {
  await pairPage(page, roam);
  await page.getByRole('link', { name: 'Tickets' }).click();
}

/** The coordinator gives "api" the ticket T1, and "api" reports it as done. */
async function reportTicket(scripted, { lead, api }) {
  const run = (agent, ...args) => scripted.roam.ok(['ticket', ...args], scripted.as(agent));
  await run(
    lead,
    'new',
    'Add the cart routes, with a test for each',
    'GET and POST /cart.\nNo migration.',
    '--assignee=api',
  );
  await run(api, 'report', 'T1', 'npm test: 60 passed\nsrc/cart.ts');
}

test('a person gives an agent a ticket from the board', { tag: '@nightly' }, async ({ roam, scripted, team, page }) => {
  await openBoard(page, roam);
  await button(page, 'New ticket').click();
  await page.getByRole('textbox', { name: 'Title' }).fill('Show the <total>');
  await page.getByRole('combobox', { name: 'Assignee' }).selectOption({ label: 'web' });
  await picture(page, 'new-ticket');
  await button(page, 'Give it to the agent').click();
  await scripted.hears(team.web, 'given to you by the owner');
  await expect(stream(page, 'Open')).toContainText('Show the <total>');
});

test('the board follows a ticket, and a person reopens it with a note', { tag: '@nightly' }, async ({
  roam,
  scripted,
  team,
  page,
}) => {
  await openBoard(page, roam);
  await reportTicket(scripted, team);
  await expect(stream(page, 'To verify')).toContainText('Add the cart routes');
  await picture(page, 'board');
  await page.getByRole('button', { name: /^T1/ }).click();
  await expect(page.getByRole('list', { name: 'History' })).toContainText('60 passed');
  await picture(page, 'ticket');
  await page.getByRole('textbox', { name: 'A note' }).fill('POST is missing');
  await button(page, 'Reopen').click();
  await scripted.hears(team.api, '| POST is missing');
});

test('a ticket that is verified on a phone closes on the desktop too', { tag: '@nightly' }, async ({
  roam,
  scripted,
  team,
  page,
  phone,
}) => {
  await reportTicket(scripted, team);
  await openBoard(page, roam);
  await openBoard(phone, roam);
  await expect(stream(phone, 'To verify')).toContainText('T1');
  await look(phone, 'board');
  await phone.getByRole('button', { name: /^T1/ }).tap();
  await look(phone, 'ticket');
  await tap(phone, 'Verify and close');
  await expect(stream(page, 'Closed')).toContainText('T1');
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
