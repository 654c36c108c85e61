// What an agent finds in a new worktree: included files, the results of the set-up command, and submodules.

import { lstatSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { Checkout, test } from '../../support/project.ts';
import { waitFor } from '../../support/roam.ts';

const configureSetUp = (scripted, key: string, line: string) =>
  scripted.configure('', `[repos.${key}]\nsetup = '''${line}'''`);

test('the set-up command holds the prompt, even across a restart, and is not taken for the agent', async ({
  roam,
  project,
  scripted,
}) => {
  // The set-up command prints what looks like the agent's input box and a status report.
  const imitation = String.raw`printf '\033]7501;state=idle\007> '`;
  configureSetUp(scripted, 'app', `echo "from $ROAM_MAIN_CHECKOUT"; ${imitation}; ${waitFor('~/go')}`);
  const agent = await project.dispatch({ prompt: 'Say hello' });
  await agent.shows(`from ${project.main.path}\n>`);
  await agent.becomes({
    state: 'running',
    summary: 'Setting up its worktree',
    inbox: { waiting: 1, held: { reason: 'starting' } },
  });

  await roam.killServer();
  await agent.becomes({ summary: 'Setting up its worktree' });
  roam.write('go', '');
  await scripted.hears(agent, 'Say hello');
});

test("the set-up command runs at the worktree's root at each start, until it has succeeded once", {
  tag: '@nightly',
}, async ({ project, scripted }) => {
  configureSetUp(scripted, 'app', 'exit 7');
  const agent = await project.dispatch({ prompt: 'Read it [run cat ../made.local]', cwd: 'src' });
  expect(await agent.reaches('failed')).toMatchObject({
    exitCode: 7,
    summary: expect.stringContaining('set-up failed'),
  });
  expect(scripted.launches()).toEqual([]);

  configureSetUp(scripted, '"~/app"', 'echo installed | tee -a made.local');
  await agent.respawn();
  expect(await agent.reaches('completed')).toMatchObject({ summary: 'installed' });
  await agent.stop();
  await agent.respawn();
  expect((await agent.ask('[run cat ../made.local]')).reply.trim()).toBe('installed');
  expect(await agent.logs()).toContain('the set-up failed with code 7');
});

test('a .worktreeinclude that is not UTF-8 gets a warning', { tag: '@nightly' }, async ({ project }) => {
  project.main.write({ '.worktreeinclude': Buffer.from('\ufeff.env\n', 'utf16le') });
  expect((await project.run()).session.warnings.join()).toContain('not UTF-8');
});

test('.worktreeinclude copies ignored files, with their modes, before the agent starts', async ({ project }) => {
  const { main } = project;
  main.commit({
    '.gitignore': '.env*\n*.local\nkeys/\n',
    '.worktreeinclude': '\ufeff# Secrets\r\n.env*\r\n!.env.big\r\nkeys/\r\nloose.txt\r\nlate.key\r\n',
  });
  main.write({ '.env': 'SECRET=1\n', 'src/.env': 'INNER=1\n' }, 0o600).write({ 'keys/a b/sign.sh': 'true\n' }, 0o750);
  main.write({
    '.env.big': '',
    'other.local': '',
    'loose.txt': '',
    'late.key': '',
    '.gitignore': '.env*\n*.local\nkeys/\n*.key\n',
  });
  symlinkSync('.env', join(main.path, '.env.link'));

  const { tree, session } = await project.run({ prompt: 'Look [run cat .env]' });
  expect(session.summary).toBe('SECRET=1');
  const modeOf = (name: string) => statSync(join(tree.path, name)).mode & 0o777;
  expect(['.env', 'src/.env', 'keys/a b/sign.sh'].map(modeOf)).toEqual([0o600, 0o600, 0o750]);
  expect(lstatSync(join(tree.path, '.env.link')).isSymbolicLink()).toBe(true);
  expect(['.env.big', 'other.local', 'loose.txt', 'late.key'].filter(tree.has)).toEqual([]);
  expect(session.warnings.join()).toContain('2 files, such as late.key, were not copied');
  expect(session.changes.files).toBe(0);
});

test("submodules are checked out, from the user's own copies where they have them", { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const { main } = project;
  const [library, inner, gone] = ['library', 'inner', 'gone'].map((name) => {
    const repository = Checkout.init(roam, name);
    repository.commit({ [`${name}.txt`]: `${name}\n` });
    return repository;
  });
  library.addSubmodule(inner, 'inner');
  main.addSubmodule(library, 'vendor/my lib');
  main.addSubmodule(gone, 'gone');
  main.git('-c', 'protocol.file.allow=always', 'submodule', 'update', '--init', '--recursive');
  main.at('vendor/my lib').commit({ 'unpushed.txt': 'unpushed\n' });
  main.commit({});
  main.git('submodule', 'deinit', 'gone');
  gone.sh('rm -rf .git');

  const agents = await Promise.all([project.run(), project.run(), project.run()]);
  for (const { tree, session } of agents) {
    expect(tree.read('vendor/my lib/unpushed.txt') + tree.read('vendor/my lib/inner/inner.txt')).toBe(
      'unpushed\ninner\n',
    );
    expect(tree.at('vendor/my lib').git('remote', 'get-url', 'origin')).toBe(library.path);
    expect(session.warnings).toEqual([expect.stringContaining('Could not check out the submodule gone')]);
    expect(tree.status).toBe('');
  }
  await agents[0].stop();
  expect((await agents[0].remove()).cleanUp).toMatchObject({ removed: true, rescue: null });
  expect([main.status, main.at('vendor/my lib').status]).toEqual(['', '']);
});
