import type { Git } from '../../host/git/git.ts';
import { movesOf } from '../../host/git/history.ts';
import type { ChangeStats } from '../../platform/database/records/code.ts';
import type { Worktree } from '../worktrees/worktree.ts';
import { type Comparison, listChanges } from './changes.ts';

/** Finding a squash is slow, so the answer is kept for as long as the commits in question stay the same. */
const verdicts = new WeakMap<Worktree, { question: string; isLanded: boolean }>();

/** Compares a worktree with the latest commit that it shares with its base, or that was squashed into that. */
export async function comparisonOf(worktree: Worktree, git: Git): Promise<Comparison & { isLanded: boolean }> {
  const [head, { all: targets }] = await Promise.all([git.commitOf('HEAD'), worktree.baseTips(git)]);
  if (!head) return { git, head, base: worktree.record.baseCommit, isLanded: false };
  await worktree.dropUndoneMerges(git, targets);
  const isLanded = await isAllLanded(worktree, git, head, targets);

  const { baseCommit } = worktree.record;
  // The commits of the record may have been pruned since.
  const base =
    (await git.answer('merge-base', head, baseCommit, ...targets, ...worktree.mergedTips.slice(-1))) ??
    (await git.answer('merge-base', head, ...targets));
  return { git, head, base: base ?? (await git.emptyTree()), isLanded };
}

/** Being level with the base is not enough: an agent that only pulled, or threw its commit away, has landed nothing. */
async function isAllLanded(worktree: Worktree, git: Git, head: string, targets: string[]): Promise<boolean> {
  const { branch, start, baseCommit } = worktree.record;
  const [moves, branchTip = head] = await Promise.all([movesOf(git), git.commitOf(`refs/heads/${branch}`)]);
  const isCommit = ({ subject }: { subject: string }) => /^(commit|cherry-pick|revert|am)\b/.test(subject);
  const lastMade =
    moves.some(isCommit) && moves.find((move) => isCommit(move) || move.subject.includes('(finish)'))?.id;
  const own = lastMade || start;

  const question = () => [head, own, branchTip, ...targets, ...worktree.mergedTips].join();
  const known = verdicts.get(worktree);
  if (known?.question === question()) return known.isLanded;
  const merge = (await git.isAncestor(own, baseCommit)) ? undefined : await worktree.mergeOf(git, head, targets);
  if (merge) worktree.noteMerged(merge);
  let isLanded = merge !== undefined;
  for (const tip of [own, branchTip]) isLanded &&= (await worktree.mergeOf(git, tip, targets)) !== undefined;
  verdicts.set(worktree, { question: question(), isLanded });
  return isLanded;
}

export async function survey(worktree: Worktree, git: Git): Promise<ChangeStats> {
  const [comparison, branch = null] = await Promise.all([comparisonOf(worktree, git), git.branch()]);
  const { counts } = await listChanges(comparison);
  return { branch, head: comparison.head ?? null, counts, isMerged: comparison.isLanded && counts.uncommitted === 0 };
}
