// The trash: what happens to a removed worktree's ignored files, and how they come back.

import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { Checkout, test } from '../../support/project.ts';

const MIB = 2 ** 20;
const IGNORED = '.env\nvendor/\nnode_modules/\nbuild/\n*.local\n';

/** Every path under a folder, with its type, mode and link target, and a checksum of each file. */
const inventory = (folder: Checkout, paths: string) =>
  folder.sh(`export LC_ALL=C; find ${paths} -exec ls -ld {} + | cut -c1-10 | sort | uniq -c
    find ${paths} -type l -exec readlink {} +; find ${paths} -type f -exec cksum {} + | sort`);

/** Removes a session with one ignored file, which leaves a trash entry of that name. */
async function trashed(project, name: string) {
  const agent = await project.stopped(name);
  agent.tree.write({ 'a.local': 'old\n' });
  await agent.remove();
}

async function webhook(roam) {
  const received: string[] = [];
  const server = createServer(async (request, response) => {
    received.push(await text(request));
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  roam.cleanUps.push(() => server.close());
  return { received, url: `http://127.0.0.1:${server.address().port}/` };
}

test('ignored files of every kind come back from the trash as they were', async ({ roam, project }) => {
  const { main } = project;
  const library = Checkout.init(roam, 'library');
  library.commit({ 'lib.txt': 'lib\n', '.gitignore': '*.key\n' });
  main.addSubmodule(library, 'lib');
  main.commit({ '.gitignore': IGNORED });
  const agent = await project.stopped('task');
  const { tree } = agent;
  tree.write({ '.env': 'SECRET=1\n' }, 0o600).write({ 'build/run': '#!/bin/sh\n' }, 0o755);
  tree.write({ 'lib/own.key': 'key\n', 'src/-a "b"\n.local': 'odd\n', 'node_modules/left-pad/index.js': 'rebuilt\n' });
  tree.sh(`ln -s ../nowhere link.local; ln -s "${main.path}" main.local; mkdir build/empty; chmod 555 build
    for repo in vendor/tool node_modules/patched; do git init $repo; echo $repo > $repo/a; git -C $repo add a; git -C $repo commit -m Mine; done`);
  // macOS refuses a name that is not UTF-8.
  if (process.platform === 'linux') tree.sh(`echo latin > "$(printf 'caf\\351.local')"`);
  const paths = '.env build lib/own.key src/*.local *.local vendor node_modules/patched';
  const before = inventory(tree, paths);
  await agent.remove();
  expect(tree.has()).toBe(false);

  await project.restoreTrash('task');
  expect(inventory(tree, paths)).toBe(before);
  expect(tree.at('vendor/tool').git('log', '--format=%s')).toBe('Mine');
  expect(['shared.txt', '.git', 'lib/lib.txt', 'node_modules/left-pad'].filter(tree.has)).toEqual([]);
  expect([await roam.api.get('/trash'), main.has('shared.txt')]).toEqual([[], true]);
  tree.sh('chmod 755 build');
});

test('roam rm says what went to the trash, and roam trash lists it for 30 days', async ({ roam, project }) => {
  const { tree } = await project.stopped('task');
  tree.write({ 'secret.local': 'secret\n' });
  expect(await roam.ok(['rm', 'task'])).toMatch(
    /ignored file.* in the trash for 30 days.*secret.local.*roam trash restore task/s,
  );
  const [entry] = await roam.api.get('/trash');
  expect(entry).toMatchObject({ name: 'task', repo: 'app', path: tree.path, dropped: null });
  expect(Date.parse(entry.expiresAt) - Date.parse(entry.removedAt)).toBe(30 * 86_400_000);
  expect(await roam.ok(['trash'])).toMatch(/task +app .*secret.local/);
});

test('roam trash restore completes the names of entries, and takes no other name', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  await trashed(project, 'task');
  expect(await roam.ok(['complete', '--', 'trash', 'restore', ''])).toBe('task\n');
  expect(await roam.refused(['trash', 'restore', '../worktrees'])).toContain('nothing named');
  expect(await roam.refused(['trash', 'restore', 'taks'])).toContain('Did you mean "task"?');
});

test('roam trash empty deletes one entry, or all of them', { tag: '@nightly' }, async ({ roam, project }) => {
  for (const name of ['a', 'b', 'c']) await trashed(project, name);
  await roam.ok(['trash', 'empty', 'a']);
  expect((await roam.api.get('/trash')).map(({ name }) => name).sort()).toEqual(['b', 'c']);
  expect(JSON.parse(await roam.ok(['trash', 'empty', '--json']))).toHaveLength(2);
  expect(project.main.sh(`find "${roam.home}" -name '*.local'`)).toBe('');
});

test('a restore overwrites nothing and follows no link, and what it cannot place stays in the trash', {
  tag: '@nightly',
}, async ({ roam, project }) => {
  const { tree } = await project.stopped('task');
  tree.write({ 'a.local': 'old\n', 'b.local': 'free\n', 'src/c.local': 'deep\n' });
  await roam.session('task').remove();
  const [target, outside] = ['target', 'outside'].map((name) => new Checkout(roam, join(roam.folder, name)));
  target.write({ 'a.local': 'new\n' });
  symlinkSync(outside.write({ other: '' }).path, join(target.path, 'src'));

  expect(await roam.refused(['trash', 'restore', 'task', '--to', 'target'])).toMatch(
    /stay in the trash:\s+a.local \(it exists there already\)\s+src/,
  );
  expect([target.sh('cat *.local'), outside.has('c.local')]).toEqual(['new\nfree\n', false]);
  expect(await roam.api.get('/trash')).toMatchObject([{ files: 2 }]);
  expect(await roam.refused(['trash', 'restore', 'task', '--to', 'target/a.local'])).toContain('a.local');
  await roam.ok(['trash', 'restore', 'task', '--to', 'new/folder']);
  expect(target.at('../new/folder').sh('cat a.local src/c.local')).toBe('old\ndeep\n');
});

test('--to expands a tilde that the shell has left alone', { tag: '@nightly' }, async ({ roam, project }) => {
  const { tree } = await project.stopped('task');
  tree.write({ 'a.local': 'old\n' });
  await roam.session('task').remove();
  await roam.ok(['trash', 'restore', 'task', '--to=~/back']);
  expect(new Checkout(roam, join(roam.folder, 'back')).read('a.local')).toBe('old\n');
});

test("a restore into a later session's worktree says so", { tag: '@nightly' }, async ({ roam, project }) => {
  await trashed(project, 'task');
  const { tree } = await project.stopped('task');
  expect(await roam.ok(['trash', 'restore', 'task'])).toContain(`${tree.path}, in the worktree of "task".`);
  expect(tree.sh('cat a.local')).toBe('old\n');
});

test('every way to remove a worktree uses the trash, except --purge', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const withSecret = async (name: string) => {
    const agent = await project.stopped(name);
    agent.tree.write({ 'secret.local': name });
    return agent;
  };
  (await withSecret('forced')).tree.write({ 'draft.txt': 'draft\n' });
  expect(await roam.ok(['rm', 'forced', '--force'])).toContain('roam trash restore forced');
  const merged = await withSecret('merged');
  merged.tree.commit({ 'done.txt': 'done\n' });
  await merged.merge();
  expect(await roam.ok(['rm', '--merged'])).toContain('roam trash restore merged');
  await (await withSecret('orphan')).remove({ keepWorktree: true });
  expect(await roam.ok(['worktrees', 'prune'])).toContain('roam trash restore orphan');
  await withSecret('forced');
  expect(await roam.ok(['prune', '--older-than', '1ms'])).toContain('roam trash restore forced-2');
  expect((await (await withSecret('purged')).remove({ purge: true })).cleanUp).toMatchObject({
    removed: true,
    trash: null,
  });
  project.main.write({ '.git/hooks/post-checkout': '#!/bin/sh\necho made > hook.local; exit 1\n' }, 0o755);
  expect(await refusal(project.dispatch({ name: 'failed' }))).toContain('roam trash restore failed');

  const names = (await roam.api.get('/trash')).map(({ name }) => name);
  expect(names.sort()).toEqual(['failed', 'forced', 'forced-2', 'merged', 'orphan']);
  expect(project.main.sh(`grep -rl --include='*.local' purged "${roam.home}" || true`)).toBe('');
});

