// Makes an arriving agent's worktree from its package.

import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, realpath, unlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { recreateWorktree } from '../../code/archive/recreate-worktree.ts';
import { deleteCheckpoints } from '../../code/checkpoints/capture.ts';
import { isFileOrLink, pathOnDisk } from '../../code/checkpoints/disk.ts';
import { CHECKPOINT_FLAGS, checkpointRef, readManifest } from '../../code/checkpoints/format.ts';
import { slugify } from '../../code/repos/names.ts';
import { type EraseDeps, eraseWorktree } from '../../code/worktrees/erase.ts';
import { findLfsStore, lfsObjectPath } from '../../code/worktrees/lfs-objects.ts';
import { isBranchName } from '../../code/worktrees/starting-point.ts';
import { moveContents, toRaw, toText } from '../../code/worktrees/trash/files.ts';
import { UNTRUSTED_REF_PREFIX } from '../../code/worktrees/trust.ts';
import type { Worktree } from '../../code/worktrees/worktree.ts';
import { Git } from '../../host/git/git.ts';
import type { Variables } from '../../host/git/program.ts';
import { Remote } from '../../host/git/remote.ts';
import { withRepoLock } from '../../host/git/repo-lock.ts';
import type { RepoRecord, WorktreeRecord } from '../../platform/database/records/code.ts';
import type { ArrivalRecord } from '../../platform/database/records/move.ts';
import type { Settings } from '../../platform/settings.ts';
import { badPackageError } from '../errors.ts';
import { bundleRef, PARTS, type Work } from '../package/manifest.ts';
import { findBranchObstacle } from './check.ts';

export interface UnpackWorkDeps extends EraseDeps {
  settings: Settings;
}

interface Request {
  sessionId: string;
  repo: RepoRecord;
  work: Work;
  /** The unpacked package. */
  folder: string;
  env: Variables;
  beforeAdvance(advanced: ArrivalRecord['advanced']): void;
}

const updateRef = (git: Git, ...args: string[]) => git.text([...CHECKPOINT_FLAGS, 'update-ref', ...args]);

async function takeCommits(git: Git, { sessionId, repo, work, folder }: Request): Promise<void> {
  const ref = bundleRef(sessionId);
  const flags = ['--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--no-auto-gc'];
  const fetch = [
    '-c',
    'protocol.file.allow=always',
    'fetch',
    ...flags,
    '--',
    join(folder, PARTS.bundle),
    `+${ref}:${ref}`,
  ];
  await withRepoLock(repo.gitDir, async () => {
    await git.text([...CHECKPOINT_FLAGS, ...fetch], { action: "unpack the agent's commits" });
    await updateRef(git, checkpointRef(sessionId), work.checkpoint);
    for (const commit of work.untrustedCommits) await updateRef(git, UNTRUSTED_REF_PREFIX + commit, commit);
    await updateRef(git, '-d', ref);
  });
}

/** An object is named after its hash, which other worktrees rely on too. */
async function takeLfsObjects(git: Git, folder: string): Promise<void> {
  for (const id of existsSync(folder) ? await readdir(folder) : []) {
    const hash = createHash('sha256');
    await pipeline(createReadStream(join(folder, id)), hash);
    if (hash.digest('hex') !== id) throw badPackageError('a Git LFS object is damaged');
    const path = lfsObjectPath(await findLfsStore(git), id);
    await mkdir(dirname(path), { recursive: true });
    if (!existsSync(path)) await copyFile(join(folder, id), path);
  }
}

