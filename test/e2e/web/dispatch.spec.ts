import { readFileSync } from 'node:fs';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/github.ts';
import { button, holdUp, typeLine } from '../../support/page.ts';
import { dispatched, input, notices, openDashboard, press, replyBox, row } from '../../support/web-dashboard.ts';

/** Gives the page a file, as a drop or a paste from the desktop does. */
function giveFile(target, how: 'paste' | 'drop', name: string, content: string | number) {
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

async function choose(page, picker: string, item: string) {
  await page.getByRole('button', { name: new RegExp(`^${picker}:`) }).click();
  await page.getByRole('menu').getByText(item, { exact: true }).click();
}

async function saveOptions(page, fields: Record<string, string>) {
  await button(page, 'Options').click();
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
  await button(page, 'Save').click();
}

async function openWithRepo(page, project) {
  await project.roam.addRepo(project.main.path);
  await openDashboard(page, project.roam);
  await expect(button(page, 'Repository: app')).toBeVisible();
}

test('the picker adds a repository, and explains a mistake', { tag: '@nightly' }, async ({ page, roam, project }) => {
  await openDashboard(page, roam);
  await choose(page, 'Repository', 'Add a repository…');
  await typeLine(page, '/nowhere');
  await expect(page.getByRole('alert')).toContainText('/nowhere');
  await page.getByLabel('URL or folder').fill(`file://${project.remote.path}`);
  await button(page, 'Add').click();
  await expect(button(page, 'Repository: app')).toBeVisible();
});

test('each option reaches the dispatch, once a mistake in them is mended', { tag: '@nightly' }, async ({
  page,
  roam,
  project,
  scripted,
}) => {
  await openWithRepo(page, project);
  await choose(page, 'Permission mode', 'Never ask');
  await saveOptions(page, {
    Model: 'large',
    Group: 'docs',
    Folder: 'src',
    Name: 'chosen',
    Branch: 'topic',
    "The agent's own arguments": '--say "two words"',
    'Terminal size': '90x20',
    'Repeat every': 'often',
  });
  await expect(page.getByRole('alert')).toContainText('"often" is not a time');
  await page.getByLabel('Repeat every').fill('2h');
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await input(page).fill('The first task');
  await input(page).press('Enter');
  const agent = await dispatched(page, roam, 'chosen');
  await agent.becomes({ group: 'docs', cols: 90, cwd: expect.stringMatching(/src$/), worktree: { branch: 'topic' } });
  await expect(row(page, 'chosen')).toContainText(/1 run · in 2h/);
  await expect
    .poll(() => scripted.launches(agent)[0]?.args.join('|'))
    .toMatch(/(?=.*--yolo)(?=.*--model\|large)(?=.*--say\|two words)/);
});

test('each repository remembers its options, except those for one task', { tag: '@nightly' }, async ({
  page,
  roam,
  project,
}) => {
  await openWithRepo(page, project);
  await choose(page, 'Permission mode', 'Never ask');
  await saveOptions(page, { Group: 'docs', Name: 'chosen', 'Repeat every': '2h' });
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await choose(page, 'Repository', 'No repository');
  await typeLine(page, '@app The first task');
  await (await dispatched(page, roam, 'chosen')).becomes({ repo: 'app', group: 'docs' });

  await page.reload();
  await expect(button(page, 'Permission mode: Default permissions')).toBeVisible();
  await input(page).fill('Second task @app ');
  await expect(button(page, 'Permission mode: Never ask')).toBeVisible();
  await input(page).press('ControlOrMeta+Enter');
  await expect(page).toHaveTitle('second-task · roam');
  expect(await roam.show('second-task')).toMatchObject({ repo: 'app', group: 'docs', schedule: null });
});

test('a task that is sent before the names have loaded has its options', { tag: '@nightly' }, async ({
  page,
  roam,
  project,
  scripted,
}) => {
  await openWithRepo(page, project);
  await saveOptions(page, { Model: 'large', 'Terminal size': '90x20' });
  await expect(button(page, 'Options 2')).toBeVisible();

  const release = await holdUp(page, /\/(profiles|repos)$/);
  await page.reload();
  await input(page).fill('@scripted @app Quick task');
  await input(page).press('Enter');
  await expect(input(page)).toHaveValue('');
  release();
  const agent = await dispatched(page, roam, 'quick-task');
  expect(await agent.reaches('completed')).toMatchObject({ repo: 'app', cols: 90, rows: 20 });
  expect(scripted.launches(agent)[0].args.join(' ')).toContain('--model large');
});

test("a skill that is sent before the skills have loaded has its agent's form", { tag: '@nightly' }, async ({
  page,
  roam,
  scripted,
}) => {
  scripted.configure('', scripted.profile('other', 'skill_files = ["skills/*.md"]\nskill_prefix = "$"'));
  roam.write('skills/tidy.md', 'Tidy up.');
  const agent = await scripted.ready({ agent: 'other' });
  await openDashboard(page, roam);
  await press(page, 'Space');
  const release = await holdUp(page, /\/offers\?/);
  await replyBox(page).fill('/tidy the docs');
  await replyBox(page).press('Enter');
  await expect(replyBox(page)).toHaveValue('');
  release();
  expect(await scripted.hears(agent, 'the docs')).toBe('$tidy the docs');
});

const attached = (page) => page.getByRole('list', { name: 'Attached files' }).getByRole('listitem');

/** The contents of the files that the agent's first prompt names. */
const filesGivenTo = (scripted, agent) =>
  expect.poll(() =>
    scripted
      .prompts(agent)[0]
      ?.match(/\/\S+/g)
      .map((path) => readFileSync(path, 'utf8')),
  );

test('pasted and dropped files outlast a reload, and go with the dispatch', async ({ page, roam, scripted }) => {
  await openDashboard(page, roam);
  await giveFile(input(page), 'paste', '../my shot.png', 'picture');
  await giveFile(page.getByText('No sessions yet'), 'drop', 'log.txt', 'lines');
  await expect(attached(page)).toHaveText(['../my shot.png', 'log.txt']);
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage).match(/\\"id\\"/g)?.length)).toBe(2);
  await page.reload();
  await expect(input(page)).toBeFocused();
  await typeLine(page, 'Compare these');
  await filesGivenTo(scripted, await dispatched(page, roam, 'compare-these')).toEqual(['picture', 'lines']);
  await expect(attached(page)).toHaveCount(0);
});