test('over its limit the trash drops the largest files first, and tells the owner', { tag: '@nightly' }, async ({
  roam,
  project,
  scripted,
}) => {
  const posts = await webhook(roam);
  scripted.configure(`[trash]\nmax_size_mb = 4\n[webhook]\nurl = "${posts.url}"`);
  const first = await project.stopped('first');
  first.tree.write({ 'data.local/.env': 'small\n', 'data.local/huge': Buffer.alloc(3 * MIB) });
  await first.remove();
  const second = await project.stopped('second');
  second.tree.write({ 'model.local': Buffer.alloc(2 * MIB) });
  await second.remove();
  expect(await roam.ok(['trash'])).toMatch(/deleted early.*data.local\/huge/s);
  await expect.poll(() => posts.received.join()).toContain('data.local/huge');

  const third = await project.stopped('third');
  third.tree.write({ 'dump.local': Buffer.alloc(5 * MIB), 'key.local': 'key\n' });
  expect(await roam.ok(['rm', 'third'])).toMatch(/deleted early.*dump.local/s);
  for (const name of ['first', 'second', 'third']) await project.restoreTrash(name, 'all');
  expect(project.main.at('../all').sh('find . -type f | sort')).toBe('./data.local/.env\n./key.local\n./model.local\n');
});

