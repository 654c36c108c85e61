import { expect } from '../../support/fixtures.ts';
import { APP_URL, test } from '../../support/github.ts';
import { button, pageShows, typeLine } from '../../support/page.ts';
import { Checkout } from '../../support/project.ts';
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

test('the web dashboard takes an agent from dispatch through its question and review to merge and delete', async ({
  page,
  roam,
  project,
  scripted,
}) => {
  await roam.addRepo(project.main.path);
  await openDashboard(page, roam);
  await expect(page.getByText('No sessions yet')).toBeVisible();
  await expect(button(page, 'Repository: app')).toBeVisible();
  const icon = page.locator('link[rel=icon]');

  await typeLine(page, 'Add notes [permission]');
  const agent = await dispatched(page, roam, 'add-notes-permission');
  await expect(items(page)).toHaveText([/Needs input 1/, /May I\?.*app · roam\/add-notes.*Needs input.*alive/]);
  await expect(selected(page).getByRole('img', { name: 'Unseen' })).toBeVisible();
  await expect(page).toHaveTitle('(1) Sessions · roam');
  expect(decodeURIComponent(await icon.getAttribute('href'))).toContain('>1</text>');

  await press(page, 'Space');
  await expect(peek(page).getByRole('button', { name: /^\d / })).toHaveText([/always allow/, '2 Yes', '3 No']);
  await agent.becomes({ unseen: false });
  await button(page, 'Approve').click();
  await agent.becomes({ summary: 'You chose: Yes' });
  await expect(page).toHaveTitle('Sessions · roam');
  await expect(icon).toHaveAttribute('href', /logo/);

  await typeLine(page, '[run echo "-- a note" > notes.txt; sed -i.local 5d shared.txt]');
  await expect(items(page)).toHaveText([/Ready for review 1/, /\+1 −1/]);
  await press(page, act('m'));
  const [notes, shared] = ['notes.txt', 'shared.txt'].map((name) => page.getByRole('article', { name }));
  await shared.getByRole('button', { name: 'Comment on deleted line 5' }).click();
  await page.keyboard.type('Why?');
  await notes.getByRole('button', { name: 'Comment on line 1' }).click();
  await page.keyboard.type('Say more.');
  new Checkout(roam, (await agent.show()).cwd).write({ 'notes.txt': 'A title\n-- a note\n' });
  await page.reload();
  await expect(notes.getByRole('textbox', { name: 'notes.txt:2' })).toHaveValue('Say more.');
  await expect(shared.getByRole('table').getByRole('textbox')).toHaveValue('Why?');
  await button(page, 'Send to the agent').click();
  await expect
    .poll(() => scripted.prompts(agent).slice(2))
    .toEqual([
      'Address these review comments on your changes.\n\nnotes.txt:2\n> -- a note\nSay more.\n\n' +
        'shared.txt:5 (a deleted line)\n> line 5\nWhy?',
    ]);
  await expect(page.getByRole('textbox')).toHaveCount(0);
  await agent.reaches('completed');

  await button(page, 'Commit').click();
  await typeLine(page, 'Add the notes');
  await button(page, 'Merge').click();
  await button(page.getByRole('dialog'), 'Merge').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(button(page, 'Remove the session')).toBeVisible();
  expect(project.main.read('notes.txt')).toBe('A title\n-- a note\n');
  expect(project.main.git('log', '--format=%s')).toContain('Add the notes');

  await press(page, 'Escape');
  await expect(items(page)).toHaveText([/Completed 1/, /merged/]);
  await press(page, act('x'), act('x'));
  await expect(page.getByText('No sessions yet')).toBeVisible();
  expect(project.main.git('worktree', 'list')).not.toContain('add-notes');
});

