// Takes a checkpoint of a checkout. It changes neither the branch, nor the index, nor any file.

import { readUmask } from '@roam/home/umask';
import { RoamError } from '@roam/protocol/errors';
import { MAX_CHECKPOINT_FILE_BYTES } from '@roam/protocol/limits';
import type { Git } from '../../host/git/git.ts';
import { existingCommits } from '../../host/git/history.ts';
import { withRepoLock } from '../../host/git/repo-lock.ts';
import { pathsOf } from '../worktrees/converted-files.ts';
import { listLikelyInexact } from './clean-files.ts';
import { commitCheckpoint, type Previous } from './commit.ts';
import { findBlockingFile, isFileOrLink } from './disk.ts';
import { CHECKPOINT_FLAGS, checkpointRef, coveredBy, type Manifest, NO_MODE } from './format.ts';
import { commitsNamedIn, findRebasedBranch, type Operation, readOperation } from './operation.ts';
import { findExposed } from './private-files.ts';
import { type SelectedFile, selectFiles } from './select-files.ts';
import { readOverlookedFiles, readStatus } from './status.ts';
import { readUsualConversion, storeFiles } from './store-files.ts';

/** A file can vanish while git reads it, and a commit can be made between two commands. */
const TRIES = 3;

export interface Checkpoint {
  id: string;
  manifest: Manifest;
  /** When the newest of the changed files was written, in milliseconds since 1970. */
  changedAt: number;
}

/** Reads where HEAD is, git's unfinished operation, and the session's previous checkpoint. */
async function readRefs(git: Git, ref: string) {
  const [location, listing] = await Promise.all([
    git.attempt(['rev-parse', '--absolute-git-dir', 'HEAD', 'HEAD^{tree}', '--symbolic-full-name', 'HEAD', '--']),
    git.text(['for-each-ref', '--format=%(objectname) %(subject)', ref]),
  ]);
  const [, id, subject] = /^(\w+) (.*)/.exec(listing) ?? [];
  const previous: Previous | undefined = id && subject ? { id, subject } : undefined;
  if (location.code === 0) {
    const [gitDir = '', head = '', headTree = '', name = ''] = location.stdout.split('\n');
    return {
      previous,
      head,
      headTree,
      branch: name === 'HEAD' ? undefined : name,
      operation: await readOperation(gitDir),
    };
  }
  // The branch has no commit yet.
  const branch = await git.text(['symbolic-ref', 'HEAD']);
  return { previous, head: null, headTree: await git.emptyTree(), branch, operation: new Map() as Operation };
}

/** Sorts paths by whether they exist. For one that does not, `blockers` has the file that stands in its way, if any. */
async function findOnDisk(git: Git, paths: string[]) {
  const found = { present: [] as string[], absent: [] as string[], blockers: [] as string[] };
  for (const path of paths) {
    const isPresent = await isFileOrLink(git, path);
    found[isPresent ? 'present' : 'absent'].push(path);
    const blocker = isPresent ? undefined : await findBlockingFile(git, path);
    if (blocker !== undefined) found.blockers.push(blocker);
  }
  return found;
}

export interface CaptureOptions {
  /** Files to save although git ignores them, because a restore is about to write over them. */
  ignored?: string[];
  /** Files that a restore has just written, perhaps with other bytes than git would have. */
  written?: string[];
}

/** Whether git would give the file these permissions. */
function hasUsualMode(git: Git, { stats }: SelectedFile): boolean {
  const umask = readUmask(git.env);
  return [0o666, 0o777].some((mode) => (mode & ~umask) === (stats.mode & 0o777));
}

