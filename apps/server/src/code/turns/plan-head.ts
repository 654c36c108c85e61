// Decides whether a rewind may move the branch back. It never takes a published commit off the branch.

import type { Git } from '../../host/git/git.ts';
import { type Commit, listCommits, readReflog } from '../../host/git/history.ts';
import { listCheckouts } from '../../host/git/locate.ts';
import { Remote } from '../../host/git/remote.ts';
import type { RewindRecord } from '../../platform/database/records/turn.ts';
import type { Manifest } from '../checkpoints/format.ts';
import type { Worktree } from '../worktrees/worktree.ts';
import type { Checkout } from './checkouts.ts';

export interface HeadPlan extends Pick<RewindRecord, 'head' | 'otherBranch'> {
  /** The commits that leave the branch. */
  dropped: Commit[];
  /** Why the branch stays where it is. */
  reason?: string;
}

/** Matches the reflog's note on a commit that was made in this checkout, and not fetched. */
const MADE_HERE =
  /^(commit|cherry-pick|revert|am)\b|^[^:]*\((pick|continue|reword|edit|squash|fixup|merge)\)|: Merge made/;

/** The remote is asked too, because a push to a URL leaves no trace here. */
async function listRemoteTips({ git, gitDir }: Checkout): Promise<[ref: string, commit: string][]> {
  const listing = await (await Remote.of(git, gitDir))?.list().catch(() => undefined);
  const asked = [...(listing?.branches ?? [])].map(([name, commit]): [string, string] => [`/${name}`, commit]);
  return [...(await git.refs('refs/remotes/')), ...asked];
}

async function reachedFrom(git: Git, tips: string[], among: Commit[], excluded: string[]): Promise<Commit[]> {
  const unreached = new Set(
    (
      await listCommits(
        git,
        among.map(({ id }) => id),
        [...excluded, ...tips],
      )
    ).map(({ id }) => id),
  );
  return among.filter(({ id }) => !unreached.has(id));
}

/** A commit that only rewords one of the base's looks like a squash of it. It has not been merged, so it is left out. */
async function listMergedTips(git: Git, worktree: Worktree, [target]: string[]): Promise<string[]> {
  const tips = [...(await worktree.baseTips(git)).all];
  for (const { tip, at } of worktree.record.merges)
    if (!(at && target && (await git.isAncestor(at, target)))) tips.push(tip);
  return tips;
}

/** Other people's commits that came with a pull or a merge may leave the branch, unless the branch was pushed with them. */
async function findPublished(
  checkout: Checkout,
  branch: string,
  dropped: Commit[],
  excluded: string[],
): Promise<Commit | undefined> {
  const { git, worktree } = checkout;
  const remoteTips = await listRemoteTips(checkout);
  const ownTips = remoteTips.flatMap(([ref, commit]) => (ref.endsWith(`/${branch}`) ? commit : []));
  const [pushed] = await reachedFrom(git, [...ownTips, worktree?.record.fork?.pushed ?? []].flat(), dropped, excluded);
  if (pushed) return pushed;

  // git does not record whether a tag has been pushed.
  const tips = [...remoteTips, ...(await git.refs('refs/tags/'))].map(([, commit]) => commit);
  const merged = worktree ? await listMergedTips(git, worktree, excluded) : [];
  const elsewhere = await reachedFrom(git, [...tips, ...merged], dropped, excluded);
  const madeHere = new Set((await readReflog(git)).flatMap(({ id, subject }) => (MADE_HERE.test(subject) ? id : [])));
  return elsewhere.find(({ id }) => madeHere.has(id));
}

/** `exempt` is a commit that may leave the branch in any case: the one that a rewind, which is now undone, had put there. */
export async function planHead(
  checkout: Checkout,
  current: Manifest,
  target: Manifest,
  exempt: string | null,
): Promise<HeadPlan> {
  const { git } = checkout;
  const { branch } = target;
  if (!branch) return { head: 'restore', dropped: [] };
  const name = branch.ref.replace('refs/heads/', '');
  const isOtherBranch = branch.ref !== current.branch?.ref;
  if (isOtherBranch && checkout.worktree?.record.formerBranches?.includes(name))
    return { head: 'keep', dropped: [], reason: `The branch ${name} is another one on this machine` };
  const elsewhere = isOtherBranch && (await listCheckouts(git)).find((other) => other.branch === name);
  if (elsewhere)
    return { head: 'keep', dropped: [], reason: `The branch ${name} is now checked out in ${elsewhere.path}` };

  const tip = (await git.commitOf(branch.ref)) ?? null;
  const excluded = [branch.tip ?? []].flat();
  const dropped = await listCommits(git, [tip ?? []].flat(), excluded);
  const protectedCommits = exempt ? await listCommits(git, [tip ?? []].flat(), [...excluded, exempt]) : dropped;
  const published = protectedCommits.length > 0 && (await findPublished(checkout, name, protectedCommits, excluded));
  if (published)
    return {
      head: 'keep',
      dropped: [],
      reason: `The commit ${published.id.slice(0, 8)} has been pushed, merged or tagged`,
    };
  return { head: 'restore', dropped, otherBranch: isOtherBranch ? { ref: branch.ref, tip } : undefined };
}
