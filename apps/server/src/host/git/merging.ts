// Merges that touch no checkout, and how to tell that one has been made.

import { RoamError } from '@roam/protocol/errors';
import { gitFailure } from './failures.ts';
import type { Git } from './git.ts';
import { commitAsRoam } from './history.ts';

const WRONG_USAGE = 129;

/** So many of the first, and of the last, commits that touch a file are tried as the one that squashed some work in. */
const CANDIDATES = 10;

/** Some work, and the commit by which a branch came to hold it. */
interface Landing {
  tip: string;
  at: string;
}

async function mergeTrees(
  git: Git,
  target: string,
  tip: string,
  earlier: Landing | undefined,
  settings: string[] = [],
) {
  // With the squashed work as a parent, git merges only what has come since.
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
  if (outcome.code === WRONG_USAGE || /unknown rev --write-tree/.test(outcome.stderr)) {
    throw new RoamError('missing-program', 'This git cannot merge without a checkout.', 'Install git 2.38 or later.');
  }
  const [tree = '', ...conflicts] = outcome.stdout.split('\0').filter(Boolean);
  if (!tree) throw gitFailure('work out the merge', outcome);
  return { tree, isClean: outcome.code === 0, conflicts };
}

/** `landed` are earlier tips of the same work, oldest first, which may have been squashed into the target. */
export async function workOutMerge(git: Git, target: string, tip: string, landed: string[]) {
  return mergeTrees(git, target, tip, await lastLanding(git, tip, target, landed));
}

async function lastLanding(git: Git, tip: string, target: string, landed: string[]): Promise<Landing | undefined> {
  for (const [index, earlier] of [...landed.entries()].reverse()) {
    if (earlier === tip || !(await git.isAncestor(earlier, tip))) continue;
    const at = await landingOf(git, earlier, target, landed.slice(0, index));
    return at === undefined || at === earlier ? undefined : { tip: earlier, at };
  }
  return undefined;
}

/** The commit by which a branch holds all that a tip changed, be it by a merge, a squash or a rebase. */
export async function landingOf(git: Git, tip: string, target: string, landed: string[]): Promise<string | undefined> {
  const shared = await git.answer('merge-base', tip, target);
  if (shared === tip) return tip;
  if (!shared || shared === target) return undefined;
  const earlier = await lastLanding(git, tip, target, landed);
  const fork = earlier ? await git.text(['merge-base', tip, target, earlier.tip]) : shared;
  // Commits that add up to nothing were never merged, though merging them would change nothing.
  const [path] = await git.fields(['diff-tree', '-r', '--name-only', '-z', fork, tip]);
  if (path === undefined) return undefined;

  // The branch may have changed the same lines since, so its past is tried too.
  const range = ['--literal-pathspecs', 'rev-list', '--first-parent', '--reverse', `${earlier?.at ?? fork}..${target}`];
  const touching = await git.lines([...range, '--', path]);
  if (touching.length === 0) return undefined;
  const settings = await plainDrivers(git);
  for (const commit of new Set([...touching.slice(0, CANDIDATES), ...touching.slice(-CANDIDATES), target])) {
    const merge = await mergeTrees(git, commit, tip, earlier, settings).catch(() => undefined);
    if (merge?.isClean && merge.tree === (await git.text(['rev-parse', `${commit}^{tree}`]))) return commit;
  }
  return undefined;
}

/** A driver that keeps one side would make any change look merged. */
async function plainDrivers(git: Git): Promise<string[]> {
  const keys = await git.answer('config', '--name-only', '--get-regexp', String.raw`^merge\..*\.driver$`);
  return (keys?.split('\n') ?? []).flatMap((key) => ['-c', `${key}=git merge-file %A %O %B`]);
}
