// What a review shows for changes that are not lines in a plain file.

import { describeFile } from '../../../packages/dashboard/src/file-text.ts';
import { parsePatch } from '../../../packages/dashboard/src/patch.ts';
import { expect, needs } from '../../support/fixtures.ts';
import { test } from '../../support/project.ts';

const linesOf = (hunks) => hunks.flatMap(({ changes }) => changes.map(({ type, content }) => `${type}: ${content}`));

/** Returns each changed file's description, and then all its lines, as the dashboards get them. */
async function review(agent) {
  const patchOf = parsePatch(await agent.diff());
  const { files } = await agent.changes();
  const entries = files.map((file) => {
    const { hunks, innerFiles } = patchOf(file);
    const inner = innerFiles.flatMap(({ path, hunks }) => [path, ...linesOf(hunks)]);
    return [file.path, [describeFile(file), ...linesOf(hunks), ...inner]];
  });
  return Object.fromEntries(entries);
}

test('symbolic links are described, with their targets', { tag: '@nightly' }, async ({ project }) => {
  project.main.sh('ln -s one moved; ln -s one gone; echo text > turned; git add -A; git commit -qm Links');
  const agent = await project.run({ name: 'task' });
  agent.tree.sh('ln -sf two moved; rm gone; ln -sf three turned; ln -s /etc/passwd new.png');
  expect(await review(agent)).toEqual({
    gone: ['Deleted a symbolic link.', 'delete: one'],
    moved: ['This symbolic link has a new target.', 'delete: one', 'insert: two'],
    'new.png': ['Added a symbolic link.', 'insert: /etc/passwd'],
    turned: ['Was a file, and is now a symbolic link.', 'delete: text', 'insert: three'],
  });
});

test('submodules are described, with the lines that changed in them', { tag: '@nightly' }, async ({ project }) => {
  const agent = await project.run({ name: 'task' });
  const { main } = project;
  const { tree } = agent;
  const addRepository = (name) =>
    `git init -q "${name}"; (cd "${name}"; echo one > ä.txt; git add -A; git commit -qm One); git add "${name}" 2>&1`;
  tree.sh(['my lib', 'dirty', 'gone'].map(addRepository).join('; '));
  tree.sh('git commit -qm Libraries');
  main.sh(`git merge -q --ff-only ${tree.head}`);
  tree.sh('(cd "my lib"; echo two > ä.txt; git commit -qam Two); echo more >> dirty/ä.txt; rm -rf gone');
  tree.sh(addRepository('new').replace('echo one', 'echo new'));
  const changed = 'This submodule has another commit, or changes of its own.';
  expect(await review(agent)).toEqual({
    dirty: [changed, 'dirty/ä.txt', 'normal: one', 'insert: more'],
    gone: ['Deleted a submodule.'],
    'my lib': [changed, 'my lib/ä.txt', 'delete: one', 'insert: two'],
    new: ['Added a submodule.', 'new/ä.txt', 'insert: new'],
  });
});

test('a file in Git LFS is described, and its pointer is not shown', { tag: '@nightly' }, async ({ project }) => {
  needs('git-lfs');
  project.main.sh('git lfs install --local; git lfs track "*.bin" "*.png"');
  project.main.sh('echo one > model.bin; echo old > logo.png; git add -A; git commit -qm Large');
  const agent = await project.run({ name: 'task' });
  agent.tree.sh('echo two > model.bin; echo new > logo.png; echo three > added.bin');
  expect(await review(agent)).toEqual({
    'added.bin': ['Added a binary or very large file.'],
    'logo.png': ['An image.'],
    'model.bin': ['A binary or very large file.'],
  });
  for (const version of ['old', 'new']) {
    const { base64 } = await agent.api.get(`${agent.path}/image`, { path: 'logo.png', version });
    expect(atob(base64)).toBe(`${version}\n`);
  }
});
