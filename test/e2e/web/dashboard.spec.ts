import { expect } from '../../support/fixtures.ts';
import { APP_URL, test } from '../../support/github.ts';
import { button, pageShows, typeLine } from '../../support/page.ts';
import {
  act,
  dispatched,
  input,
  items,
  notices,
  openDashboard,
  peek,
  press,
  row,
  selected,
} from '../../support/web-dashboard.ts';

test('the web dashboard takes an agent from dispatch through its question to merge and delete', async ({
  page,
  roam,
  project,
}) => {
  await roam.addRepo(project.main.path);
  await openDashboard(page, roam);
  await expect(page.getByText('No sessions yet')).toBeVisible();
  await expect(button(page, 'Repository: app')).toBeVisible();

  await typeLine(page, 'Add notes [permission]');
  const agent = await dispatched(page, roam, 'add-notes-permission');
  await expect(items(page)).toHaveText([/Needs input 1/, /May I\?.*app · roam\/add-notes.*Needs input.*alive/]);
  await press(page, 'Space');
  await expect(peek(page).getByRole('button', { name: /^\d / })).toHaveText([/always allow/, '2 Yes', '3 No']);
  await button(page, 'Approve').click();
  await agent.becomes({ summary: 'You chose: Yes' });

  await typeLine(page, '[run echo "a note" > notes.txt; sed -i.local 5d shared.txt]');
  await expect(items(page)).toHaveText([/Ready for review 1/, /\+1 −1/]);
  await press(page, act('m'));
  await button(page, 'Commit').click();
  await typeLine(page, 'Add the notes');
  await button(page, 'Merge').click();
  await button(page.getByRole('dialog'), 'Merge').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(button(page, 'Archive the session')).toBeVisible();
  expect(project.main.read('notes.txt')).toBe('a note\n');
  expect(project.main.git('log', '--format=%s')).toContain('Add the notes');

  await press(page, 'Escape');
  await expect(items(page)).toHaveText([/Completed 1/, /merged/]);
  await press(page, act('x'), act('x'));
  await expect(page.getByText('No sessions yet')).toBeVisible();
  expect(project.main.git('worktree', 'list')).not.toContain('add-notes');
});

test("the tab's title and icon count the sessions that need input, and a row is unseen until it is peeked at", {
  tag: '@nightly',
}, async ({ page, roam, scripted }) => {
  const agent = await scripted.dispatch({ prompt: '[permission]' });
  await agent.reaches('needs-input');
  await openDashboard(page, roam);
  const icon = page.locator('link[rel=icon]');
  await expect(selected(page).getByRole('img', { name: 'Unseen' })).toBeVisible();
  await expect(page).toHaveTitle('(1) Sessions · roam');
  expect(decodeURIComponent(await icon.getAttribute('href'))).toContain('>1</text>');

  await press(page, 'Space');
  await agent.becomes({ unseen: false });
  await agent.answer('approve');
  await expect(page).toHaveTitle('Sessions · roam');
  await expect(icon).toHaveAttribute('href', /logo/);
});

const names = (page) => items(page).getByRole('link');

/** Opens the dashboard on "lead" with its "member" and on "two", all in one group, and on "three", which needs input. */
async function openWithTeam(page, scripted) {
  const lead = await scripted.ready({ name: 'lead', group: 'red team' });
  await scripted.member(lead, { name: 'member' });
  await scripted.ready({ name: 'two', group: 'red team' });
  await (await scripted.dispatch({ name: 'three', prompt: '[question]' })).reaches('needs-input');
  await openDashboard(page, scripted.roam);
}

test('the input filters by state, group and agent, and completes a group', { tag: '@nightly' }, async ({
  page,
  scripted,
}) => {
  await openWithTeam(page, scripted);
  await page.keyboard.type('s:blocked');
  await expect(names(page)).toHaveText(['three']);
  await press(page, 'Escape');
  await page.keyboard.type('g:re');
  await press(page, 'Tab');
  await expect(input(page)).toHaveValue('g:"red team" ');
  await expect(names(page)).toHaveCount(3);
  await page.keyboard.type('a:nobody');
  await expect(page.getByText('No session matches')).toBeVisible();
});

test('the grouping, order, names, pins and folds are kept for the next visit', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted,
}) => {
  await openWithTeam(page, scripted);
  await press(page, act('g'), act('g'));
  await expect(items(page)).toContainText(['red team 3', 'two', 'lead', 'member', 'No group 1', 'three']);
  await press(page, 'Home', 'ArrowDown', 'ArrowDown', 'Shift+ArrowUp');
  await expect(names(page)).toHaveText(['lead', 'member', 'two', 'three']);
  await press(page, act('r'));
  await typeLine(page, 'chief');
  await expect(selected(page)).toContainText('chief');
  await expect(input(page)).toBeFocused();
  await press(page, 'ArrowDown', 'ArrowDown', act('p'));
  await expect(names(page)).toHaveText(['two', 'chief', 'member', 'three']);
  await press(page, 'End', 'ArrowLeft');
  await expect(selected(page)).toHaveText('No group 11 to answer');

  await roam.restart();
  await page.reload();
  await expect(names(page)).toHaveText(['two', 'chief', 'member']);
});

test('a draft that Escape has cleared can be brought back, and is kept for the next visit', {
  tag: '@nightly',
}, async ({ page, roam, scripted: _ }) => {
  await openDashboard(page, roam);
  await page.keyboard.type('a half-written task');
  await press(page, 'Escape', 'ControlOrMeta+z');
  await page.reload();
  await expect(input(page)).toHaveValue('a half-written task');
});

