import { RoamError } from '@roam/protocol/errors';
import type { Merge } from '@roam/protocol/repos';
import type { Git } from '../../host/git/git.ts';
import type { PullRequests } from '../pull-requests/pull-requests.ts';
import type { Worktree } from '../worktrees/worktree.ts';
import { mergeLocally } from './local-merge.ts';
import { mergePullRequest } from './pull-request.ts';
import { notReady, uncommittedError, type Work } from './work.ts';

/**
 * Merges through the session's pull request if it has one. Merges locally only if it certainly has none, or if the user
 * asks for that.
 */
export async function merge(work: Work, pulls: PullRequests, options: Merge): Promise<string> {
  const { session, worktree, git, changes } = work;
  if (changes.counts.uncommitted > 0) throw uncommittedError(work);

  if (!options.local && options.into === undefined) {
    const [failure] = await pulls.check([session], git.env);
    const open = pulls.openOf(session);
    if (failure) {
      const isPushed = await git.commitOf(worktree.remote(git)?.trackingRef(worktree.branch ?? '') ?? '');
      if (isPushed || options.push || pulls.of(session).length > 0)
        throw notReady(
          `Could not check whether "${session.name}" has a pull request. ${failure.message}`,
          `${failure.remedy} Or merge here, with --local.`,
        );
    }
    if (open) return mergePullRequest(work, pulls, open, options);
  }
  if (worktree.record.seen?.isMerged && !options.push) return `The work of "${session.name}" is merged already.`;
  return mergeLocally(work, options);
}

export async function changeBase(worktree: Worktree, git: Git, base: string): Promise<void> {
  if (base === worktree.branch || (await worktree.baseTips(git, base)).all.length === 0)
    throw new RoamError(
      'unknown-ref',
      `There is no other branch "${base}" to merge into.`,
      'Check the spelling, or fetch it first.',
    );
  // The recorded merges were into the old base, so they do not apply to the new one.
  if (base !== worktree.record.base) worktree.update({ base, merges: [] });
}
