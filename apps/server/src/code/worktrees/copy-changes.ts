// Copies a checkout's uncommitted changes into a new worktree. The checkout's files and its index are not touched.

import { RoamError } from '@roam/protocol/errors';
import { pluralize } from '@roam/protocol/work-text';
import type { Git } from '../../host/git/git.ts';
import { createScratchIndex, SCRATCH_INDEX_FLAGS, withScratchIndex } from '../../host/git/scratch-index.ts';
import { refuseCopiedAgentSettings } from './trust.ts';

/** Returns notes for the user. `start` is the commit that `target` has checked out. */
export async function copyChanges(source: Git, target: Git, start: string, isUntrusted: boolean): Promise<string[]> {
  if (start !== (await source.commitOf('HEAD'))) {
    const cause = `The changes in ${source.folder} cannot be copied to a worktree that starts from another commit.`;
    throw new RoamError('refused', cause, {
      cli: 'Leave out --branch, or name a new branch.',
      web: 'Clear Branch in Options, or name a new branch.',
    });
  }
  const untracked = await source.fields(['ls-files', '-z', '--others', '--exclude-standard']);
  // git lists a nested repository as a folder, and would add only a link to its commit.
  const nestedRepos = untracked.filter((path) => path.endsWith('/'));
  const tree = await withScratchIndex(createScratchIndex(source), async (git) => {
    const exclusions = nestedRepos.map((path) => `:(exclude,literal)${path}`);
    const action = `read the changes in ${source.folder}`;
    await git.text([...SCRATCH_INDEX_FLAGS, 'add', '--all', '--sparse', '--', '.', ...exclusions], { action });
    return git.text([...SCRATCH_INDEX_FLAGS, 'write-tree'], { action });
  });

  const notes = nestedRepos.slice(0, 3).map((path) => `${path} was not copied, because it is a repository of its own.`);
  const changed = await source.fields(['diff-tree', '-r', '-z', '--name-only', start, tree]);
  if (changed.length === 0) return notes;
  if (isUntrusted) refuseCopiedAgentSettings(changed, source.folder);
  const action = `copy the changes to ${target.folder}`;
  await target.text(['read-tree', '--reset', '-u', tree], { action });
  await target.text(['reset', '--quiet'], { action });
  const remedy = 'Before you merge, put the originals aside with `git stash --include-untracked`.';
  return [
    `Uncommitted changes to ${pluralize(changed.length, 'path')} were copied from ${source.folder}. ${remedy}`,
    ...notes,
  ];
}
