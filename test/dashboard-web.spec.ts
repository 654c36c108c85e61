import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { Agent } from './rig/agent.ts';
import { expect } from './rig/fixtures.ts';
import { APP_URL, test } from './rig/github.ts';
import { pageShows, pairPage, typeLine } from './rig/page.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const items = (page) => page.getByRole('list', { name: 'Sessions' }).getByRole('listitem');
const row = (page, name) => items(page).filter({ has: page.getByRole('link', { name, exact: true }) });
const selected = (page) => page.locator('.session-list [aria-current]');
const peek = (page) => page.getByRole('region', { name: 'Peek' });
const input = (page) => page.getByRole('textbox', { name: 'Task for a new agent' });
const replyBox = (page) => page.getByRole('textbox', { name: 'Reply' });
const notices = (page) => page.getByRole('region', { name: 'Notices' });

async function press(page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** The keys with Act in the docs. */
const act = (key: string) => `${process.platform === 'darwin' ? 'Control' : 'Alt'}+${key}`;

async function openDashboard(page, roam) {
  const url = await pairPage(page, roam);
  await expect(page.getByText('scripted · default model')).toBeVisible();
  await expect(page.getByText('Loading the sessions')).toHaveCount(0);
  return url;
}

async function dispatched(page, roam, name: string) {
  await expect(selected(page).getByRole('link', { name, exact: true })).toBeVisible();
  return new Agent(roam, (await roam.show(name)).id);
}

/** As a file from the desktop arrives. */
function hand(target, how: 'paste' | 'drop', name: string, content: string | number) {
  return target.evaluate(
    (element, [how, name, content]) => {
      const data = new DataTransfer();
      data.items.add(new File([typeof content === 'number' ? new Uint8Array(content) : content], name));
      const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
      element.dispatchEvent(how === 'paste' ? new ClipboardEvent(how, options) : new DragEvent(how, options));
    },
    [how, name, content],
  );
}

/** A profile whose agent has hooks, and a transcript in Claude Code's form. */
async function withTranscript(roam, scripted, records: [type: string, content: unknown][]) {
  // A prompt is in a transcript only after it was sent.
  const lines = records.map(([type, content]) => ({
    type,
    timestamp: new Date(Date.now() + 600_000),
    message: { content },
  }));
  const path = roam.write('transcript.jsonl', lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  scripted.configure('', scripted.profile('hooked', 'hooks = "own"', ['--hooks', '--transcript', path]));
}

const CONVERSATION: [string, unknown][] = [
  ['user', 'Look around'],
  ['assistant', [{ type: 'tool_use', id: 'one', name: 'Bash', input: { command: 'ls <dir>' } }]],
  ['user', [{ type: 'tool_result', tool_use_id: 'one', content: '<b>listing</b>', is_error: true }]],
  ['user', 'By hand'],
  [
    'assistant',
    '### Found\n\n- [x] **two** `files`\n\n<script>alert(1)</script>\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n' +
      '[good](https://example.com/a) [bad](javascript:alert(1)) ![secret](https://example.com/leak.png)',
  ],
];

test('takes an agent from dispatch through its question and review to merge and delete', async ({
  page,
  roam,
  project,
  scripted,
}) => {
  await roam.ok(['repo', 'add', project.main.path]);
  await openDashboard(page, roam);
  await expect(page.getByText('No sessions yet')).toBeVisible();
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
  writeFileSync(join((await agent.do('show')).cwd, 'notes.txt'), 'A title\n-- a note\n');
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

test('a peek answers by number, queues, interrupts, runs a shell line and sends a command', async ({
  page,
  roam,
  scripted,
}) => {
  const busy = await scripted.run('--name', 'busy', '[hold never]');
  const asking = await scripted.run('--name', 'asking', '[question]');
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
  const agent = await scripted.run('--size', '80x80', `[permission ${'rm -r first; '.repeat(200)}rm -r last]`);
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

test('filters, groups, folds, pins, reorders and renames, and keeps that for the next time', async ({
  page,
  roam,
  scripted,
}) => {
  const lead = await scripted.ready('--name', 'lead', '--group', 'red team');
  await roam.ok(['run', '--name', 'member', '--group', 'red team'], scripted.as(lead));
  await scripted.ready('--name', 'two', '--group', 'red team');
  await (await scripted.run('--name', 'three', '[question]')).reaches('needs-input');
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

  await roam.ok(['restart']);
  await page.reload();
  await expect(names).toHaveText(['two', 'chief', 'member']);
  await expect(input(page)).toHaveValue('a half-written task');
  await press(page, act('Shift+Digit2'));
  await expect(page).toHaveTitle('(1) chief · roam');
  await pageShows(page, /^>/);
  await press(page, 'Control+\\', 'Control+\\');
  await expect(input(page)).toBeFocused();
});

test('old rows fold, failures and open pull requests stay, and a number finds its session', async ({
  page,
  roam,
  project,
  github,
}) => {
  project.main.git('remote', 'set-url', 'origin', APP_URL);
  const agent = await project.run('--name', 'proposal', '[run echo new > new.txt]');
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

test('a picker adds a repository, and options are remembered for each', async ({ page, roam, project, scripted }) => {
  await openDashboard(page, roam);
  const choose = async (picker, item) => {
    await page.getByRole('button', { name: new RegExp(`^${picker}:`) }).click();
    await page.getByRole('menu').getByText(item, { exact: true }).click();
  };
  await choose('Repository', 'Add a repository…');
  await typeLine(page, '/nowhere');
  await expect(page.getByRole('alert')).toContainText('/nowhere');
  await page.getByLabel('URL or folder').fill(`file://${project.remote.path}`);
  await button(page, 'Add').click();
  await expect(button(page, 'Repository: app')).toBeVisible();

  await choose('Permission mode', 'Never ask');
  await button(page, 'Options').click();
  const fields = {
    Model: 'large',
    Group: 'docs',
    Folder: 'src',
    Name: 'chosen',
    Branch: 'topic',
  };
  for (const [label, value] of Object.entries({
    ...fields,
    "The agent's own arguments": '--say "two words"',
    'Terminal size': '90x20',
  }))
    await page.getByLabel(label, { exact: true }).fill(value);
  await page.getByLabel('Repeat every').fill('often');
  await button(page, 'Save').click();
  await expect(page.getByRole('alert')).toContainText('"often" is not a time');
  await page.getByLabel('Repeat every').fill('2h');
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await choose('Repository', 'No repository');
  await typeLine(page, '@app The first task');
  const first = await dispatched(page, roam, 'chosen');
  await first.becomes({ group: 'docs', cols: 90, cwd: expect.stringMatching(/src$/), worktree: { branch: 'topic' } });
  await expect(row(page, 'chosen')).toContainText(/1 run · in 2h/);
  expect(scripted.launches(first)[0].args.join('|')).toMatch(/(?=.*--yolo)(?=.*--model\|large)(?=.*--say\|two words)/);

  await page.reload();
  await expect(button(page, 'Permission mode: Default permissions')).toBeVisible();
  await input(page).fill('Second task @app ');
  await expect(button(page, 'Permission mode: Never ask')).toBeVisible();
  await input(page).press('ControlOrMeta+Enter');
  await expect(page).toHaveTitle('second-task · roam');
  expect(await roam.show('second-task')).toMatchObject({ repo: 'app', group: 'docs', schedule: null });
});

test('pasted and dropped files reach the agent, in a dispatch and in a reply', async ({ page, roam, scripted }) => {
  await openDashboard(page, roam);
  const files = page.getByRole('list', { name: 'Attached files' }).getByRole('listitem');
  await hand(input(page), 'paste', 'huge.bin', 26 * 2 ** 20);
  await expect(page.getByRole('alert')).toContainText('huge.bin is larger than 25 MiB');
  await hand(input(page), 'paste', '../my shot.png', 'picture');
  await hand(page.getByText('No sessions yet'), 'drop', 'log.txt', 'lines');
  await expect(files).toHaveText(['../my shot.png', 'log.txt']);
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage).match(/\\"id\\"/g)?.length)).toBe(2);
  await page.reload();
  await expect(input(page)).toBeFocused();
  await typeLine(page, 'Compare these');
  const agent = await dispatched(page, roam, 'compare-these');
  const contents = (index: number) =>
    scripted
      .prompts(agent)
      [index]?.match(/\/\S+/g)
      .map((path) => readFileSync(path, 'utf8'));
  await expect.poll(() => contents(0)).toEqual(['picture', 'lines']);
  await expect(files).toHaveCount(0);

  await press(page, 'Space');
  await page.route('**/uploads*', (route) => route.abort(), { times: 1 });
  await hand(replyBox(page), 'drop', 'more.txt', 'lost');
  await expect(files).toHaveText(['more.txtfailed']);
  await typeLine(page, 'And this');
  await expect(notices(page)).toContainText('Remove more.txt, or add it again');
  await button(page, 'Remove more.txt').click();
  await hand(replyBox(page), 'drop', 'more.txt', 'more');
  await expect(files).toHaveText(['more.txt']);
  await press(page, 'Enter');
  await expect.poll(() => contents(1)).toEqual(['more']);
});

test('the conversation has senders, safe Markdown and tool calls that open', async ({ page, roam, scripted }) => {
  const url = await pairPage(page, roam);
  await withTranscript(roam, scripted, CONVERSATION);
  const agent = await scripted.run('--agent', 'hooked', 'Look around');
  await agent.reaches('completed');
  const outside = [];
  page.on('request', (request) => request.url().startsWith(url) || outside.push(request.url()));
  await page.goto(`${url}/s/${agent.id}/conversation`);

  await expect(page.getByRole('article')).toHaveText([/^You.*Look around$/, /^Typed in the terminal.*By hand$/]);
  const reply = page.locator('.markdown');
  await expect(reply.locator('strong')).toHaveText('two');
  await expect(reply).toContainText('<script>alert(1)</script>');
  await expect(reply.getByRole('link')).toHaveText(['good', 'Image: secret']);
  await expect(reply.locator('img, script')).toHaveCount(0);
  await expect(page.getByText('<b>listing</b>')).toHaveCount(0);
  await page.locator('summary', { hasText: 'Bashls <dir>failed' }).click();
  await expect(page.getByText('<b>listing</b>')).toBeVisible();
  await typeLine(page, 'From the page');
  await expect.poll(() => scripted.prompts(agent).at(-1)).toBe('From the page');
  expect(outside).toEqual([]);
});

test('a reply that is too deep or too wide for Markdown is shown as it is', async ({ page, roam, scripted }) => {
  const table = `${'|a'.repeat(2000)}\n${'|-'.repeat(2000)}\n${'|\n'.repeat(5000)}`;
  const replies = ['>'.repeat(5000), '- '.repeat(5000), `${'*'.repeat(5000)}a${'*'.repeat(5000)}`, table];
  const url = await pairPage(page, roam);
  await withTranscript(
    roam,
    scripted,
    [...replies, '**Last**'].map((text) => ['assistant', text]),
  );
  const agent = await scripted.run('--agent', 'hooked', 'Look around');
  await agent.reaches('completed');
  await page.goto(`${url}/s/${agent.id}/conversation`);
  await expect(page.locator('.markdown strong')).toHaveText('Last');
  expect(await page.locator('.plain-text').allTextContents()).toEqual(replies.map((text) => text.trim()));
});

test('a prompt that is under way when the page closes is there again', async ({ page, roam, scripted: _ }) => {
  await openDashboard(page, roam);
  await page.route('**/api/v1/agents', () => {});
  await typeLine(page, 'Do not lose this');
  await expect(input(page)).toHaveValue('');
  await page.reload();
  await expect(input(page)).toHaveValue('Do not lose this');
});

test('attaching tells what happened meanwhile, and one key opens a shell in the worktree', async ({
  page,
  roam,
  project,
}) => {
  const agent = await project.run('--name', 'task', '[run touch made.txt; echo Made]');
  await agent.becomes({ readyForReview: true, unseen: true });
  await openDashboard(page, roam);
  await press(page, 'Enter');
  await expect(page.getByText('While you were away: 1 prompt, 1 reply; review: 1 file')).toBeVisible();
  await agent.becomes({ unseen: false });
  await pageShows(page, /^>/);
  await press(page, 'Control+Backquote');
  await expect(page).toHaveTitle(/shell/);
  await pageShows(page, /[$#]$/);
  await typeLine(page, 'ls');
  await pageShows(page, 'made.txt');
});

test('the grid watches several terminals, and changes none', async ({ page, roam, scripted: _ }) => {
  const sizes = async () => (await roam.json(['ls'])).map(({ cols, rows }) => [cols, rows]);
  for (const name of ['left', 'right']) await roam.start(name, 'seq 100; cat');
  const before = await sizes();
  await openDashboard(page, roam);
  await page.getByRole('link', { name: 'Grid' }).click();
  const tiles = page.getByRole('list', { name: 'Terminals' }).getByRole('listitem');
  await expect(tiles).toHaveText([/^right.*100/, /^left.*100/]);
  await roam.ok(['keys', 'left', 'news', 'Enter']);
  await expect(tiles.last().getByText('news').last()).toBeInViewport();
  expect((await roam.show('left')).attached).toMatchObject([{ readOnly: true }]);
  expect(await sizes()).toEqual(before);

  await page.getByLabel('Filter').fill('left');
  await roam.becomes('right', { clients: 0 });
  await tiles.click();
  await expect(page).toHaveTitle('left · roam');
});

test('the palette runs commands, and deleting a group keeps unsaved work', async ({ page, roam, project }) => {
  const kept = await project.run('--name', 'kept');
  kept.tree.write({ 'work.txt': 'hours of it' });
  await project.run('--name', 'spare');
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

test('says when the server is gone, and keeps a prompt that it could not send', async ({ page, roam, scripted: _ }) => {
  await openDashboard(page, roam);
  await roam.ok(['down']);
  await expect(page.getByRole('alert')).toContainText('Cut off from the server');
  await typeLine(page, 'Do not lose this');
  await expect(notices(page)).toContainText('roam up');
  await expect(input(page)).toHaveValue('Do not lose this');
  await roam.ok(['up']);
  await expect(page.getByRole('status', { name: 'Connected' })).toBeVisible();
  await press(page, 'Enter');
  await dispatched(page, roam, 'do-not-lose');
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`every ${colorScheme} dashboard screen passes axe, and HTML stays text`, async ({
    page,
    roam,
    project,
    scripted,
    github,
  }) => {
    const faults = [];
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.message));
    const check = async (visible) => {
      await expect(page.getByText(visible).first()).toBeVisible();
      expect
        .soft(
          (await new AxeBuilder({ page }).analyze()).violations.map(({ id, nodes }) => [
            id,
            nodes.map(({ html, failureSummary }) => html + failureSummary),
          ]),
          visible,
        )
        .toEqual([]);
      await expect(page.locator('img[src=x]')).toHaveCount(0);
    };
    await page.emulateMedia({ colorScheme });
    await withTranscript(roam, scripted, CONVERSATION);
    project.main.git('remote', 'set-url', 'origin', APP_URL);
    const url = await openDashboard(page, roam);
    await check('No sessions yet');

    const html = '<img src=x>';
    const worker = await project.run('--agent', 'hooked', '--name', html, '--group', html, 'Look around');
    worker.tree.commit({ 'src/index.js': `// ${html}\nconst start = go("now", 1);\n`, [`${html}.bin`]: '\0' });
    await worker.do('pr');
    expect(github.pulls).toHaveLength(1);
    await scripted.run('--name', 'broken', `[error ${html}]`);
    await (await scripted.run('--name', 'asking', `[permission ${html}]`)).reaches('needs-input');
    await page.setViewportSize({ width: 1440, height: 900 });
    await check(html);
    await row(page, 'asking').click();
    await typeLine(page, html);
    await check('queued');
    await press(page, 'Escape');
    await page.keyboard.type('@');
    await check('@hooked');
    await press(page, 'Backspace');
    for (const [open, visible] of [
      [() => press(page, 'ControlOrMeta+k'), 'Group by state'],
      [() => press(page, '?'), 'In the list'],
      [() => button(page, 'Options').click(), 'For the next task only'],
      [() => page.getByRole('button', { name: /^Repository/ }).click(), 'Add a repository…'],
    ] as const) {
      await open();
      await check(visible);
      await press(page, 'Escape');
      await expect(page.getByText(visible)).toHaveCount(0);
    }
    await page.goto(`${url}/s/${worker.id}/conversation`);
    await page.locator('summary').click();
    await check('<b>listing</b>');
    await page.getByRole('link', { name: /^Changes/ }).click();
    await page.getByRole('button', { name: 'Comment on line 1' }).click();
    await page.keyboard.type(html);
    await check('1 comment not sent yet');
    await page.goto(`${url}/grid`);
    await check('always allow');
    await page.setViewportSize({ width: 380, height: 700 });
    await page.goto(url);
    await check('asking');
    expect(faults).toEqual([]);
  });
}
