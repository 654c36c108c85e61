// A commit holds only a pointer to each Git LFS file. The contents are in a separate store, where they are not safe:
// `git lfs prune` deletes whatever no branch needs, and a submodule's store is deleted with the worktree.

import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Git } from '../../host/git/git.ts';

/** The LFS specification limits a pointer file to this size. */
const MAX_POINTER_BYTES = 1024;

export async function findLfsStore(git: Git): Promise<string> {
  const gitDir = await git.text(['rev-parse', '--path-format=absolute', '--git-common-dir']);
  return resolve(gitDir, (await git.tryText('config', 'lfs.storage')) || 'lfs', 'objects');
}

export const lfsObjectPath = (store: string, id: string) => join(store, id.slice(0, 2), id.slice(2, 4), id);

/**
 * Returns the paths in the LFS store of the files that `commits` add or change, and of all LFS files in `wholeTree`.
 */
export async function findLfsObjects(git: Git, commits: string[], wholeTree?: string): Promise<string[]> {
  const store = await findLfsStore(git);
  if (!existsSync(store)) return [];

  const withInput = (lines: Iterable<string>) => ({ input: [...lines].map((line) => `${line}\n`).join('') });
  const changes = await git.text(['diff-tree', '--stdin', '-r', '-c', '--root', '--raw'], withInput(commits));
  const blobs = new Set([
    ...[...changes.matchAll(/^:.* ([\da-f]{40,}) [A-Z]+\t/gm)].map(([, id = '']) => id),
    ...(wholeTree ? await git.lines(['ls-tree', '-r', '--object-only', wholeTree]) : []),
  ]);
  const small = (await git.lines(['cat-file', '--batch-check'], withInput(blobs))).flatMap((line) => {
    const [id = '', type, size] = line.split(' ');
    return type === 'blob' && Number(size) < MAX_POINTER_BYTES ? id : [];
  });
  const contents = await git.text(['cat-file', '--batch'], withInput(small));
  const ids = new Set([...contents.matchAll(/^oid sha256:([\da-f]{64})$/gm)].map(([, id = '']) => id));
  return [...ids].map((id) => lfsObjectPath(store, id)).filter((path) => existsSync(path));
}
