// Adds to a rescue the bytes that its commits lack: the files that git converts, and the contents of LFS files.

import { basename } from 'node:path';
import { join as shellJoin } from 'shlex';
import { commitAsRoam, commitsOf } from '../../host/git/history.ts';
import { SCRATCH, scratchIndex, using } from '../../host/git/scratch-index.ts';
import { convertedAmong, filesNotReproduced, hashFiles, indexedFiles, pathsOf } from './converted-files.ts';
import { lfsObjectsOf } from './lfs-objects.ts';
import { toRaw, toText } from './trash/files.ts';
import { NO_FILES, type Unsaved } from './uncommitted.ts';

/** Pathspecs for the files that have a filter other than LFS. */
const OTHER_FILTERS = ['.', ':(exclude,attr:!filter)', ':(exclude,attr:filter=lfs)'];

export interface ExactCopy {
  /** The snapshot's tree, with files as they were on disk. Nothing if the snapshot has them so already. */
  tree: string | undefined;
  /** A commit with one file for each LFS object, if there are any. */
  lfsCommit: string | undefined;
}

export async function makeExactCopy(unsaved: Unsaved, snapshot: string): Promise<ExactCopy> {
  const hasCheckout = unsaved.uncommitted !== NO_FILES;
  return {
    tree: hasCheckout ? await exactTree(unsaved, snapshot) : undefined,
    lfsCommit: await commitLfsObjects(unsaved, snapshot),
  };
}

function exactTree({ git: checkout, uncommitted, path: folder }: Unsaved, snapshot: string) {
  return using(scratchIndex(checkout), async (git) => {
    await git.text([...SCRATCH, 'read-tree', snapshot]);
    const changed = new Set(pathsOf(uncommitted.files));
    // A nested repository comes back as a checkout of the outer one, which may lack its filters.
    const needsOwnFilter = new Set(folder ? pathsOf(await indexedFiles(git, OTHER_FILTERS)) : []);
    const wanted = (await indexedFiles(git)).filter(
      ({ path }) => changed.has(toText(path)) || needsOwnFilter.has(path),
    );
    const files = [...(await convertedAmong(git, wanted)), ...(await filesNotReproduced(git))];
    if (files.length === 0) return undefined;

    const blobs = await hashFiles(git, pathsOf(files), '-w', '--no-filters');
    const input = files.map(({ mode, path }, index) => `${mode} ${blobs[index]}\t${path}\0`).join('');
    await git.text([...SCRATCH, 'update-index', '-z', '--index-info'], { encoding: 'latin1', input });
    return git.text([...SCRATCH, 'write-tree']);
  });
}

async function commitLfsObjects({ git, commits, path: folder }: Unsaved, snapshot: string) {
  // A nested repository's branches end with it, and the outer one cannot fetch from its remote.
  const lasting = folder ? ['--remotes'] : ['--remotes', '--branches'];
  const ids = [...commits, ...(await commitsOf(git, [snapshot], [], lasting))].map(({ id }) => id);
  const objects = await lfsObjectsOf(git, ids, folder ? snapshot : undefined);
  if (objects.length === 0) return undefined;
  const blobs = await hashFiles(git, objects.map(toRaw), '-w', '--no-filters');
  const input = objects.map((path, index) => `100644 blob ${blobs[index]}\t${basename(path)}\n`).join('');
  return commitAsRoam(git, await git.text(['mktree'], { input }), [], 'The contents of LFS files');
}

const forEach = (listing: string[], flags: string[], script: string, ...args: string[]) =>
  `${shellJoin(listing)} | ${shellJoin(['xargs', ...flags, '-n1', 'sh', '-c', script, ...args])}`;

/** A shell line that puts a rescue's LFS objects into a repository's store. */
export function restoreLfsCommand(repository: string, ref: string): string {
  const listing = ['git', '-C', repository, 'ls-tree', '--object-only', `${ref}^2`];
  return forEach(listing, [], 'git -C "$0" cat-file blob "$1" | git -C "$0" lfs clean >/dev/null', repository);
}

/** A shell line that writes a rescue's exact bytes over a checkout of its snapshot. */
export function restoreBytesCommand(folder: string, ref: string): string {
  const listing = ['git', '-C', folder, 'diff-tree', '-r', '-z', '--name-only', `${ref}^`, ref];
  return forEach(listing, ['-0'], 'git -C "$0" cat-file blob "$1:$2" > "$0/$2"', folder, ref);
}