test("keys lead to a row's terminal by its number in the selected group, and back", { tag: '@nightly' }, async ({
  page,
  scripted,
}) => {
  await openWithTeam(page, scripted);
  await press(page, act('g'), act('g'));
  await expect(names(page)).toHaveText(['two', 'lead', 'member', 'three']);
  await press(page, 'Home', act('Shift+Digit2'));
  await expect(page).toHaveTitle('(1) lead · roam');
  await pageShows(page, /^>/);
  await press(page, 'Control+\\', 'Control+\\');
  await expect(input(page)).toBeFocused();
});

/** An agent named "proposal", whose pull request has the number 1. */
async function withPullRequest(project) {
  project.main.git('remote', 'set-url', 'origin', APP_URL);
  const agent = await project.run({ name: 'proposal', prompt: '[run echo new > new.txt]' });
  await agent.commit();
  await agent.pullRequest({ draft: true });
}

test('old rows fold, but failures and open pull requests stay', { tag: '@nightly' }, async ({
  page,
  roam,
  project,
  github: _,
}) => {
  await withPullRequest(project);
  await roam.start('broken', 'exit 1');
  for (let count = 1; count <= 8; count++) await roam.ended((await roam.start(`done-${count}`, 'true')).id);
  await openDashboard(page, roam);
  await expect(items(page)).toContainText([
    'proposal',
    'Failed 1',
    'broken',
    'Completed 8',
    'done-8',
    'done-4',
    '3 more',
  ]);
  await button(page, '3 more').click();
  await expect(row(page, 'done-1')).toBeVisible();
});

test("a pull request's number or link finds its session", { tag: '@nightly' }, async ({
  page,
  roam,
  project,
  github: _,
}) => {
  await withPullRequest(project);
  await roam.ended((await roam.start('other', 'true')).id);
  await openDashboard(page, roam);
  for (const text of ['#1', 'https://github.com/acme/app/pull/1/files']) {
    await press(page, 'End');
    await input(page).fill(text);
    await expect(items(page)).toHaveCount(2);
    await press(page, 'Enter');
    await expect(peek(page).getByRole('heading')).toHaveText('proposal');
    await press(page, 'Escape');
  }
});

test('the grid watches several terminals, and changes none', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted: _,
}) => {
  const sizes = async () => (await roam.sessions()).map(({ cols, rows }) => [cols, rows]);
  for (const name of ['left', 'right']) await roam.start(name, 'seq 100; cat');
  const before = await sizes();
  await openDashboard(page, roam);
  await page.getByRole('link', { name: 'Grid' }).click();
  const tiles = page.getByRole('list', { name: 'Terminals' }).getByRole('listitem');
  await expect(tiles).toHaveText([/^right.*100/, /^left.*100/]);
  await roam.session('left').keys('news', 'Enter');
  await expect(tiles.last().getByText('news').last()).toBeInViewport();
  expect((await roam.show('left')).attached).toMatchObject([{ readOnly: true }]);
  expect(await sizes()).toEqual(before);

  await page.getByLabel('Filter').fill('left');
  await roam.becomes('right', { clients: 0 });
  await tiles.click();
  await expect(page).toHaveTitle('left · roam');
});

async function runFromPalette(page, text: string, label: string) {
  await press(page, 'ControlOrMeta+k');
  await page.keyboard.type(text);
  await expect(page.locator('[role=menuitem][data-focused]')).toContainText(label);
  await press(page, 'Enter');
}

test('deleting a group from the palette keeps the sessions that have unsaved work', { tag: '@nightly' }, async ({
  page,
  roam,
  project,
}) => {
  const kept = await project.run({ name: 'kept' });
  kept.tree.write({ 'work.txt': 'hours of it' });
  await project.run({ name: 'spare' });
  await openDashboard(page, roam);
  await runFromPalette(page, 'by dir', 'Group by directory');
  await runFromPalette(page, 'delete all', 'Stop or delete all in “app”');
  await button(page, 'End them').click();
  await expect(notices(page)).toContainText(/Deleted 1 session\.Kept “kept”/);
  expect(kept.tree.read('work.txt')).toBe('hours of it');
});

test('the notice of a rescue stays when the user goes to another page', { tag: '@nightly' }, async ({
  page,
  roam,
  project,
}) => {
  (await project.stopped('kept')).tree.write({ 'work.txt': 'hours of it' });
  await openDashboard(page, roam);
  await press(page, 'End', act('x'), act('x'));
  await expect(page.getByRole('alertdialog')).toContainText('work.txt');
  await button(page, 'Rescue and remove').click();
  await expect(notices(page)).toContainText('refs/roam/rescue/kept');
  await runFromPalette(page, 'grid', 'Watch terminals');
  await expect(page.getByText('Nothing is running')).toBeVisible();
  await expect(notices(page)).toContainText('refs/roam/rescue/kept');
});

test('a toast stays above an open dialog, and dismissing it leaves the dialog open', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted: _,
}) => {
  await openDashboard(page, roam);
  await typeLine(page, 'ab');
  await expect(notices(page).getByRole('alert')).toBeVisible();
  await button(page, 'New session').click();
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.screenshot({ path: 'test-results/screens/toast-over-dialog.png' });
  await notices(page).getByRole('button', { name: 'Dismiss' }).click();
  await expect(notices(page).getByRole('alert')).toHaveCount(0);
  await expect(page.getByRole('dialog')).toBeVisible();
});
