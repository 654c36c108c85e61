import type { Stats } from 'node:fs';
import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Git } from '../../host/git/git.ts';
import { toBytes, toRaw } from '../worktrees/trash/files.ts';
import { foldersAbove } from './format.ts';

export const pathOnDisk = (git: Git, path: string) => toBytes(join(toRaw(git.folder), path));

/** Returns undefined if there is nothing at the path. */
export const statOnDisk = (git: Git, path: string): Promise<Stats | undefined> =>
  lstat(pathOnDisk(git, path)).catch(() => undefined);

/** Returns the file or link that stands where the path needs a folder. Going through a link could leave the checkout. */
export async function findBlockingFile(git: Git, path: string): Promise<string | undefined> {
  for (const folder of foldersAbove(path)) {
    const stats = await statOnDisk(git, folder);
    if (!stats?.isDirectory()) return stats && folder;
  }
  return undefined;
}

/** Whether the path is a file or a link in the checkout, and is reached through real folders. */
export async function isFileOrLink(git: Git, path: string): Promise<boolean> {
  // A checkpoint that has come from another machine could name any path.
  if (/(^|\/)(\.\.|\.git)(\/|$)/i.test(path)) return false;
  const stats = await statOnDisk(git, path);
  return Boolean(stats?.isFile() || stats?.isSymbolicLink()) && (await findBlockingFile(git, path)) === undefined;
}
