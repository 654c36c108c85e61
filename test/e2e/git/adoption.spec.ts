// Conversations that began outside roam: the list of them, and their adoption from each client.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { expectNoLeak } from '../../support/guest-reach.ts';
import { button, pairPage } from '../../support/page.ts';
import { choose, expectThumbFit, phone, tap } from '../../support/phone.ts';
import { test as base, Checkout } from '../../support/project.ts';
import { imitateClaude, keepOpen, saveConversation } from '../../support/saved-conversations.ts';
import { KEYS, openDashboard as openTerminalDashboard } from '../../support/terminal-dashboard.ts';
import { notices, openDashboard } from '../../support/web-dashboard.ts';

const test = base.extend({
  phone,
  /** Two conversations. The older one has left a new file in the project. */
  async saved({ roam, project, scripted }, use) {
    imitateClaude(scripted);
    project.main.write({ 'begun.txt': 'Half done\n' });
    const login = saveConversation(roam, project.main.path, 'Mend the login form', { minutesAgo: 90 });
    const notes = saveConversation(roam, roam.folder, 'Sort my <b>notes</b>', { minutesAgo: 5 });
    await use({ login, notes });
  },
});

const search = (roam, body = {}) => roam.api.post('/conversations/search', body);
const titles = async (roam, body?) => (await search(roam, body)).conversations.map(({ title }) => title);

async function expectAdoptedIntoWorktree(roam, saved) {
  await expect.poll(() => roam.sessions()).toMatchObject([{ conversation: saved.login, name: 'mend-login-form' }]);
  const [{ cwd }] = await roam.sessions();
  expect(cwd).toContain(join(roam.home, 'worktrees'));
  expect(readFileSync(join(cwd, 'begun.txt'), 'utf8')).toBe('Half done\n');
}

const nightly = { tag: '@nightly' };

test('the list is newest first, without what a session has or what has lost its folder', async ({
  roam,
  project,
  saved,
}) => {
  saveConversation(roam, join(roam.folder, 'deleted'), 'In a folder that is gone');
  roam.write('.claude/projects/-a-project/damaged.jsonl', '{"type":"us');
  expect((await search(roam)).conversations).toMatchObject([
    { id: saved.notes, agent: 'claude', cwd: roam.folder, inRepository: false },
    { id: saved.login, title: 'Mend the login form', cwd: project.main.path, inRepository: true },
  ]);
  await roam.dispatch({ agent: 'claude', resume: saved.notes });
  expect(await titles(roam)).toEqual(['Mend the login form']);
});

test("the list follows the caller's and the profile's environment", nightly, async ({ roam, scripted }) => {
  for (const folder of ['.claude', 'callers', 'profiles']) saveConversation(roam, roam.folder, folder, { folder });
  const env = { ...roam.env, CLAUDE_CONFIG_DIR: join(roam.folder, 'callers') };
  expect(await titles(roam, { env })).toEqual(['callers']);
  imitateClaude(scripted, `env = { CLAUDE_CONFIG_DIR = "${join(roam.folder, 'profiles')}" }`);
  expect(await titles(roam, { env })).toEqual(['profiles']);
});

