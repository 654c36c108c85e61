// Makes the worktree of an archived or moved session again, with the commit, the index and the files of its last checkpoint.

import { existsSync } from 'node:fs';
import { RoamError } from '@roam/protocol/errors';
import { Git } from '../../host/git/git.ts';
import { type Checkout, listCheckouts } from '../../host/git/locate.ts';
import type { Variables } from '../../host/git/program.ts';
import { withRepoLock } from '../../host/git/repo-lock.ts';
import type { ArchiveRecord, WorktreeRecord } from '../../platform/database/records/code.ts';
import { firstFree } from '../../platform/ids.ts';
import { readManifest } from '../checkpoints/format.ts';
import { captureBeforeRestore, restoreCheckpoint } from '../checkpoints/restore.ts';
import { rollBackWorktree } from '../worktrees/choose-workdir.ts';
import { isPathInUse } from '../worktrees/create.ts';
import { type EraseDeps, eraseAfterFailure } from '../worktrees/erase.ts';
import { checkOutSubmodules } from '../worktrees/submodules.ts';
import type { Worktree } from '../worktrees/worktree.ts';
import { findInTrash } from './ignored-files.ts';
import { restoreLeftOut } from './left-out.ts';
import { restoreOwnBranch } from './own-branch.ts';
import { restoreHeadLog } from './reflog.ts';

/** A branch as it was when the session was archived. */
interface Wanted {
  branch: string;
  commit: string;
  /** The name to try instead of `branch`. */
  newName?: string;
}

/** No branch is ever moved. If the old one is in use or has gone elsewhere, the worktree gets a new one. */
async function chooseBranch(git: Git, checkouts: Checkout[], { branch, commit }: Wanted) {
  const heads = await git.refs('refs/heads/');
  if (heads.get(`refs/heads/${branch}`) === commit && !checkouts.some((other) => other.branch === branch))
    return { name: branch, isNew: false };
  const names = [...heads.keys()].map((ref) => `${ref.slice('refs/heads/'.length).toLowerCase()}/`);
  // git cannot create `roam/x` if a branch is named `roam`.
  const isBelowBranch = names.some((other) => branch.toLowerCase().startsWith(other));
  const isTaken = (name: string) => names.some((other) => other.startsWith(`${name.toLowerCase()}/`));
  return { name: firstFree(isBelowBranch ? branch.replaceAll('/', '-') : branch, isTaken), isNew: true };
}

/** The worktree is returned with `isBusy` and `isUnused` set. The caller must hold the repository's lock. */
async function addWorktree(deps: EraseDeps, git: Git, old: WorktreeRecord, wanted: Wanted) {
  const { worktrees } = deps;
  const checkouts = await listCheckouts(git);
  const path = firstFree(
    old.path,
    (other) =>
      isPathInUse(worktrees, checkouts, other) || (other !== old.path && worktrees.archives.atPath(other).length > 0),
  );
  const { name, isNew } = await chooseBranch(git, checkouts, { ...wanted, branch: wanted.newName ?? wanted.branch });
  // The agent may have switched to another branch. roam never deletes that one.
  const branchFields =
    wanted.branch === old.branch || wanted.newName ? { branch: name, ownsBranch: isNew } : { ownsBranch: false };
  const worktree = worktrees.add({
    ...old,
    ...branchFields,
    path,
    adminDir: '',
    seen: undefined,
    fingerprint: undefined,
    isUnused: true,
  });
  try {
    const target = isNew ? ['--no-track', '-b', name, '--', path, wanted.commit] : ['--', path, name];
    await git
      .guardedIf(worktree.isUntrusted)
      .text(['worktree', 'add', '--quiet', ...target], { action: 'make a worktree' });
    worktree.update({ adminDir: await new Git(path, git.env).text(['rev-parse', '--absolute-git-dir']) });
    return { worktree, branch: name };
  } catch (error) {
    throw await eraseAfterFailure(deps, worktree, git.env, error);
  }
}

