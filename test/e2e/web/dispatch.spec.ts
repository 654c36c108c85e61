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

test('a picker adds a repository, and options are remembered for each', { tag: '@nightly' }, async ({
  page,
  roam,
  project,
  scripted,
}) => {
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

test('a task that is sent before the names have loaded has its options', { tag: '@nightly' }, async ({
  page,
  roam,
  project,
  scripted,
}) => {
  await roam.addRepo(project.main.path);
  await openDashboard(page, roam);
  await expect(button(page, 'Repository: app')).toBeVisible();
  await button(page, 'Options').click();
  await page.getByLabel('Model', { exact: true }).fill('large');
  await page.getByLabel('Terminal size').fill('90x20');
  await button(page, 'Save').click();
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

test('pasted and dropped files reach the agent, in a dispatch and in a reply', async ({ page, roam, scripted }) => {
  await openDashboard(page, roam);
  const files = page.getByRole('list', { name: 'Attached files' }).getByRole('listitem');
  await giveFile(input(page), 'paste', 'huge.bin', 26 * 2 ** 20);
  await expect(page.getByRole('alert')).toContainText('huge.bin is larger than 25 MiB');
  await giveFile(input(page), 'paste', '../my shot.png', 'picture');
  await giveFile(page.getByText('No sessions yet'), 'drop', 'log.txt', 'lines');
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
  await giveFile(replyBox(page), 'drop', 'more.txt', 'lost');
  await expect(files).toHaveText(['more.txtfailed']);
  await typeLine(page, 'And this');
  await expect(notices(page)).toContainText('Remove more.txt, or add it again');
  await button(page, 'Remove more.txt').click();
  await giveFile(replyBox(page), 'drop', 'more.txt', 'more');
  await expect(files).toHaveText(['more.txt']);
  await press(page, 'Enter');
  await expect.poll(() => contents(1)).toEqual(['more']);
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
