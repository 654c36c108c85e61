import type { Git } from '../git/git.ts';
import { isMergedInto } from '../git/merging.ts';
import { movesOf } from '../worktrees/unsaved.ts';
import type { Seen, Worktree } from '../worktrees/worktree.ts';
import { type Comparison, listChanges } from './changes.ts';

/** What was last tried, and found not to be merged. */
const tried = new WeakMap<Worktree, string>();

/** Compares a worktree with the latest commit that it shares with its base, or that was squashed into that. */
export async function comparisonOf(worktree: Worktree, git: Git): Promise<Comparison> {
  const [head, { all: targets }] = await Promise.all([git.commitOf('HEAD'), worktree.baseTips(git)]);
  if (!head) return { git, head, base: worktree.record.baseCommit };

  const attempt = [head, ...targets].join();
  if (tried.get(worktree) !== attempt && !worktree.record.mergedTips.includes(head)) {
    const merges = await Promise.all(targets.map((target) => isMergedInto(git, head, target)));
    if (merges.includes(true) && (await hasOwnCommits(worktree, git))) worktree.noteMerged(head);
    tried.set(worktree, attempt);
  }

  const { baseCommit, mergedTips } = worktree.record;
  const others = [baseCommit, ...targets, ...mergedTips.slice(-1)];
  // The commits of the record may have been pruned since.
  const base = (await git.answer('merge-base', head, ...others)) ?? (await git.answer('merge-base', head, ...targets));
  return { git, head, base: base ?? (await git.emptyTree()) };
}

/** An agent that only pulled is level with its base too, but nothing of its own was merged. */
async function hasOwnCommits({ record }: Worktree, git: Git): Promise<boolean> {
  return (
    Boolean(record.seen?.counts?.commits) ||
    (await movesOf(git)).some(({ subject }) => /^(commit|cherry-pick|revert)\b/.test(subject))
  );
}

export async function survey(worktree: Worktree, git: Git): Promise<Seen> {
  const [comparison, branch = null] = await Promise.all([comparisonOf(worktree, git), git.branch()]);
  const { counts } = await listChanges(comparison);
  const { head = null } = comparison;
  const last = worktree.record.mergedTips.at(-1);
  // After a merge, the agent may have pulled.
  const isMerged =
    last !== undefined &&
    counts.files + counts.uncommitted === 0 &&
    (counts.commits === 0 || (head !== null && (await git.isAncestor(last, head))));
  return { branch, head, counts, isMerged };
}