/** Returns the branch that was checked out, and a new name for it if it cannot have its own here. */
async function claimBranch(git: Git, { sessionId, work, beforeAdvance }: Request) {
  const { branch: checkedOut, head } = await readManifest(git, work.checkpoint);
  const branch = checkedOut?.ref.replace(/^refs\/heads\//, '') ?? work.worktree.branch ?? `roam/${sessionId}`;
  const ref = `refs/heads/${branch}`;
  const tip = await git.commitOf(checkedOut?.tip ?? head ?? '');
  for (const name of [branch, work.worktree.branch, work.worktree.base, work.worktree.fork?.branch])
    if (name && !(await isBranchName(git, name))) throw badPackageError('the name of a branch is not valid');
  if (
    !tip ||
    (checkedOut?.ref ?? ref) !== ref ||
    [head, checkedOut?.tip ?? tip].some((id) => !/^[\da-f]+$/.test(id ?? ''))
  )
    throw badPackageError('its checkpoint is not valid');

  const obstacle = await findBranchObstacle(git, branch, [tip]);
  if (obstacle && work.needsSameBranch) throw obstacle;
  if (obstacle || branch === work.worktree.base) return { branch, newName: `roam/${slugify(work.folderName, 'task')}` };
  const from = await git.commitOf(ref);
  if (from && from !== tip) {
    beforeAdvance({ ref, from, to: tip });
    await updateRef(git, ref, tip, from);
  }
  return { branch, newName: undefined };
}

/** A file that git tracks is replaced. Nothing is written through a link. */
async function takeLooseFiles(git: Git, folder: string): Promise<void> {
  if (!existsSync(folder)) return;
  const move = () => moveContents(toRaw(folder), toRaw(git.folder));
  for (const { path } of await move()) if (await isFileOrLink(git, path)) await unlink(pathOnDisk(git, path));
  const [left] = await move();
  if (left)
    throw badPackageError(`there is no room for ${toText(left.path)} (${left.failure ?? 'a folder is in its place'})`);
}

/** The worktree is returned with `isBusy` and `isUnused` set. */
export async function unpackWork(deps: UnpackWorkDeps, request: Request) {
  const { sessionId, repo, work, folder, env } = request;
  const git = new Git(repo.gitDir, env, { GIT_DIR: repo.gitDir });
  await takeCommits(git, request);
  await takeLfsObjects(git, join(folder, PARTS.lfs));
  const { branch, newName } = await withRepoLock(repo.gitDir, () => claimBranch(git, request));
  const remote = (await Remote.of(git, repo.gitDir))?.name ?? null;
  const parent = join(deps.settings.home.worktrees, repo.name);
  await mkdir(parent, { recursive: true });

  const record: WorktreeRecord = {
    ...work.worktree,
    path: join(await realpath(parent), slugify(work.folderName, 'task')),
    ...{ gitDir: repo.gitDir, adminDir: '', mainPath: repo.path, remote },
    // The caches that the set-up command makes have not moved, so it runs again.
    ...{ isOwn: true, ownsBranch: true, madeFor: sessionId },
  };
  const merge = work.ownBranch?.upstream;
  const ownBranch = work.ownBranch && {
    tip: work.ownBranch.tip,
    upstream: { ...(merge && remote && { remote, merge }) },
  };
  const archive = {
    startedAt: new Date().toISOString(),
    worktree: record,
    checkpoint: work.checkpoint,
    headLog: work.headLog,
    ownBranch,
  };
  const { worktree, notes } = await recreateWorktree(deps, sessionId, archive, env, { newName });
  const inside = worktree.git(env);
  await takeLooseFiles(inside, join(folder, PARTS.files));

  const present = (await inside.branch()) ?? branch;
  if (present === branch) return { worktree, notes, branchNote: undefined };
  worktree.update({ formerBranches: [...(record.formerBranches ?? []), branch] });
  return {
    worktree,
    notes,
    branchNote: `It is now on the branch ${present}, because ${branch} is another branch on this machine.`,
  };
}

/** Undoes `unpackWork`, however far it got. The source still has all of this, so nothing goes to the trash. */
export async function discardWork(
  deps: EraseDeps,
  { sessionId, gitDir, advanced }: ArrivalRecord,
  worktree: Worktree | undefined,
  env: Variables,
) {
  if (!existsSync(gitDir)) return;
  const git = new Git(gitDir, env, { GIT_DIR: gitDir });
  await withRepoLock(gitDir, async () => {
    if (worktree) await eraseWorktree(deps, worktree, env, { purge: true });
    await updateRef(git, '-d', bundleRef(sessionId));
    // This fails if the branch has gone on since, and it then stays.
    if (advanced) await updateRef(git, advanced.ref, advanced.from, advanced.to).catch(() => {});
  });
  await deleteCheckpoints(git, sessionId);
}
