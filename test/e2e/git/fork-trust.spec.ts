// A fork's pull request gets none of the owner's secrets, and none of its code runs, without --trust.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test as base } from '../../support/github.ts';
import { Checkout } from '../../support/project.ts';

const script = (name: string) => `#!/bin/sh\necho ${name} >> ~/ran\n`;

/** The owner's set-up command, hooks and filter all run files of the checkout, which pull request 1 replaces. */
const test = base.extend({
  async fork({ roam, project, github, scripted }, use) {
    const { main } = project;
    scripted.configure('[repos.app]\nsetup = "sh set-up.sh"');
    main.commit({ '.worktreeinclude': '*.local\n', 'set-up.sh': '' });
    main.git('push', 'origin', 'main');
    main.write({ 'secret.local': 'secret\n' });

    const fork = project.remote.clone('fork');
    fork.git('config', '--global', `url.${fork.path}.insteadOf`, 'https://github.com/guest/app.git');
    const hooks = ['post-checkout', 'post-index-change', 'pre-commit', 'pre-push', 'reference-transaction'];
    fork.write(Object.fromEntries(hooks.map((hook) => [`hooks/${hook}`, script(hook)])), 0o755);
    fork.commit({
      'set-up.sh': script('set-up'),
      'filter.sh': `${script('filter')}cat\n`,
      '.gitattributes': '*.dat filter=tool\n',
      'z.dat': 'data\n',
    });
    fork.git('switch', '--detach');
    github.open({ fork, headRefName: 'main' });
    main.git('config', 'core.hooksPath', 'hooks');
    for (const step of ['clean', 'smudge']) main.git('config', `filter.tool.${step}`, 'sh filter.sh');
    roam.write('ran', '');
    await use(Object.assign(fork, { ran: () => main.read('../ran') }));
  },
});

test("none of a fork's code runs, and it gets no included file, from dispatch to removal", async ({
  project,
  fork,
}) => {
  const agent = await project.run({ pr: 1 });
  const { tree } = agent;
  expect([fork.ran(), tree.has('secret.local')]).toEqual(['', false]);
  expect(agent.session.warnings.join()).toContain('--trust');

  await agent.stop();
  rmSync(tree.path, { recursive: true });
  await agent.respawn();
  await agent.reaches('idle', 'completed');
  tree.write({ 'z.dat': 'more\n' });
  await agent.changes();
  expect(await refusal(agent.commit()), 'it would skip the filter').toContain('z.dat');
  tree.write({ 'z.dat': 'data\n', 'fix.txt': 'fix\n' });
  expect((await agent.commit()).summary).toContain('hooks');
  await agent.push();
  expect(fork.git('show', 'main:fix.txt')).toBe('fix');
  tree.write({ 'draft.dat': 'draft\n' });
  expect(tree.has('secret.local')).toBe(false);
  project.restore(await agent.remove({ force: true }));
  expect(fork.ran()).toBe('');
});

test("a pull request from a branch of the owner's own remote is trusted", { tag: '@nightly' }, async ({
  project,
  github,
  fork: _,
}) => {
  project.pushElsewhere({ 'theirs.txt': 'theirs\n' }, 'theirs');
  github.open({ headRefName: 'theirs' });
  expect((await project.run({ pr: 2 })).tree.has('secret.local')).toBe(true);
});

test('trust gives a fork everything, even after a look without it', { tag: '@nightly' }, async ({ project, fork }) => {
  await (await project.stopped('first-look', { pr: 1 })).remove();
  const trusted = await project.run({ pr: 1, trust: true });
  expect([trusted.tree.has('secret.local'), trusted.session.warnings]).toEqual([true, []]);
  expect(fork.ran()).toMatch(/^(?=.*set-up)(?=.*filter)/s);
  expect((await project.run({ base: 'pr-1' })).tree.has('secret.local')).toBe(true);
});

/** Dispatches an agent, and returns whether its worktree got the owner's secret. */
async function getsSecret({ roam, main }, fields, api = roam.api) {
  const started = await roam.dispatch({ cwd: main.path, ...fields }, api);
  const { worktree } = await started.reaches('idle', 'completed');
  return new Checkout(roam, worktree.path).has('secret.local');
}