test('a merge that conflicts offers to send that to the agent', { tag: '@nightly' }, async ({
  page,
  roam,
  project,
  scripted,
}) => {
  const agent = await project.run();
  agent.tree.commit({ 'shared.txt': 'Theirs\n' });
  project.main.commit({ 'shared.txt': 'Mine\n' });
  await page.goto(`${await openDashboard(page, roam)}/s/${agent.id}/changes`);
  const dialog = page.getByRole('dialog');
  await button(page, 'Merge').click();
  await button(dialog, 'Merge').click();
  await expect(dialog).toContainText(/conflicts with main.*shared.txt/s);
  await button(dialog, 'Ask to fix').click();
  await scripted.hears(agent, 'shared.txt');
});

test('a peek answers by number, queues, interrupts, runs a shell line and sends a command', {
  tag: '@nightly',
}, async ({ page, roam, scripted }) => {
  const busy = await scripted.dispatch({ name: 'busy', prompt: '[hold never]' });
  const asking = await scripted.dispatch({ name: 'asking', prompt: '[question]' });
  await Promise.all([busy.reaches('working'), asking.reaches('needs-input')]);
  await openDashboard(page, roam);
  await row(page, 'asking').click();
  await page.keyboard.type('2');
  await expect(peek(page)).toContainText('Enter picks “Pear”');
  await press(page, 'Enter');
  await asking.becomes({ summary: 'You chose: Pear' });
  await typeLine(page, '!echo in $PWD; exit 3');
  await expect(peek(page)).toContainText(`in ${roam.folder}Exit code 3`);
  await expect(items(page).getByRole('link')).toHaveCount(2);

  await press(page, act('n'));
  await expect(peek(page)).toContainText('Shall I go on');
  const receipts = page.getByRole('list', { name: 'Messages' }).getByRole('listitem');
  for (const text of ['Never mind', 'Later, please']) {
    await typeLine(page, text);
    await expect(receipts.last()).toContainText(`queued${text}`);
  }
  await button(receipts.filter({ hasText: 'Never mind' }), 'Cancel').click();
  await expect(receipts).toContainText(['cancelledNever mind']);
  await page.keyboard.type('At once');
  await press(page, 'ControlOrMeta+Enter');
  await expect.poll(() => scripted.prompts(busy)).toEqual(['[hold never]', 'At once', 'Later, please']);

  await typeLine(page, '[error It broke]');
  await expect(button(page, 'Tab Try again')).toBeVisible();
  await press(page, 'Tab', 'Enter');
  await expect(receipts.last()).toContainText('answeredTry again');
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
  await expect(notices(page)).toContainText('Read all of it first');
  expect(scripted.input(agent)).toMatch(/last\]\x1b\[201~\r$/);
  await page.locator('.reply-scroll').evaluate((area) => area.scrollTo(0, area.scrollHeight));
  await press(page, 'Enter');
  await agent.becomes({ summary: 'You chose: Yes' });
});

