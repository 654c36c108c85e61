// Finds the work in a worktree that is neither pushed nor merged. Nothing here uses the network.

import type { Git } from '../../host/git/git.ts';
import { type Commit, findPastCheckouts, listAutostashes, listCommits, readReflog } from '../../host/git/history.ts';
import type { Variables } from '../../host/git/program.ts';
import { findUnsavedInNested } from './nested.ts';
import { findUncommitted, NO_FILES, type UnsavedWork } from './uncommitted.ts';
import type { Worktree } from './worktree.ts';

/** If the worktree's folder is gone, its branch may still exist, so git runs in the shared repository instead. */
const gitOf = (worktree: Worktree, env: Variables) =>
  worktree.isIntact() ? worktree.git(env) : worktree.sharedGit(env);

/** Finds the worktree's commits that are neither merged nor reachable from any commit in `pushed`. */
export async function findUnsavedCommits(worktree: Worktree, env: Variables, pushed: string[]) {
  const git = gitOf(worktree, env);
  const { branch, start } = worktree.record;
  const { all: baseTips } = await worktree.baseTips(git);
  await worktree.dropUndoneMerges(git, baseTips);
  const candidates = [
    ...(worktree.isIntact() ? await findWorktreeOnlyTips(git) : []),
    await git.commitOf(`refs/heads/${branch}`),
  ];
  const excluded = [start, ...pushed, ...worktree.mergedTips, ...baseTips];
  const tips: string[] = [];
  for (const tip of new Set(candidates)) {
    if (!tip || (await listCommits(git, [tip], excluded)).length === 0) continue;
    ((await worktree.findMerge(git, tip, baseTips)) ? excluded : tips).push(tip);
  }
  return { tips, commits: await listCommits(git, tips, excluded) };
}

/** Returns the worktree's own unsaved work first, even if there is none, followed by that of each nested repository. */
export async function findUnsaved(worktree: Worktree, env: Variables, pushed: string[]): Promise<UnsavedWork[]> {
  const git = gitOf(worktree, env);
  const found = { git, path: '', ...(await findUnsavedCommits(worktree, env, pushed)) };
  if (!worktree.isIntact()) return [{ ...found, head: undefined, uncommitted: NO_FILES, stashes: [] }];

  const stashes = [...(await findStashesMadeIn(worktree, git)), ...(await listAutostashes(git))];
  const own = { ...found, head: await git.commitOf('HEAD'), uncommitted: await findUncommitted(git), stashes };
  return [own, ...(await findUnsavedInNested(worktree, own))];
}

/** Finds the commits that are kept only by this worktree's HEAD, its reflog or its per-worktree refs. */
async function findWorktreeOnlyTips(git: Git): Promise<(string | undefined)[]> {
  const { detached } = findPastCheckouts(await readReflog(git));
  const abandoned = new Set(
    (await listCommits(git, detached, [], ['--branches', '--tags', '--remotes'])).map(({ id }) => id),
  );
  return [
    await git.commitOf('HEAD'),
    ...detached.filter((tip) => abandoned.has(tip)),
    ...(await git.refs('refs/worktree/')).values(),
  ];
}

/**
 * All checkouts share one list of stashes. A stash belongs to this worktree if it is newer than the worktree, and was
 * made on a branch or commit that the worktree has had checked out.
 */
export async function findStashesMadeIn({ record }: Worktree, git: Git): Promise<Commit[]> {
  const stashes = await readReflog(git, 'refs/stash', '%ct %P%x00%gs');
  if (stashes.length === 0) return [];
  const reflog = await readReflog(git);
  const branches = [record.branch, await git.branch(), ...findPastCheckouts(reflog).branches];
  return stashes.flatMap(({ id, subject: fields }) => {
    const [origin = '', subject = ''] = fields.split('\0');
    const [seconds, parent] = origin.split(' ');
    const branch = /^(?:WIP on|On) (.+?):/.exec(subject)?.[1];
    const isHere =
      branch === '(no branch)' ? reflog.some((move) => move.id === parent) : branch && branches.includes(branch);
    return isHere && Number(seconds) + 1 > Date.parse(record.createdAt) / 1000 ? { id, subject } : [];
  });
}