async function captureOnce(git: Git, ref: string, options: CaptureOptions): Promise<Checkpoint> {
  const reading = readRefs(git, ref);
  const [status, marks, { previous, head, headTree, branch, operation }, likelyInexact, conversion] = await Promise.all(
    [
      readStatus(git),
      readOverlookedFiles(git),
      reading,
      reading.then(({ previous, head }) => listLikelyInexact(git, previous?.id, head)),
      readUsualConversion(git),
    ],
  );
  if (status.head !== head) throw new RoamError('not-ready', `HEAD keeps moving in ${git.folder}.`, 'Try again.');

  const overlooked = await findOnDisk(git, [...marks.assumeUnchanged, ...marks.skipWorktree]);
  const ignored = await findOnDisk(git, options.ignored ?? []);
  const tracked = [...new Set([...pathsOf(status.modified), ...overlooked.present])];
  const untracked = [...new Set([...status.untracked, ...ignored.present, ...ignored.blockers])];
  const { files: selected, leftOut, vanished } = await selectFiles(git, tracked, untracked);
  const exposed = await findExposed(git, selected);
  const isExposed = coveredBy(exposed);
  const changed = selected.filter(({ path }) => !isExposed(path));
  const deleted = [...status.deleted, ...vanished, ...overlooked.absent];

  const isNotClean = coveredBy([...tracked, ...untracked, ...status.ignored]);
  const candidates = new Set([...likelyInexact, ...pathsOf(status.staged), ...(options.written ?? [])]);
  const present = (await findOnDisk(git, [...candidates].filter((path) => !isNotClean(path)).sort())).present;
  const clean = (await selectFiles(git, present, [])).files.filter(
    ({ stats }) => stats.size <= MAX_CHECKPOINT_FILE_BYTES,
  );

  const stored = await storeFiles(git, [...changed, ...clean], status.modified, conversion);
  const isChanged = coveredBy(pathsOf(changed));
  const isInexact = coveredBy(pathsOf(stored.exact));
  const notable = [...changed, ...clean.filter((file) => isInexact(file.path) || !hasUsualMode(git, file))];
  const unstaged = [
    ...deleted.map((path) => ({ path, mode: NO_MODE, id: '' })),
    ...stored.files.filter(({ path }) => isChanged(path)),
  ];

  const manifest: Manifest = {
    version: 1,
    head,
    branch: branch ? { ref: branch, tip: head } : (findRebasedBranch(operation) ?? null),
    isDetached: branch === undefined,
    conflicts: status.conflicts,
    intentToAdd: status.intentToAdd,
    ...marks,
    permissions: notable.flatMap(({ path, stats }) =>
      stats.isFile() ? [[path, stats.mode & 0o777] as [string, number]] : [],
    ),
    leftOut: [...leftOut, ...exposed, ...status.dirtySubmodules],
    ignored: status.ignored,
    absent: ignored.absent,
  };
  const id = await commitCheckpoint(git, ref, previous, {
    ...{ headTree, staged: status.staged, unstaged, exact: stored.exact },
    ...{ operation, manifest },
    needs: [head ?? [], await existingCommits(git, commitsNamedIn(operation))].flat(),
  });
  return { id, manifest, changedAt: changed.reduce((newest, { stats }) => Math.max(newest, stats.ctimeMs), 0) };
}

/** Adds a checkpoint to the session's ref. `git` must run in the top folder of the checkout. */
export function captureCheckpoint(git: Git, sessionId: string, options: CaptureOptions = {}): Promise<Checkpoint> {
  const ref = checkpointRef(sessionId);
  return withRepoLock(ref, async () => {
    for (let tries = 1; ; tries++) {
      try {
        return await captureOnce(git, ref, options);
      } catch (error) {
        if (tries === TRIES) throw error;
      }
    }
  });
}

/** git frees the space at its next garbage collection. A repository that git cannot read is skipped. */
export function deleteCheckpoints(git: Git, sessionId: string): Promise<void> {
  const ref = checkpointRef(sessionId);
  return withRepoLock(ref, async () => {
    if (!(await git.commitOf(ref).catch(() => undefined))) return;
    await git.text([...CHECKPOINT_FLAGS, 'update-ref', '-d', ref], { action: 'delete the checkpoints' });
  });
}
