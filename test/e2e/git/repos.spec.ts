import { once } from 'node:events';
import { existsSync, readdirSync, renameSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { Checkout, LINES, test } from '../../support/project.ts';
import { waitFor } from '../../support/roam.ts';

const repo = async (roam, ...args: string[]) => JSON.parse(await roam.ok(['repo', ...args, '--json']));

test('repositories are cloned, registered, noticed and forgotten', { tag: '@nightly' }, async ({
  roam,
  project,
  scripted,
}) => {
  const { main, remote } = project;
  const url = `file://${remote.path}`;
  const { stdout, stderr } = await roam.run(['repo', 'add', url]);
  const clone = new Checkout(roam, join(roam.home, 'repos/app'));
  expect(stdout).toContain(`Added "app", at ${clone.path}.`);
  expect(stderr).toMatch(/Receiving objects: 100%/);
  expect(clone.read('shared.txt')).toBe(LINES);
  expect(await repo(roam, 'add', url)).toMatchObject({ name: 'app', url, cloned: true, state: 'ready' });

  await roam.start('plain', ['cat'], { cwd: main.at('src').path });
  expect(await repo(roam, 'ls')).toMatchObject([{ name: 'app' }, { name: 'app-2', path: main.path, cloned: false }]);
  expect(await repo(roam, 'add', 'app/src', '--name', 'mine')).toMatchObject({ name: 'mine', path: main.path });
  expect(await repo(roam, 'add', remote.path, '--name', 'bare')).toMatchObject({ cloned: true });

  expect(await roam.refused(['repo', 'add', 'app', '--name', 'bare'])).toContain('Another repository is named');
  expect(await roam.refused(['repo', 'add', 'app', '--name', '../x'])).toContain('name: must be');
  expect(await roam.refused(['repo', 'add', 'acme/app'])).toContain('There is no folder');
  expect(await roam.refused(['repo', 'add', '.'])).toContain('is not in a git repository');
  expect(await roam.refused(['repo', 'add', `${url}-not`])).toContain('does not exist');
  expect(readdirSync(join(roam.home, 'repos'))).toEqual(['app', 'bare']);

  const agent = await project.stopped('task', { repo: 'app' });
  expect(await roam.refused(['repo', 'rm', 'app'])).toContain('still has 1 worktree');
  await agent.remove();
  expect(await roam.ok(['repo', 'rm', 'app'])).toContain(`Its files stay in ${clone.path}`);
  expect(await refusal(project.dispatch({ repo: 'app' }))).toContain('No repository is named "app"');
  expect(await repo(roam, 'add', url)).toMatchObject({ name: 'app', path: clone.path });

  scripted.configure('', '[repos.mine]\nsetup = "make"');
  expect(await roam.ok(['repo', 'ls'])).toMatch(/^mine .* make$/m);
  renameSync(main.path, `${main.path}-moved`);
  await roam.restart();
  expect(await roam.ok(['repo', 'ls'])).toContain(`${main.path} (missing)`);
  expect(await roam.refused(['run', '--repo', 'mine'])).toContain('is no longer at');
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
  await expect.poll(async () => (await roam.run(['status'])).code).toBe(0);

  expect(await roam.refused(['repo', 'add', `http://${address}`])).toMatch(/needs credentials.*gh auth setup-git/s);
  expect(await roam.refused(['repo', 'add', 'git@host.test:acme/app.git'])).toMatch(/needs credentials.*ssh-add/s);
  const withToken = await roam.refused(['repo', 'add', `http://me:s3cret@${address}`]);
  expect(withToken).toContain('needs credentials');

  const agent = await project.run({ prompt: 'Work [run git commit -q --allow-empty -m Work]' });
  project.main.git('remote', 'set-url', 'origin', `http://me:s3cret@${address}`);
  const reason = await refusal(agent.push());
  expect(reason).toContain('Could not push roam/work-run-git-commit: the remote needs credentials');
  expect(withToken + reason + (await roam.ok(['repo', 'ls']))).not.toContain('s3cret');
  expect([existsSync(join(roam.folder, 'asked')), readdirSync(join(roam.home, 'repos'))]).toEqual([false, []]);
});

test('a clone outlives its client, can be joined, and can be cancelled', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  roam.env.GIT_SSH = roam.write('ssh', `#!/bin/sh\n${waitFor('~/"$1"')}; exec sh -c "$2"\n`, 0o755);
  roam.env.GIT_SSH_VARIANT = 'simple';
  const isCloning = (name: string) =>
    expect.poll(() => repo(roam, 'ls')).toContainEqual(expect.objectContaining({ name, state: 'cloning' }));

  const terminal = roam.inTerminal(['repo', 'add', `slow:${project.remote.path}`]);
  await isCloning('app');
  await terminal.hangUp();
  expect(await roam.refused(['run', '--repo', 'app'])).toContain('still being cloned');
  const joined = repo(roam, 'add', `slow:${project.remote.path}`);
  roam.write('slow', '');
  expect(await joined).toMatchObject({ name: 'app', state: 'ready' });

  const stuck = roam.refused(['repo', 'add', `stuck:${project.remote.path}`, '--name', 'stuck']);
  await isCloning('stuck');
  expect(await roam.ok(['repo', 'rm', 'stuck'])).toContain('Gave up');
  expect(await stuck).toContain('was cancelled');
  expect(readdirSync(join(roam.home, 'repos'))).toEqual(['app']);
});
