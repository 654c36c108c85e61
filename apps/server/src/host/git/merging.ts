// Calculates merges without touching any checkout, and detects whether work has already been merged.

import { RoamError } from '@roam/protocol/errors';
import { gitFailure } from './failures.ts';
import type { Git } from './git.ts';
import { commitAsRoam } from './history.ts';

const USAGE_EXIT_CODE = 129;

/** The search for a squash commit tries this many of the first, and of the last, commits that touch a changed file. */
const MAX_CANDIDATES = 10;

/** An earlier tip of the work, and the commit (`at`) that brought its changes into the target branch. */
interface EarlierMerge {
  tip: string;
  at: string;
}

async function mergeTrees(
  git: Git,
  target: string,
  tip: string,
  earlier: EarlierMerge | undefined,
  settings: string[] = [],
) {
  // A temporary commit makes the squashed tip a parent of the target, so that git merges only the work since that tip.
  const ours = earlier ? await commitAsRoam(git, `${target}^{tree}`, [target, earlier.tip], 'As if merged') : target;
  const outcome = await git.attempt([
    ...settings,
    'merge-tree',
    '--write-tree',
    '--name-only',
    '--no-messages',
    '-z',
    ours,
    tip,
  ]);
  if (outcome.code === USAGE_EXIT_CODE || /unknown rev --write-tree/.test(outcome.stderr)) {
    throw new RoamError('missing-program', 'This git cannot merge without a checkout.', 'Install git 2.38 or later.');
  }
  const [tree = '', ...conflicts] = outcome.stdout.split('\0').filter(Boolean);
  if (!tree) throw gitFailure('work out the merge', outcome);
  return { tree, isClean: outcome.code === 0, conflicts };
}

/**
 * Returns the tree and the conflicts of a merge. `earlierTips` lists, oldest first, the tips of this work that may
 * already have been squashed into the target.
 */
export async function computeMerge(git: Git, target: string, tip: string, earlierTips: string[]) {
  return mergeTrees(git, target, tip, await findEarlierMerge(git, tip, target, earlierTips));
}

/** Returns the latest earlier tip if it was squashed or rebased into the target. After a true merge, git needs no help. */
async function findEarlierMerge(
  git: Git,
  tip: string,
  target: string,
  earlierTips: string[],
): Promise<EarlierMerge | undefined> {
  for (const [index, earlier] of [...earlierTips.entries()].reverse()) {
    if (earlier === tip || !(await git.isAncestor(earlier, tip))) continue;
    const at = await findMergeCommit(git, earlier, target, earlierTips.slice(0, index));
    return at === undefined || at === earlier ? undefined : { tip: earlier, at };
  }
  return undefined;
}

/**
 * Returns the commit that brought all the changes of `tip` into `target`, by a merge, a squash or a rebase. Returns
 * undefined if they are not merged.
 */
export async function findMergeCommit(
  git: Git,
  tip: string,
  target: string,
  earlierTips: string[],
): Promise<string | undefined> {
  const mergeBase = await git.tryText('merge-base', tip, target);
  if (mergeBase === tip) return tip;
  if (!mergeBase || mergeBase === target) return undefined;
  const earlier = await findEarlierMerge(git, tip, target, earlierTips);
  const fork = earlier ? await git.text(['merge-base', tip, target, earlier.tip]) : mergeBase;
  // Commits whose changes cancel out would look merged, since merging them changes nothing. They count as not merged.
  const [path] = await git.fields(['diff-tree', '-r', '--name-only', '-z', fork, tip]);
  if (path === undefined) return undefined;

  // The work is in a commit if merging it there changes nothing. The target may have changed the same lines again since,
  // so its earlier commits are tried too.
  const range = ['--literal-pathspecs', 'rev-list', '--first-parent', '--reverse', `${earlier?.at ?? fork}..${target}`];
  const touching = await git.lines([...range, '--', path]);
  if (touching.length === 0) return undefined;
  const settings = await overrideMergeDrivers(git);
  for (const commit of new Set([...touching.slice(0, MAX_CANDIDATES), ...touching.slice(-MAX_CANDIDATES), target])) {
    const merge = await mergeTrees(git, commit, tip, earlier, settings).catch(() => undefined);
    if (merge?.isClean && merge.tree === (await git.text(['rev-parse', `${commit}^{tree}`]))) return commit;
  }
  return undefined;
}

/** Returns flags that replace custom merge drivers. A driver that always keeps one side would make any change look merged. */
async function overrideMergeDrivers(git: Git): Promise<string[]> {
  const keys = await git.tryText('config', '--name-only', '--get-regexp', String.raw`^merge\..*\.driver$`);
  return (keys?.split('\n') ?? []).flatMap((key) => ['-c', `${key}=git merge-file %A %O %B`]);
}