test('a file that is too large is refused at once', { tag: '@nightly' }, async ({ page, roam, scripted: _ }) => {
  await openDashboard(page, roam);
  await giveFile(input(page), 'paste', 'huge.bin', 26 * 2 ** 20);
  await expect(page.getByRole('alert')).toContainText('huge.bin is larger than 25 MiB');
  await expect(attached(page)).toHaveCount(0);
});

test('a reply is not sent without a file whose upload has failed', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted,
}) => {
  const agent = await scripted.ready();
  await openDashboard(page, roam);
  await press(page, 'Space');
  await page.route('**/uploads*', (route) => route.abort(), { times: 1 });
  await giveFile(replyBox(page), 'drop', 'more.txt', 'lost');
  await expect(attached(page)).toHaveText(['more.txtfailed']);
  await typeLine(page, 'And this');
  await expect(notices(page)).toContainText('Remove more.txt, or add it again');

  await button(page, 'Remove more.txt').click();
  await giveFile(replyBox(page), 'drop', 'more.txt', 'more');
  await expect(attached(page)).toHaveText(['more.txt']);
  await press(page, 'Enter');
  await filesGivenTo(scripted, agent).toEqual(['more']);
});

test('a prompt that is under way when the page closes is sent by the next page', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted: _,
}) => {
  await openDashboard(page, roam);
  const isHeld = new Promise((resolve) => page.route('**/api/v1/agents', resolve, { times: 1 }));
  await typeLine(page, 'Do not lose this');
  await isHeld;
  await expect(input(page)).toHaveValue('');
  await page.reload();
  await dispatched(page, roam, 'do-not-lose');
  await expect(input(page)).toHaveValue('');
});

test('the page says when the server is gone, and sends a prompt by itself once it is back', {
  tag: '@nightly',
}, async ({ page, roam, scripted: _ }) => {
  await openDashboard(page, roam);
  await roam.down();
  await expect(page.getByRole('alert')).toContainText('Cut off from the server');
  await typeLine(page, 'Do not lose this');
  await expect(page.getByRole('list', { name: 'Sent from this device' })).toContainText('not sent yet');
  await roam.up();
  await expect(page.getByRole('status', { name: 'Connected' })).toBeVisible();
  await dispatched(page, roam, 'do-not-lose');
});

test('the picker offers every built-in agent', { tag: '@nightly' }, async ({ page, roam, scripted }) => {
  scripted.configure();
  await openDashboard(page, roam);
  await page.getByRole('button', { name: /^Agent:/ }).click();
  await expect(page.getByRole('menuitemradio')).toContainText([
    'claude',
    'codex',
    'copilot',
    'gemini',
    'opencode',
    'pi',
  ]);
});

test('a model belongs to the agent that the form showed when it was chosen', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted,
}) => {
  scripted.configure('', scripted.profile('other'));
  await openDashboard(page, roam);
  const run = async (text: string, name: string) => {
    await input(page).fill(text);
    await input(page).press('Enter');
    const agent = await dispatched(page, roam, name);
    await expect.poll(() => scripted.launches(agent)).toHaveLength(1);
    return scripted.launches(agent)[0].args.join(' ');
  };
  await input(page).fill('@other First task');
  await saveOptions(page, { Model: 'large' });
  await expect(page.locator('.message-hint')).toHaveText('other (large) in the home folder');
  expect(await run('@other First task', 'first-task')).toContain('--model large');

  await expect(button(page, 'Options')).toBeVisible();
  expect(await run('Second task', 'second-task')).not.toContain('--model');
  await choose(page, 'Agent', 'other');
  await expect(button(page, 'Options 1')).toBeVisible();
  expect(await run('Third task', 'third-task')).toContain('--model large');
});

test('a picker overrides what the text named', { tag: '@nightly' }, async ({ page, roam, project, scripted }) => {
  scripted.configure('', scripted.profile('other'));
  await openWithRepo(page, project);
  await input(page).fill('@other @app The task');
  await choose(page, 'Agent', 'scripted');
  await choose(page, 'Repository', 'No repository');
  await expect(input(page)).toHaveValue('@scripted The task');
  await button(page, 'Dispatch').click();
  expect(await (await dispatched(page, roam, 'task')).show()).toMatchObject({ agent: 'scripted', repo: null });
});

test('a reload during a dispatch keeps its file and its name', { tag: '@nightly' }, async ({
  page,
  roam,
  scripted,
}) => {
  await openDashboard(page, roam);
  await saveOptions(page, { Name: 'chosen' });
  await giveFile(input(page), 'paste', 'log.txt', 'lines');
  await expect.poll(() => page.evaluate(() => JSON.stringify(localStorage))).toContain('\\"id\\"');
  const isHeld = new Promise((resolve) => page.route('**/api/v1/agents', resolve, { times: 1 }));
  await input(page).fill('Read this');
  await input(page).press('Enter');
  await isHeld;
  await page.reload();
  await filesGivenTo(scripted, await dispatched(page, roam, 'chosen')).toEqual(['lines']);
});
