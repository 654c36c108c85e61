// Makes a checkout's files equal to a checkpoint's. Every step can be repeated, so a restore that was cut short can be
// run again.

import { chmod, readdir, rmdir, unlink, writeFile } from 'node:fs/promises';
import { relative } from 'node:path';
import type { Git } from '../../host/git/git.ts';
import { createEmptyIndex, withScratchIndex } from '../../host/git/scratch-index.ts';
import { toRaw } from '../worktrees/trash/files.ts';
import { findBlockingFile, isFileOrLink, pathOnDisk, statOnDisk } from './disk.ts';
import { CHECKPOINT_FLAGS, coveredBy, foldersAbove, nulSeparated, RAW, treeOf } from './format.ts';
import type { FilePlan } from './plan-files.ts';

async function deleteFiles(git: Git, paths: string[], keptFolder: string): Promise<void> {
  for (const path of paths) if (await isFileOrLink(git, path)) await unlink(pathOnDisk(git, path));
  const kept = `${toRaw(relative(git.folder, keptFolder))}/`;
  const deepestFirst = [...new Set(paths.flatMap(foldersAbove))].sort((a, b) => b.length - a.length);
  for (const folder of deepestFirst) {
    if (kept.startsWith(`${folder}/`) || (await findBlockingFile(git, folder))) continue;
    // This fails if the folder still has files, and the folder then stays.
    await rmdir(pathOnDisk(git, folder)).catch(() => {});
  }
}

async function holdsFiles(git: Git, folder: string): Promise<boolean> {
  for (const entry of await readdir(pathOnDisk(git, folder), { withFileTypes: true, encoding: 'latin1' }))
    if (!entry.isDirectory() || (await holdsFiles(git, `${folder}/${entry.name}`))) return true;
  return false;
}

/** Whether git would have to delete something to write this file. After the deletions, no checkpoint holds what is left. */
async function isObstructed(git: Git, path: string): Promise<boolean> {
  if ((await findBlockingFile(git, path)) !== undefined) return true;
  return Boolean((await statOnDisk(git, path))?.isDirectory()) && holdsFiles(git, path);
}

async function writeFiles(checkout: Git, checkpoint: string, paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  await withScratchIndex(createEmptyIndex(checkout), async (git) => {
    const flags = [...CHECKPOINT_FLAGS, '-c', 'core.sparseCheckout=false'];
    const action = `put the files back in ${git.folder}`;
    await git.text([...flags, 'read-tree', '--no-recurse-submodules', await treeOf(git, checkpoint)], { action });
    await git.text([...flags, 'checkout-index', '--force', '-z', '--stdin'], {
      ...RAW,
      input: nulSeparated(paths),
      action,
    });
  });
  const written = new Set(paths);
  for (const field of await checkout.fields(['ls-tree', '-r', '-z', checkpoint, '--', 'exact/'], RAW)) {
    const [, id = '', path = ''] = /^\d+ blob (\w+)\texact\/(.*)/s.exec(field) ?? [];
    if (!written.has(path) || !(await statOnDisk(checkout, path))?.isFile()) continue;
    await writeFile(pathOnDisk(checkout, path), checkout.stream(['cat-file', 'blob', id], 'read a checkpoint'));
  }
}

async function restorePermissions(
  git: Git,
  { current, target, leftAlone }: FilePlan,
  written: string[],
): Promise<void> {
  const [known, before] = [new Map(target.permissions), new Map(current.permissions)];
  const isLeftAlone = coveredBy(leftAlone);
  for (const path of new Set([...known.keys(), ...written.filter((path) => before.has(path))])) {
    const stats = isLeftAlone(path) ? undefined : await statOnDisk(git, path);
    if (!stats?.isFile() || !(await isFileOrLink(git, path))) continue;
    // If the checkpoint does not have a file's permissions, whoever had no access a moment ago gets none.
    const allowed = [0o700, 0o070, 0o007].reduce((sum, bits) => sum | ((before.get(path) ?? 0) & bits ? bits : 0), 0);
    const mode = known.get(path) ?? stats.mode & allowed;
    if ((stats.mode & 0o777) !== mode) await chmod(pathOnDisk(git, path), mode);
  }
}

/** `keptFolder` stays even if it becomes empty, since a program works there. Returns the files that could not be written. */
export async function restoreFiles(
  git: Git,
  checkpoint: string,
  plan: FilePlan,
  keptFolder: string,
): Promise<string[]> {
  await deleteFiles(git, plan.deletions, keptFolder);
  const writable: string[] = [];
  const obstructed: string[] = [];
  for (const { path } of plan.writes) ((await isObstructed(git, path)) ? obstructed : writable).push(path);
  await writeFiles(git, checkpoint, writable);
  await restorePermissions(git, plan, writable);
  return obstructed;
}
