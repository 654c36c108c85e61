// The branch that roam made is deleted with its worktree. A checkpoint has that branch only if it was checked out, and never
// has its upstream, without which a plain `git push` fails.

import type { Git } from '../../host/git/git.ts';
import type { ArchiveRecord, WorktreeRecord } from '../../platform/database/records/code.ts';
import { URL_WITH_PASSWORD } from '../../sessions/erased-secrets.ts';
import type { Worktree } from '../worktrees/worktree.ts';

const UPSTREAM_KEYS = ['remote', 'merge', 'pushRemote'];

export async function readOwnBranch(
  { branch }: Pick<WorktreeRecord, 'branch'>,
  git: Git,
): Promise<ArchiveRecord['ownBranch']> {
  const tip = branch && (await git.commitOf(`refs/heads/${branch}`));
  if (!tip) return undefined;
  const upstream: Record<string, string> = {};
  for (const key of UPSTREAM_KEYS) {
    const value = await git.tryText('config', '--local', '--get', `branch.${branch}.${key}`);
    if (value) upstream[key] = value;
  }
  return { tip, upstream: Object.values(upstream).some((value) => URL_WITH_PASSWORD.test(value)) ? {} : upstream };
}

/** A branch that someone else has made under the same name is left alone. The caller must hold the repository's lock. */
export async function restoreOwnBranch(worktree: Worktree, git: Git, { worktree: old, ownBranch }: ArchiveRecord) {
  const { branch, ownsBranch } = worktree.record;
  if (!ownBranch || !branch || !old?.ownsBranch || branch !== old.branch) return;
  if (!ownsBranch) {
    if ((await git.attempt(['branch', '--no-track', '--', branch, ownBranch.tip])).code !== 0) return;
    worktree.update({ ownsBranch: true });
  }
  for (const [key, value] of Object.entries(ownBranch.upstream))
    await git.attempt(['config', '--local', '--', `branch.${branch}.${key}`, value]);
}
