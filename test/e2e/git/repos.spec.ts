import { once } from 'node:events';
import { existsSync, readdirSync, renameSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { Checkout, LINES, test } from '../../support/project.ts';
import { waitFor } from '../../support/roam.ts';

test('roam repo add clones a URL with progress, and only once', { tag: '@nightly' }, async ({ roam, project }) => {
  const url = `file://${project.remote.path}`;
  const { stdout, stderr } = await roam.run(['repo', 'add', url]);
  const clone = new Checkout(roam, join(roam.home, 'repos/app'));
  expect(stdout).toContain(`Added "app", at ${clone.path}.`);
  expect(stderr).toMatch(/Receiving objects: 100%/);
  expect(clone.read('shared.txt')).toBe(LINES);
  expect(await roam.json(['repo', 'add', url])).toMatchObject({ name: 'app', url, cloned: true, state: 'ready' });
});

test('the repository in which a session starts is registered, under a free name', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  await roam.addRepo(`file://${project.remote.path}`);
  await roam.start('plain', ['cat'], { cwd: project.main.at('src').path });
  expect(await roam.api.get('/repos')).toMatchObject([
    { name: 'app' },
    { name: 'app-2', path: project.main.path, cloned: false },
  ]);
});

test('roam repo add registers a checkout from any folder in it, and clones a bare repository', {
  tag: '@nightly',
}, async ({ roam, project }) => {
  const { main, remote } = project;
  await roam.start('plain', ['cat'], { cwd: main.path });
  expect(await roam.json(['repo', 'add', 'app/src', '--name', 'mine'])).toMatchObject({
    name: 'mine',
    path: main.path,
  });
  expect(await roam.json(['repo', 'add', remote.path, '--name', 'bare'])).toMatchObject({ cloned: true });
  expect((await roam.json(['repo', 'ls'])).map(({ name }) => name).sort()).toEqual(['bare', 'mine']);
});

test('roam repo add says what is wrong with a source or a name, and leaves nothing behind', {
  tag: '@nightly',
}, async ({ roam, project }) => {
  await roam.addRepo(project.remote.path, { name: 'bare' });
  expect(await roam.refused(['repo', 'add', 'app', '--name', 'bare'])).toContain('Another repository is named');
  expect(await roam.refused(['repo', 'add', 'app', '--name', '../x'])).toContain('name: must be');
  expect(await roam.refused(['repo', 'add', 'acme/app'])).toContain('There is no folder');
  expect(await roam.refused(['repo', 'add', '.'])).toContain('is not in a git repository');
  expect(await roam.refused(['repo', 'add', `file://${project.remote.path}-not`])).toContain('does not exist');
  expect(readdirSync(join(roam.home, 'repos'))).toEqual(['bare']);
});

test('roam repo rm forgets a repository without worktrees, and keeps its files', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const url = `file://${project.remote.path}`;
  const { path } = await roam.addRepo(url);
  const agent = await project.stopped('task', { repo: 'app' });
  expect(await roam.refused(['repo', 'rm', 'app'])).toContain('still has 1 worktree');
  await agent.remove();
  expect(await roam.ok(['repo', 'rm', 'app'])).toContain(`Its files stay in ${path}`);
  expect(await refusal(project.dispatch({ repo: 'app' }))).toContain('No repository is named "app"');
  expect(await roam.addRepo(url)).toMatchObject({ name: 'app', path });
});

test("roam repo ls shows a repository's set-up command", { tag: '@nightly' }, async ({ roam, project, scripted }) => {
  await roam.addRepo(project.main.path);
  scripted.configure('', '[repos.app]\nsetup = "make"');
  expect(await roam.ok(['repo', 'ls'])).toMatch(/^app .* make$/m);
});

test('a repository that has moved is listed as missing, and takes no dispatch', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const { path } = await roam.addRepo(project.main.path);
  renameSync(path, `${path}-moved`);
  await roam.restart();
  expect(await roam.ok(['repo', 'ls'])).toContain(`${path} (missing)`);
  expect(await refusal(project.dispatch({ repo: 'app' }))).toContain('is no longer at');
});

test('a clone or a push that needs credentials says so, and asks nobody', async ({ roam, project }) => {
  const server = createServer((_, response) => response.writeHead(401, { 'www-authenticate': 'Basic' }).end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  roam.cleanUps.push(() => server.close());
  const address = `127.0.0.1:${server.address().port}/private.git`;
  const asker = roam.write('ask', '#!/bin/sh\ntouch ~/asked; exec sleep 999\n', 0o755);
  // Like ssh, this script asks its question on the terminal, if it has one.
  const ssh = roam.write(
    'ssh',
    '#!/bin/sh\n(read word </dev/tty) 2>/dev/null\necho "git@host: Permission denied (publickey)." >&2; exit 255\n',
    0o755,
  );
  project.main.git('config', '--global', 'core.askPass', asker);
  Object.assign(roam.env, { GIT_ASKPASS: asker, SSH_ASKPASS: asker, GIT_SSH: ssh, GIT_SSH_VARIANT: 'simple' });
  roam.inTerminal(['serve']);
  await expect.poll(() => roam.isUp()).toBe(true);

  expect(await refusal(roam.addRepo(`http://${address}`))).toMatch(/needs credentials.*gh auth setup-git/s);
  expect(await refusal(roam.addRepo('git@host.test:acme/app.git'))).toMatch(/needs credentials.*ssh-add/s);
  const withToken = await roam.refused(['repo', 'add', `http://me:s3cret@${address}`]);
  expect(withToken).toContain('needs credentials');

  const agent = await project.run({ prompt: 'Work [run git commit -q --allow-empty -m Work]' });
  project.main.git('remote', 'set-url', 'origin', `http://me:s3cret@${address}`);
  const reason = await refusal(agent.push());
  expect(reason).toContain('Could not push roam/work-run-git-commit: the remote needs credentials');
  expect(withToken + reason + (await roam.ok(['repo', 'ls']))).not.toContain('s3cret');
  expect([existsSync(join(roam.folder, 'asked')), readdirSync(join(roam.home, 'repos'))]).toEqual([false, []]);
});

/** Makes a clone from `HOST:PATH` wait until there is a file named HOST. */
function slowDownSsh(roam) {
  roam.env.GIT_SSH = roam.write('ssh', `#!/bin/sh\n${waitFor('~/"$1"')}; exec sh -c "$2"\n`, 0o755);
  roam.env.GIT_SSH_VARIANT = 'simple';
}

const isCloning = (roam) =>
  expect.poll(() => roam.api.get('/repos')).toMatchObject([{ name: 'app', state: 'cloning' }]);

test('a clone outlives its client, and another client can wait for it', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  slowDownSsh(roam);
  await roam.up();
  const terminal = roam.inTerminal(['repo', 'add', `slow:${project.remote.path}`]);
  await isCloning(roam);
  await terminal.hangUp();
  expect(await refusal(project.dispatch({ repo: 'app' }))).toContain('still being cloned');
  const joined = roam.addRepo(`slow:${project.remote.path}`);
  roam.write('slow', '');
  expect(await joined).toMatchObject({ name: 'app', state: 'ready' });
});

test('roam repo rm cancels a clone', { tag: '@nightly' }, async ({ roam, project }) => {
  slowDownSsh(roam);
  await roam.up();
  const stuck = roam.refused(['repo', 'add', `stuck:${project.remote.path}`]);
  await isCloning(roam);
  expect(await roam.ok(['repo', 'rm', 'app'])).toContain('Gave up');
  expect(await stuck).toContain('was cancelled');
  expect(readdirSync(join(roam.home, 'repos'))).toEqual([]);
});
