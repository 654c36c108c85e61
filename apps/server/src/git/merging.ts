// Merges that touch no checkout.

import { RoamError } from '@roam/protocol/errors';
import { gitFailure } from './failures.ts';
import type { Git } from './git.ts';

const WRONG_USAGE = 129;

/** How many of a branch's commits are tried as the one that squashed some work in. */
const MAX_CANDIDATES = 20;

export async function mergeTrees(git: Git, ours: string, theirs: string) {
  const outcome = await git.attempt(['merge-tree', '--write-tree', '--name-only', '--no-messages', '-z', ours, theirs]);
  if (outcome.code === WRONG_USAGE || /unknown rev --write-tree/.test(outcome.stderr)) {
    throw new RoamError('missing-program', 'This git cannot merge without a checkout.', 'Install git 2.38 or later.');
  }
  const [tree = '', ...conflicts] = outcome.stdout.split('\0').filter(Boolean);
  if (!tree) throw gitFailure('work out the merge', outcome);
  return { tree, isClean: outcome.code === 0, conflicts };
}

/** Whether a branch holds all that a commit changed: by a merge, a squash or a rebase. */
export async function isMergedInto(git: Git, tip: string, target: string): Promise<boolean> {
  const fork = await git.answer('merge-base', tip, target);
  if (fork === tip) return true;
  if (!fork || fork === target) return false;
  // Commits that add up to nothing were never merged, though merging them would change nothing.
  const [path] = await git.fields(['diff-tree', '-r', '--name-only', '-z', fork, tip]);
  if (path === undefined) return false;

  // The branch may have changed the same lines since, so its past is tried too.
  const range = ['rev-list', '--first-parent', '--format=%H %T', `${fork}..${target}`];
  const touching = (await git.lines(['--literal-pathspecs', ...range, '--', path])).filter(isFormatted);
  const latest = (await git.lines([...range, '--max-count=1'])).filter(isFormatted);
  const half = MAX_CANDIDATES / 2;
  for (const line of touching.length > 0
    ? new Set([...latest, ...touching.slice(0, half), ...touching.slice(-half)])
    : []) {
    const [commit = '', tree] = line.split(' ');
    const merge = await mergeTrees(git, commit, tip).catch(() => undefined);
    if (merge?.isClean && merge.tree === tree) return true;
  }
  return false;
}

const isFormatted = (line: string) => !line.startsWith('commit ');