test('filters, groups, folds, pins, order and names are kept for the next visit', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted,
}) => {
  const lead = await scripted.ready({ name: 'lead', group: 'red team' });
  await roam.ok(['run', '--name', 'member', '--group', 'red team'], scripted.as(lead));
  await scripted.ready({ name: 'two', group: 'red team' });
  await (await scripted.dispatch({ name: 'three', prompt: '[question]' })).reaches('needs-input');
  await openDashboard(page, roam);
  const names = items(page).getByRole('link');

  await page.keyboard.type('s:blocked');
  await expect(names).toHaveText(['three']);
  await press(page, 'Escape');
  await page.keyboard.type('g:re');
  await press(page, 'Tab');
  await expect(input(page)).toHaveValue('g:"red team" ');
  await expect(names).toHaveCount(3);
  await page.keyboard.type('a:nobody');
  await expect(page.getByText('No session matches')).toBeVisible();
  await press(page, 'Escape', act('g'), act('g'));
  await expect(items(page)).toContainText(['red team 3', 'two', 'lead', 'member', 'No group 1', 'three']);

  await press(page, 'Home', 'ArrowDown', 'ArrowDown', 'Shift+ArrowUp');
  await expect(names).toHaveText(['lead', 'member', 'two', 'three']);
  await press(page, act('r'));
  await typeLine(page, 'chief');
  await expect(selected(page)).toContainText('chief');
  await expect(input(page)).toBeFocused();
  await press(page, 'ArrowDown', 'ArrowDown', act('p'));
  await expect(names).toHaveText(['two', 'chief', 'member', 'three']);
  await press(page, 'End', 'ArrowLeft');
  await expect(selected(page)).toHaveText('No group 11 to answer');
  await page.keyboard.type('a half-written task');
  await press(page, 'Escape', 'ControlOrMeta+z');

  await roam.restart();
  await page.reload();
  await expect(names).toHaveText(['two', 'chief', 'member']);
  await expect(input(page)).toHaveValue('a half-written task');
  await press(page, act('Shift+Digit2'));
  await expect(page).toHaveTitle('(1) chief · roam');
  await pageShows(page, /^>/);
  await press(page, 'Control+\\', 'Control+\\');
  await expect(input(page)).toBeFocused();
});

test('old rows fold, failures and open pull requests stay, and a number finds its session', {
  tag: '@nightly',
}, async ({ page, roam, project, github }) => {
  project.main.git('remote', 'set-url', 'origin', APP_URL);
  const agent = await project.run({ name: 'proposal', prompt: '[run echo new > new.txt]' });
  const url = await openDashboard(page, roam);
  await page.goto(`${url}/s/${agent.id}/changes`);
  await button(page, 'Commit').click();
  await press(page, 'Enter');
  await button(page, 'Open pull request').click();
  await page.getByLabel('Title').fill('Something new');
  await page.getByLabel('As a draft').check();
  await button(page.getByRole('dialog'), 'Open pull request').click();
  await expect(page.getByRole('link', { name: '#1: draft' })).toHaveAttribute(
    'href',
    'https://github.com/acme/app/pull/1',
  );
  expect(github.pulls).toMatchObject([{ title: 'Something new', isDraft: true }]);

  await roam.start('broken', 'exit 1');
  for (let count = 1; count <= 8; count++) await roam.ended((await roam.start(`done-${count}`, 'true')).id);
  await page.goto(url);
  await expect(items(page)).toContainText(['proposal', 'Completed 9', 'done-8', 'done-4', 'broken', '3 more']);
  await button(page, '3 more').click();
  await expect(row(page, 'done-1')).toBeVisible();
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

test('the palette runs commands, and deleting a group keeps unsaved work', { tag: '@nightly' }, async ({
  page,
  roam,
  project,
}) => {
  const kept = await project.run({ name: 'kept' });
  kept.tree.write({ 'work.txt': 'hours of it' });
  await project.run({ name: 'spare' });
  await openDashboard(page, roam);
  const command = async (text, label) => {
    await press(page, 'ControlOrMeta+k');
    await page.keyboard.type(text);
    await expect(page.locator('[role=menuitem][data-focused]')).toContainText(label);
    await press(page, 'Enter');
  };
  await command('by dir', 'Group by directory');
  await command('delete all', 'Stop or delete all in “app”');
  await button(page, 'End them').click();
  await expect(notices(page)).toContainText(/Deleted 1 session\.Kept “kept”/);
  expect(kept.tree.read('work.txt')).toBe('hours of it');

  await press(page, 'End', act('x'), act('x'));
  await expect(page.getByRole('alertdialog')).toContainText('work.txt');
  await button(page, 'Rescue and remove').click();
  await expect(notices(page)).toContainText('refs/roam/rescue/kept');
  await command('grid', 'Watch terminals');
  await expect(page.getByText('Nothing is running')).toBeVisible();
  await expect(notices(page), 'the way back to the work stays').toContainText('refs/roam/rescue/kept');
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