test('worktrees on another file system are copied to the trash, and back', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  test.skip(!existsSync('/dev/shm') || statSync('/dev/shm').dev === statSync(roam.folder).dev);
  const elsewhere = mkdtempSync('/dev/shm/roam-test-');
  roam.cleanUps.push(() => rmSync(elsewhere, { recursive: true }));
  symlinkSync(elsewhere, join(roam.home, 'worktrees'));
  const { tree } = await project.stopped('task');
  tree.write({ 'src/deep.local/key': 'key\n' }, 0o400).sh('ln -s nowhere link.local; chmod 750 src/deep.local');
  const before = inventory(tree, 'src/deep.local link.local');
  await roam.session('task').remove();
  expect(tree.has()).toBe(false);
  await project.restoreTrash('task');
  expect(inventory(tree, 'src/deep.local link.local')).toBe(before);
});

test('if the trash cannot take the files, nothing is removed', async ({ roam, project }) => {
  const agent = await project.stopped('task');
  agent.tree.write({ 'secret.local': 'secret\n' });
  roam.write('state/trash', 'a file in its place');
  expect(await refusal(agent.remove())).toContain('--purge');
  expect([agent.tree.read('secret.local'), await roam.sessions()]).toMatchObject(['secret\n', [{ name: 'task' }]]);
});

test('a server that is killed during rm loses no ignored file', { tag: '@nightly' }, async ({ roam, project }) => {
  const agent = await project.stopped('task');
  agent.tree.write({ 'secret.local': 'secret\n' });
  const { pid } = await roam.status();
  // The branch is deleted after the files have moved, and before the worktree is forgotten.
  project.main.write({ '.git/hooks/reference-transaction': `#!/bin/sh\nrm "$0"; kill -9 ${pid}\n` }, 0o755);
  await expect(agent.remove()).rejects.toThrow('socket hang up');
  await agent.remove();
  expect((await roam.status()).pid).not.toBe(pid);
  await project.restoreTrash('task', 'back');
  expect(project.main.at('../back').read('secret.local')).toBe('secret\n');
});
