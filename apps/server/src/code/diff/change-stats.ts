import type { Git } from '../../host/git/git.ts';
import { readReflog } from '../../host/git/history.ts';
import type { ChangeStats } from '../../platform/database/records/code.ts';
import { RESTORE_NOTE } from '../checkpoints/restore.ts';
import type { Worktree } from '../worktrees/worktree.ts';
import { type Comparison, listChanges } from './changes.ts';

/** Detecting a squash merge is slow, so the result is cached until one of the commits involved changes. */
const mergeCheckCache = new WeakMap<Worktree, { cacheKey: string; isMerged: boolean }>();

/**
 * Chooses the commit to diff a worktree against: the latest one that it shares with its base, or that was squashed into
 * the base.
 */
export async function compareWithBase(worktree: Worktree, git: Git): Promise<Comparison & { isMerged: boolean }> {
  const [head, { all: targets }] = await Promise.all([git.commitOf('HEAD'), worktree.baseTips(git)]);
  if (!head) return { git, head, base: worktree.record.baseCommit, isMerged: false };
  await worktree.dropUndoneMerges(git, targets);
  const isMerged = await isAllWorkMerged(worktree, git, head, targets);

  const { baseCommit } = worktree.record;
  // git may have pruned the commits that the record names, so the second attempt leaves them out.
  const base =
    (await git.tryText('merge-base', head, baseCommit, ...targets, ...worktree.mergedTips.slice(-1))) ??
    (await git.tryText('merge-base', head, ...targets));
  return { git, head, base: base ?? (await git.emptyTree()), isMerged };
}

/**
 * Whether the agent made commits and all of them are merged. Being level with the base is not enough: an agent that
 * only pulled, or that discarded its commit, has merged nothing.
 */
async function isAllWorkMerged(worktree: Worktree, git: Git, head: string, targets: string[]): Promise<boolean> {
  const { branch, start, baseCommit } = worktree.record;
  const [reflog, branchTip = head] = await Promise.all([readReflog(git), git.commitOf(`refs/heads/${branch}`)]);
  // After a rewind or a fork, the work ends at the checkpoint's commit.
  const isCommit = ({ subject }: { subject: string }) =>
    /^(commit|cherry-pick|revert|am)\b/.test(subject) || subject === RESTORE_NOTE;
  const lastMade =
    reflog.some(isCommit) && reflog.find((entry) => isCommit(entry) || entry.subject.includes('(finish)'))?.id;
  const lastOwnCommit = lastMade || start;

  const cacheKey = () => [head, lastOwnCommit, branchTip, ...targets, ...worktree.mergedTips].join();
  const cached = mergeCheckCache.get(worktree);
  if (cached?.cacheKey === cacheKey()) return cached.isMerged;
  const merge = (await git.isAncestor(lastOwnCommit, baseCommit))
    ? undefined
    : await worktree.findMerge(git, head, targets);
  if (merge) worktree.recordMerge(merge);
  let isMerged = merge !== undefined;
  for (const tip of [lastOwnCommit, branchTip])
    isMerged &&= (await worktree.findMerge(git, tip, targets)) !== undefined;
  mergeCheckCache.set(worktree, { cacheKey: cacheKey(), isMerged });
  return isMerged;
}

export async function computeChangeStats(worktree: Worktree, git: Git): Promise<ChangeStats> {
  const [comparison, branch = null] = await Promise.all([compareWithBase(worktree, git), git.branch()]);
  const { counts } = await listChanges(comparison);
  return { branch, head: comparison.head ?? null, counts, isMerged: comparison.isMerged && counts.uncommitted === 0 };
}