/** For a repository that lacks the checkpoint, as a new clone does. */
async function findFallback(git: Git, { seen, branch, remote, base, mainPath }: WorktreeRecord): Promise<string> {
  const tipsOf = (name: string | null) => (name ? [`refs/heads/${name}`, `refs/remotes/${remote}/${name}`] : []);
  for (const revision of [seen?.head ?? [], tipsOf(branch), tipsOf(base), 'HEAD'].flat()) {
    const commit = await git.commitOf(revision);
    if (commit) return commit;
  }
  throw new RoamError('unknown-ref', `The repository ${mainPath} has no commit.`, 'Fetch its commits, and try again.');
}

/**
 * Returns the worktree, with `isBusy` and `isUnused` set, and notes on what is not as it was. The ignored files are not
 * part of this. A move may give the branch a new name, and brings the files that the checkpoint left out by itself.
 */
export async function recreateWorktree(
  deps: EraseDeps,
  sessionId: string,
  archive: ArchiveRecord & { worktree: WorktreeRecord },
  env: Variables,
  forMove?: { newName: string | undefined },
): Promise<{ worktree: Worktree; notes: string[] }> {
  const { gitDir, mainPath } = archive.worktree;
  if (!existsSync(gitDir))
    throw new RoamError(
      'missing-folder',
      `The repository ${mainPath} is gone, so the worktree cannot be made again.`,
      'Put the repository back there, or clone it there again. Until then, you can still read the session.',
    );
  const repository = new Git(gitDir, env, { GIT_DIR: gitDir });
  const checkpoint = archive.checkpoint && (await repository.commitOf(archive.checkpoint));
  const manifest = checkpoint ? await readManifest(repository, checkpoint) : undefined;
  const wanted = {
    newName: forMove?.newName,
    branch: manifest?.branch?.ref.replace(/^refs\/heads\//, '') ?? archive.worktree.branch ?? `roam/${sessionId}`,
    commit: manifest?.branch?.tip ?? manifest?.head ?? (await findFallback(repository, archive.worktree)),
  };
  const hasHistory = checkpoint || (await repository.commitOf(archive.worktree.start));
  const old = hasHistory
    ? archive.worktree
    : { ...archive.worktree, start: wanted.commit, baseCommit: wanted.commit, merges: [] };

  const { worktree, branch } = await withRepoLock(gitDir, () => addWorktree(deps, repository, old, wanted));
  const notes: string[] = [];
  if (worktree.path !== old.path && !forMove)
    notes.push(`${old.path} is taken, so the worktree is now ${worktree.path}.`);
  if (branch !== wanted.branch && !forMove)
    notes.push(`The branch ${wanted.branch} has moved or is in use, so the worktree is on ${branch}.`);
  try {
    const git = worktree.git(env);
    await withRepoLock(gitDir, () => restoreOwnBranch(worktree, git, archive));
    await restoreHeadLog(worktree, git, archive.headLog ?? []);
    if (checkpoint) {
      const { id: from } = await captureBeforeRestore(git, sessionId, checkpoint);
      await restoreCheckpoint(git, sessionId, {
        from,
        to: checkpoint,
        head: branch === wanted.branch ? 'restore' : 'move',
      });
    } else {
      notes.push(
        `${mainPath} has no checkpoint of the worktree, so it starts from the commit ${wanted.commit.slice(0, 8)}.`,
      );
    }
    notes.push(
      ...(await checkOutSubmodules(git, mainPath, gitDir, worktree.isUntrusted || old.pullRequest !== undefined)),
    );
    if (forMove) return { worktree, notes };
    const entries = findInTrash(deps.trash, archive).filter(({ dropped }) => !dropped);
    const comesFromTrash = (path: string) => entries.some(({ name }) => deps.trash.has(name, path));
    notes.push(...(await restoreLeftOut(worktree, env, manifest?.leftOut ?? [], archive.rescue, comesFromTrash)));
    return { worktree, notes };
  } catch (error) {
    throw await rollBackWorktree(deps, worktree, env, error);
  }
}
