// A rescue holds the real bytes of each file, whatever git would make of them.

import { expect, needs } from '../../support/fixtures.ts';
import { Checkout, test } from '../../support/project.ts';

test('a rescue holds the contents of LFS files, also those of unpushed commits and submodules', {
  tag: '@nightly',
}, async ({ roam, project }) => {
  needs('git-lfs');
  const { main } = project;
  const attributes = { '.gitattributes': '*.bin filter=lfs diff=lfs merge=lfs -text\n' };
  main.git('lfs', 'install');
  const library = Checkout.init(roam, 'library');
  library.commit(attributes);
  main.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.path, 'lib');
  main.commit(attributes);
  const agent = await project.stopped('task');
  const { tree } = agent;
  tree.commit({ 'model.bin': 'first version\n' });
  const first = tree.head;
  tree.commit({ 'model.bin': 'second version\n' });
  tree.write({ 'model.bin': 'stashed\n' }).git('stash');
  tree.write({ 'new.bin': 'staged\n' }).git('add', 'new.bin');
  tree.write({ 'new.bin': 'only copy\n' });
  tree.at('lib').commit({ 'inner.bin': 'in a submodule\n' });

  const removed = await agent.remove({ force: true });
  // `git lfs prune` would delete these objects sooner or later, because no branch has their commits.
  main.sh('rm -rf .git/lfs/objects; git stash drop; git gc --prune=now');
  expect(main.git('cat-file', 'blob', `${removed.cleanUp.rescue.ref}:new.bin`)).toBe('only copy');
  const restored = project.restore(removed);
  expect(restored.sh('cat model.bin new.bin lib/inner.bin')).toBe('second version\nonly copy\nin a submodule\n');
  const versions = [`${first}:model.bin`, 'HEAD^:new.bin', 'HEAD^2:model.bin'];
  expect(versions.map((version) => restored.git('cat-file', '--filters', version))).toEqual([
    'first version',
    'staged',
    'stashed',
  ]);
  expect(restored.git('cat-file', 'blob', 'HEAD:new.bin'), 'the branch is fit to push').toContain('oid sha256:');
});

test('a rescue holds the bytes that filters and conversions lose', async ({ project }) => {
  const { main } = project;
  main.git('config', 'filter.strip.clean', 'sed /^output/d');
  main.sh('git config filter.rot.clean "tr a-z n-za-m"; git config filter.rot.smudge "tr a-z n-za-m"');
  main.commit({ '.gitattributes': '*.nb filter=strip\n*.rot filter=rot\n*.txt text\n*.c ident\n' });
  const agent = await project.stopped('task');
  agent.tree.commit({ 'committed.nb': 'code\noutput 1\n' });
  const files = {
    'new "one"\n.nb': 'code\noutput 2\n',
    'a.rot': 'plain\n',
    'mixed.txt': 'one\r\ntwo\n',
    'a.c': '$Id: mine $\n',
  };
  agent.tree.write(files);

  const restored = project.restore(await agent.remove({ force: true }));
  for (const [name, content] of Object.entries({ ...files, 'committed.nb': 'code\noutput 1\n' }))
    expect(restored.read(name), name).toBe(content);
  expect(restored.git('cat-file', 'blob', 'HEAD:a.rot'), 'the branch has what the filter made').toBe('cynva');
});

test('what a filter kept out of a pushed commit goes to the trash', { tag: '@nightly' }, async ({ project }) => {
  project.main.git('config', 'filter.strip.clean', 'sed /^output/d');
  project.main.commit({ '.gitattributes': '*.nb filter=strip\n*.bat eol=crlf\n', 'run.bat': 'echo\r\n' });
  const agent = await project.stopped('task');
  agent.tree.commit({ 'analysis.nb': 'code\noutput of a week\n' });
  agent.tree.git('push', 'origin', 'HEAD');
  expect((await agent.remove()).cleanUp).toMatchObject({ rescue: null, trash: { paths: ['analysis.nb'] } });
  await project.restoreTrash('task');
  expect(agent.tree.read('analysis.nb')).toBe('code\noutput of a week\n');
});
