// A rescue (see rescue.ts) saves work as commits, but commits lack the original bytes of files that git converts, and
// the contents of Git LFS files. This module saves those bytes too.

import { basename } from 'node:path';
import { join as shellJoin } from 'shlex';
import { commitAsRoam, listCommits } from '../../host/git/history.ts';
import { createScratchIndex, SCRATCH_INDEX_FLAGS, withScratchIndex } from '../../host/git/scratch-index.ts';
import {
  filterConverted,
  findUnreproducibleFiles,
  hashFiles,
  listIndexedFiles,
  OTHER_FILTERS,
  pathsOf,
} from './converted-files.ts';
import { findLfsObjects } from './lfs-objects.ts';
import { toRaw, toText } from './trash/files.ts';
import { NO_FILES, type UnsavedWork } from './uncommitted.ts';

export interface ExactCopy {
  /** The snapshot's tree with each file's exact bytes from disk. It is undefined if the snapshot is already exact. */
  tree: string | undefined;
  /** A commit with one file for each LFS object, if there are any. */
  lfsCommit: string | undefined;
}

export async function makeExactCopy(unsaved: UnsavedWork, snapshot: string): Promise<ExactCopy> {
  const hasCheckout = unsaved.uncommitted !== NO_FILES;
  return {
    tree: hasCheckout ? await writeExactTree(unsaved, snapshot) : undefined,
    lfsCommit: await commitLfsObjects(unsaved, snapshot),
  };
}

function writeExactTree({ git: checkout, uncommitted, path: folder }: UnsavedWork, snapshot: string) {
  return withScratchIndex(createScratchIndex(checkout), async (git) => {
    await git.text([...SCRATCH_INDEX_FLAGS, 'read-tree', snapshot]);
    const changed = new Set(pathsOf(uncommitted.files));
    // A nested repository is restored as a checkout of the outer repository, which may not have the nested one's
    // filters.
    const needsOwnFilter = new Set(folder ? pathsOf(await listIndexedFiles(git, OTHER_FILTERS)) : []);
    const wanted = (await listIndexedFiles(git)).filter(
      ({ path }) => changed.has(toText(path)) || needsOwnFilter.has(path),
    );
    const files = [...(await filterConverted(git, wanted)), ...(await findUnreproducibleFiles(git))];
    if (files.length === 0) return undefined;

    const blobs = await hashFiles(git, pathsOf(files), '-w', '--no-filters');
    const input = files.map(({ mode, path }, index) => `${mode} ${blobs[index]}\t${path}\0`).join('');
    await git.text([...SCRATCH_INDEX_FLAGS, 'update-index', '-z', '--index-info'], { encoding: 'latin1', input });
    return git.text([...SCRATCH_INDEX_FLAGS, 'write-tree']);
  });
}

async function commitLfsObjects({ git, commits, path: folder }: UnsavedWork, snapshot: string) {
  // A nested repository's local branches are deleted with it, so only commits on its remote count as kept elsewhere.
  const survivingRefs = folder ? ['--remotes'] : ['--remotes', '--branches'];
  const ids = [...commits, ...(await listCommits(git, [snapshot], [], survivingRefs))].map(({ id }) => id);
  const objects = await findLfsObjects(git, ids, folder ? snapshot : undefined);
  if (objects.length === 0) return undefined;
  const blobs = await hashFiles(git, objects.map(toRaw), '-w', '--no-filters');
  const input = objects.map((path, index) => `100644 blob ${blobs[index]}\t${basename(path)}\n`).join('');
  return commitAsRoam(git, await git.text(['mktree'], { input }), [], 'The contents of LFS files');
}

const formatShellLoop = (listing: string[], flags: string[], script: string, ...args: string[]) =>
  `${shellJoin(listing)} | ${shellJoin(['xargs', ...flags, '-n1', 'sh', '-c', script, ...args])}`;

/** Returns a shell command that puts a rescue's LFS objects back into a repository's LFS store. */
export function formatRestoreLfsCommand(repository: string, ref: string): string {
  const listing = ['git', '-C', repository, 'ls-tree', '--object-only', `${ref}^2`];
  return formatShellLoop(listing, [], 'git -C "$0" cat-file blob "$1" | git -C "$0" lfs clean >/dev/null', repository);
}

/** Returns a shell command that writes a rescue's exact bytes over a checkout of its snapshot. */
export function formatRestoreBytesCommand(folder: string, ref: string): string {
  const listing = ['git', '-C', folder, 'diff-tree', '-r', '-z', '--name-only', `${ref}^`, ref];
  return formatShellLoop(listing, ['-0'], 'git -C "$0" cat-file blob "$1:$2" > "$0/$2"', folder, ref);
}
