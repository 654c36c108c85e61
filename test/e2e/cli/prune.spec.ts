import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/project.ts';

test('pruning takes the oldest ended sessions, and none that is pinned or has unsaved work', {
  tag: '@nightly',
}, async ({ roam, scripted, project }) => {
  const unsaved = await project.stopped('unsaved');
  unsaved.tree.write({ 'work.txt': 'hours of it' });
  const clean = await project.stopped('clean');
  for (const name of ['pinned', 'first', 'second']) {
    await roam.start(name, 'head -c 560000 /dev/urandom | base64');
    await roam.ended(name);
  }
  await roam.ok(['pin', 'pinned']);
  await roam.start('running', ['cat']);
  const names = async () => (await roam.sessions()).map(({ name }) => name);
  expect(await roam.refused(['prune'])).toContain('an age or a size');
  expect(await roam.ok(['prune', '--older-than', '1h'])).toContain('No ended session');

  const planned = await roam.json(['prune', '--max-size-mb', '2', '--dry-run']);
  expect(await names()).toHaveLength(6);
  const expected = { removed: [{ name: 'clean' }, { name: 'first' }], kept: [{ name: 'unsaved' }, { name: 'pinned' }] };
  expect(planned).toMatchObject(expected);
  expect(await roam.json(['prune', '--max-size-mb', '2'])).toMatchObject(expected);
  expect([clean.tree.has(), unsaved.tree.has('work.txt')]).toEqual([false, true]);

  scripted.configure('prune.max_size_mb = 1');
  expect(await roam.json(['prune']), 'the settings spare what has just ended').toMatchObject({ removed: [] });
  scripted.configure('prune.older_than = "1ms"');
  await roam.restart();
  await expect.poll(names).toEqual(['unsaved', 'pinned', 'running']);
});

test('pruning removes nothing for a size that it cannot reach, and names the cause', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  await roam.start('small', 'echo done');
  await roam.ended('small');
  await roam.start('large', 'head -c 1500000 /dev/urandom | base64; echo END; cat');
  await roam.shows('large', 'END');
  expect(await roam.ok(['prune', '--max-size-mb', '1'])).toMatch(/^Nothing is removed.*"large".*has not ended/);
  await roam.ok(['stop', 'large']);
  await roam.ok(['pin', 'large']);
  expect(await roam.json(['prune', '--max-size-mb', '1'])).toEqual({
    removed: [],
    kept: [],
    overSize: expect.stringContaining('It is pinned'),
  });

  scripted.configure('prune.max_size_mb = 1');
  await roam.restart();
  await expect.poll(() => roam.ok(['status'])).toContain('"large"');
  const byAge = await roam.json(['prune', '--max-size-mb', '1', '--older-than', '1ms']);
  expect(byAge.removed).toMatchObject([{ name: 'small' }]);
});