test("a fork's agent cannot start a trusted agent", { tag: '@nightly' }, async ({ roam, project, scripted, fork }) => {
  const agent = await project.run({ pr: 1 });
  const [cwd, asAgent] = [agent.tree.path, scripted.apiOf(agent)];
  expect(await getsSecret(project, { cwd }, asAgent)).toBe(false);
  expect(await getsSecret(project, { cwd, base: 'pr-1' }, asAgent)).toBe(false);
  expect(await refusal(roam.dispatch({ cwd, base: 'pr-1', trust: true }, asAgent))).toContain(
    'only a person may do that',
  );
  expect(fork.ran()).toBe('');
});

test('a copy of what was done in an untrusted worktree is untrusted', { tag: '@nightly' }, async ({
  roam,
  project,
  scripted,
  fork,
}) => {
  const agent = await project.run({ pr: 1 });
  const member = await roam.dispatch({ cwd: project.main.path }, scripted.apiOf(agent));
  const { cwd } = await member.reaches('idle');
  new Checkout(roam, cwd).write({ 'set-up.sh': script('set-up') });
  expect([await getsSecret(project, { cwd, copyChanges: true }), fork.ran()]).toEqual([false, '']);

  new Checkout(roam, cwd).write({ '.mcp.json': '{}' });
  expect(await roam.refused(['run', '--copy-changes', '--cwd', cwd])).toMatch(/own settings.*\.mcp\.json.*--trust/s);
  await roam.ok(['run', '--copy-changes', '--cwd', cwd, '--trust']);
});

test("a worktree that starts from a fork's commits is not trusted until the owner has merged them", {
  tag: '@nightly',
}, async ({ project, fork }) => {
  const agent = await project.run({ pr: 1 });
  expect(await getsSecret(project, { cwd: agent.tree.path, branch: 'mine' })).toBe(false);
  await agent.remove({ force: true });
  expect(await getsSecret(project, { base: fork.head })).toBe(false);
  expect(fork.ran()).toBe('');

  expect(await getsSecret(project, {})).toBe(true);
  project.main.git('merge', fork.head);
  expect(await getsSecret(project, {}), "what is merged is the owner's").toBe(true);
});

test('a pull request is not trusted while GitHub cannot say whose it is', { tag: '@nightly' }, async ({
  project,
  github,
  fork,
}) => {
  github.outage = { status: 502, body: {} };
  const { tree } = await project.run({ pr: 1 });
  expect([fork.ran(), tree.has('secret.local')]).toEqual(['', false]);
});

test("roam run needs --trust for a fork that changes an agent's own settings", { tag: '@nightly' }, async ({
  roam,
  project,
  github,
  fork,
}) => {
  fork.git('switch', '-c', 'settings');
  const others = ['.github/hooks/a.json', '.opencode/plugins/a.js', '.pi/extensions/a.ts', 'opencode.json'];
  fork.commit({ '.claude/settings.json': '{}', 'src/.mcp.json': '{}' });
  fork.commit(Object.fromEntries(others.map((path) => [path, '{}'])));
  github.open({ fork, headRefName: 'settings' });
  const message = await refusal(project.dispatch({ pr: 2 }));
  for (const text of ['.claude/settings.json', 'src/.mcp.json', ...others, '--trust']) expect(message).toContain(text);
  expect(await roam.api.get('/worktrees')).toEqual([]);
  await roam.ok(['run', '--pr', '2', '--trust'], { cwd: project.main.path });
});

test("roam trash restore does not restore into a fork's worktree unless --to names it", { tag: '@nightly' }, async ({
  roam,
  project,
  fork: _,
}) => {
  await (await project.stopped('task')).remove();
  const { tree } = await project.run({ name: 'task', pr: 1 });
  expect(await roam.refused(['trash', 'restore', 'task'])).toContain('--to');
  expect(tree.has('secret.local')).toBe(false);
});

test("a fork's worktree that 0.1.0 made is not trusted", { tag: '@nightly' }, async ({ roam, project, fork }) => {
  const agent = await project.stopped('old', { pr: 1 });
  await roam.down();
  // 0.1.0 did not record whether a worktree is trusted, either in the database or as a ref.
  const database = new Database(join(roam.home, 'roam.db'));
  database.exec(`UPDATE worktrees SET value = json_remove(value, '$.isUntrusted')`);
  database.close();
  project.main.sh("git for-each-ref --format='delete %(refname)' refs/roam | git update-ref --stdin");

  await agent.respawn();
  await agent.reaches('idle', 'completed');
  expect((await project.run({ base: 'pr-1' })).tree.has('secret.local')).toBe(false);
  expect(fork.ran()).toBe('');
});