test('a large store gives its latest conversations, each with a short and plain title', nightly, async ({ roam }) => {
  // Older conversations are not offered under another profile, which may have looser permissions.
  roam.write('state/config.toml', '[agents.unasked]\nextends = "claude"\n');
  for (let age = 1; age <= 60; age++) saveConversation(roam, roam.folder, `Task ${age}`, { minutesAgo: age });
  saveConversation(roam, roam.folder, `Red \x1b[31m\n\u202e ${'long '.repeat(30_000)}`);
  const [first, ...others] = await titles(roam);
  expect(first).toMatch(/^Red <U\+001B>\[31m <U\+202E> [long ]{100,200}$/);
  expect([others.length, others.at(-1)]).toEqual([49, 'Task 49']);
});

test('a database that cannot be read costs a warning, and not the list', nightly, async ({ roam, saved: _ }) => {
  roam.write('.local/share/opencode/opencode.db', 'This is not a database. '.repeat(100));
  const { conversations, warnings } = await search(roam);
  expect([conversations.length, warnings]).toEqual([2, [expect.stringContaining('opencode.db')]]);
});

test('the changes are copied, the checkout keeps them, and the work can be merged', async ({
  roam,
  project,
  saved,
}) => {
  const { main } = project;
  main.commit({ 'edited.txt': 'Old\n', 'deleted.txt': 'Old\n', '.gitignore': 'ignored.txt\n' });
  main.write({ 'edited.txt': 'New\n', 'ignored.txt': 'Secret\n', 'staged.bin': Buffer.from([0, 255]), 'new.txt': '' });
  main.sh('rm deleted.txt; git add staged.bin');
  Checkout.init(roam, `${main.path.slice(roam.folder.length)}/nested`).write({ 'file.txt': '' });
  const before = main.git('status', '--porcelain');

  const agent = await roam.runAgent([
    '--agent',
    'claude',
    '--resume',
    saved.login,
    '--copy-changes',
    '--cwd',
    main.path,
  ]);
  const { cwd, warnings } = await agent.reaches('idle');
  expect(warnings.join('\n')).toMatch(/4 paths were copied.*nested\/ was not copied/s);
  expect(main.git('status', '--porcelain')).toBe(before);
  expect(existsSync(join(cwd, 'ignored.txt'))).toBe(false);
  expect(await roam.ok(['diff', agent.id])).toMatch(/deleted\.txt.*\+New.*new\.txt.*staged\.bin/s);

  await roam.ok(['commit', agent.id]);
  main.git('stash', '--include-untracked');
  await roam.ok(['merge', agent.id, '--local']);
  expect(main.git('show', 'HEAD:edited.txt')).toBe('New');
});

test("a guest does not learn the conversation's first prompt from the session's name", async ({
  roam,
  project,
  scripted,
}) => {
  imitateClaude(scripted);
  const resume = saveConversation(roam, project.main.path, 'Remember quince42');
  const agent = await roam.dispatch({ agent: 'claude', resume, cwd: project.main.path, copyChanges: true });
  expect(await agent.reaches('idle')).toMatchObject({ name: 'remember-quince42' });
  await expectNoLeak(await roam.guest(agent.id, 'Sam'), 'quince42');
});

test('changes are not copied onto another commit', nightly, async ({ roam, project, saved }) => {
  const { main } = project;
  main.git('branch', 'older');
  main.commit({ 'later.txt': '' });
  const adopt = ['run', '--agent', 'claude', '--resume', saved.login, '--copy-changes', '--cwd', main.path];
  expect(await roam.refused([...adopt, '--branch', 'older'])).toContain('starts from another commit');
  expect(await roam.refused([...adopt, '--base', 'older'])).toContain('Leave out --repo, --base');
  expect([await roam.sessions(), main.git('worktree', 'list').split('\n').length]).toEqual([[], 1]);
});

test('on a terminal, `run --resume` asks which conversation, and where', async ({ roam, saved }) => {
  const terminal = roam.inTerminal(['run', '--resume'], { cols: 120 });
  await terminal.shows(/2 +Mend the login form +claude +1h ago.*Adopt which/s);
  terminal.type('3\r');
  await terminal.shows(/from 1 to 2.*Adopt which/s);
  terminal.type('2\r');
  await terminal.shows('new worktree');
  terminal.type('y\r');
  await expectAdoptedIntoWorktree(roam, saved);
});

test("Enter at that question adopts this folder's latest", nightly, async ({ roam, project, saved }) => {
  const terminal = roam.inTerminal(['run', '--resume', '--copy-changes', '--cwd', project.main.path]);
  await terminal.shows("Enter for this folder's latest");
  terminal.type('\r');
  await expectAdoptedIntoWorktree(roam, saved);
});

test('Ctrl+C at that question adopts nothing', nightly, async ({ roam, saved: _ }) => {
  const terminal = roam.inTerminal(['run', '--resume']);
  await terminal.shows('Adopt which');
  terminal.type('\x03');
  await terminal.shows('Nothing was adopted');
  expect(await roam.sessions()).toEqual([]);
});

test("in a script, `run --resume` means the folder's latest", nightly, async ({ roam, scripted, saved: _ }) => {
  const agent = await roam.runAgent(['--agent', 'claude', '--resume']);
  await expect.poll(() => scripted.launches(agent)[0]?.args).toContain('--continue');
});

test('the terminal dashboard adopts a conversation', nightly, async ({ roam, saved }) => {
  const terminal = await openTerminalDashboard(roam);
  terminal.type('\x1ba');
  await terminal.shows(/❯ Sort my <b>notes<\/b> +claude +5m ago/);
  terminal.type(`${KEYS.down}\t`);
  await terminal.shows('Enter adopts it into a new worktree');
  terminal.type('\r');
  await terminal.shows('Adopted “mend-login-form”');
  await expectAdoptedIntoWorktree(roam, saved);
});

test('the web app adopts a conversation', nightly, async ({ roam, page, saved }) => {
  await openDashboard(page, roam);
  await button(page, 'Agent: scripted').click();
  await page.getByRole('menuitem', { name: 'Adopt a conversation' }).click();
  await expect(page.getByRole('radio', { name: 'Sort my <b>notes</b>' })).toBeChecked();
  await page.getByLabel('Filter', { exact: true }).fill('LOGIN');
  await page.getByLabel('In a new worktree').check();
  await button(page, 'Adopt').click();
  await expect(notices(page)).toContainText('Adopted “mend-login-form”');
  await expectAdoptedIntoWorktree(roam, saved);
});

test('a phone adopts a conversation by touch', nightly, async ({ roam, phone, saved }) => {
  await pairPage(phone, roam);
  await choose(phone, 'Agent:', 'Adopt a conversation…');
  await phone.getByText('Mend the login form').tap();
  await phone.getByText('In a new worktree').tap();
  await expectThumbFit(phone, 'the conversations');
  await tap(phone, 'Adopt');
  await expectAdoptedIntoWorktree(roam, saved);
});

test.describe('a conversation that is open in another terminal', () => {
  test('is refused before a worktree is made, until it is closed', async ({ roam, project, saved }) => {
    const close = keepOpen(roam, saved.login);
    const adopt = ['run', '--agent', 'claude', '--cwd', project.main.path, '--resume'];
    const cause = `That conversation is open in another terminal (process ${process.pid}).`;
    expect(await roam.refused([...adopt, saved.login, '--copy-changes'])).toContain(cause);
    // The folder's latest conversation is found even if it is too old for the list.
    for (let count = 0; count < 50; count++) saveConversation(roam, roam.folder, 'Something newer');
    expect(await roam.refused(adopt)).toContain(cause);
    expect([await roam.sessions(), project.main.git('worktree', 'list').split('\n').length]).toEqual([[], 1]);
    close();
    await roam.ok([...adopt, saved.login, '--copy-changes']);
    await expectAdoptedIntoWorktree(roam, saved);
  });

  test('is adopted with --force', nightly, async ({ roam, saved }) => {
    keepOpen(roam, saved.notes);
    const agent = await roam.runAgent(['--agent', 'claude', '--resume', saved.notes, '--force']);
    expect(await agent.reaches('idle')).toMatchObject({ conversation: saved.notes });
  });

  test('makes `run --resume` wait until the user has quit it', nightly, async ({ roam, saved }) => {
    const close = keepOpen(roam, saved.login);
    const terminal = roam.inTerminal(['run', '--resume', '--copy-changes'], { cols: 120 });
    await terminal.shows(/2 +Mend the login form +claude +open now.*Adopt which/s);
    terminal.type('2\r');
    await terminal.shows('It is open elsewhere.');
    terminal.type('\r');
    await terminal.shows('It is still open.');
    close();
    terminal.type('\r');
    await expectAdoptedIntoWorktree(roam, saved);
  });

  test('is adopted anyway from `run --resume`', nightly, async ({ roam, saved }) => {
    keepOpen(roam, saved.login);
    const terminal = roam.inTerminal(['run', '--resume', '--copy-changes']);
    await terminal.shows('Adopt which');
    terminal.type('2\r');
    await terminal.shows('a to adopt it anyway');
    terminal.type('a\r');
    await expectAdoptedIntoWorktree(roam, saved);
  });

  test('is adopted anyway in the terminal dashboard', nightly, async ({ roam, saved }) => {
    keepOpen(roam, saved.login);
    const terminal = await openTerminalDashboard(roam);
    terminal.type('\x1ba');
    await terminal.shows(/Mend the login form +claude +open now/);
    terminal.type(`${KEYS.down}\t\r`);
    await terminal.shows(/open in another terminal.*Alt\+A adopts it anyway/s);
    terminal.type('\x1ba');
    await expectAdoptedIntoWorktree(roam, saved);
  });

  test('is adopted anyway on a phone', nightly, async ({ roam, phone, saved }) => {
    keepOpen(roam, saved.login);
    await pairPage(phone, roam);
    await choose(phone, 'Agent:', 'Adopt a conversation…');
    await phone.getByText('claude · open now').tap();
    await phone.getByText('In a new worktree').tap();
    await tap(phone, 'Adopt');
    await expect(phone.getByRole('dialog')).toContainText('open in another terminal');
    await phone.getByText('Adopt it anyway', { exact: true }).tap();
    await expectThumbFit(phone, 'a conversation that is open');
    await tap(phone, 'Adopt');
    await expectAdoptedIntoWorktree(roam, saved);
  });
});
