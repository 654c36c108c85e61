// A file that git reports as unchanged can still differ from what a checkout would write: in its line ends, in what a
// filter strips from it, or in its permissions. Reading every file would be slow, so a checkpoint looks at the likely ones.

import { MAX_CHECKPOINT_FILES } from '@roam/protocol/limits';
import type { Git } from '../../host/git/git.ts';
import { OTHER_FILTERS } from '../worktrees/converted-files.ts';
import { CHECKPOINT_FLAGS, RAW, readManifest } from './format.ts';

/** Returns the files that the previous checkpoint looked after, and those in the commits since. At first, those with a filter. */
export async function listLikelyInexact(
  git: Git,
  previous: string | undefined,
  head: string | null,
): Promise<string[]> {
  if (!previous) return git.fields([...CHECKPOINT_FLAGS, 'ls-files', '-z', '--', ...OTHER_FILTERS], RAW);
  const before = await readManifest(git, previous);
  const known = before.permissions.map(([path]) => path);
  if (!head || head === before.head) return known;
  const committed = await git.fields(
    ['diff-tree', '-r', '-z', '--name-only', before.head ?? (await git.emptyTree()), head],
    RAW,
  );
  // So many files come from a pull or a switch of branches, and then git itself has written them.
  return committed.length > MAX_CHECKPOINT_FILES ? known : [...known, ...committed];
}
