// File operations that keep names, links and modes exactly as they are, and never follow a link.
//
// A name need not be UTF-8, so paths here are "raw": latin1 strings with one character for each byte.

import { constants, type Stats } from 'node:fs';
import * as fs from 'node:fs/promises';
import { join } from 'node:path';
import { errorCode, errorMessage } from '@roam/protocol/errors';

export const toRaw = (path: string) => Buffer.from(path).toString('latin1');
export const toBytes = (rawPath: string) => Buffer.from(rawPath, 'latin1');
export const toText = (rawPath: string) => toBytes(rawPath).toString();

const OWNER_ALL = 0o700;
const PERMISSIONS = 0o7777;

export const lstatIfExists = (path: string): Promise<Stats | undefined> =>
  fs.lstat(toBytes(path)).catch((error) => (errorCode(error) === 'ENOENT' ? undefined : Promise.reject(error)));

/** Lists a folder. Returns undefined if the folder is not readable, such as one that a container created. */
export const readFolder = (folder: string) =>
  fs
    .readdir(toBytes(folder), { withFileTypes: true, encoding: 'buffer' })
    .then((entries) => entries.map((entry) => ({ name: entry.name.toString('latin1'), isFolder: entry.isDirectory() })))
    .catch((error) => (errorCode(error) === 'EACCES' ? undefined : Promise.reject(error)));

/** Runs an action that changes a folder's entries. A read-only folder is made writable for that time. */
export async function whileWritable<Result>(folder: string, action: () => Promise<Result>): Promise<Result> {
  const { mode, uid } = await fs.lstat(toBytes(folder));
  if ((mode & OWNER_ALL) === OWNER_ALL || uid !== process.getuid?.()) return action();
  await fs.chmod(toBytes(folder), mode | OWNER_ALL);
  return action().finally(() => fs.chmod(toBytes(folder), mode & PERMISSIONS));
}

/** Deletes as much of a tree as possible, including read-only folders, and then throws if anything is left. */
export async function deleteTree(path: string): Promise<void> {
  try {
    await fs.rm(toBytes(path), { recursive: true, force: true, maxRetries: 3 });
  } catch (error) {
    if (!(await lstatIfExists(path))?.isDirectory()) throw error;
    await whileWritable(path, async () => {
      for (const { name } of (await readFolder(path)) ?? []) await deleteTree(join(path, name)).catch(() => {});
    });
    await fs.rmdir(toBytes(path));
  }
}

/** Copies a tree with its modes and times. Sockets, pipes and devices hold no data, so they are skipped. */
async function copyTree(from: string, to: string): Promise<void> {
  const [source, target] = [toBytes(from), toBytes(to)];
  const stats = await fs.lstat(source);
  if (stats.isSymbolicLink()) return fs.symlink(await fs.readlink(source, 'buffer'), target);
  if (stats.isDirectory()) {
    await fs.mkdir(target, OWNER_ALL);
    for (const name of await fs.readdir(source, 'latin1')) await copyTree(join(from, name), join(to, name));
  } else if (stats.isFile()) await fs.copyFile(source, target, constants.COPYFILE_EXCL);
  else return;
  await fs.utimes(target, stats.atime, stats.mtime);
  await fs.chmod(target, stats.mode & PERMISSIONS);
}

/** Moves a tree to a path that does not exist yet. The source is deleted only after the whole target is in place. */
async function move(from: string, to: string): Promise<void> {
  try {
    return await fs.rename(toBytes(from), toBytes(to));
  } catch (error) {
    if (errorCode(error) === 'EACCES') return moveReadOnlyFolder(from, to, error);
    if (errorCode(error) !== 'EXDEV') throw error;
  }
  const partial = join(to, '..', '.roam-restoring');
  await deleteTree(partial);
  try {
    await copyTree(from, partial);
    if (await lstatIfExists(partial)) await fs.rename(toBytes(partial), toBytes(to));
  } finally {
    await deleteTree(partial);
  }
  await deleteTree(from);
}

/** Moving a folder to another parent needs write permission on the folder itself, so this grants it temporarily. */
async function moveReadOnlyFolder(from: string, to: string, accessError: unknown): Promise<void> {
  const stats = await fs.lstat(toBytes(from));
  if (!stats.isDirectory()) throw accessError;
  await fs.chmod(toBytes(from), stats.mode | OWNER_ALL);
  const finalPath = await fs.rename(toBytes(from), toBytes(to)).then(
    () => to,
    () => from,
  );
  await fs.chmod(toBytes(finalPath), stats.mode & PERMISSIONS);
  if (finalPath === from) throw accessError;
}

/** A path that was not moved. `failure` holds the error. Without it, the target already existed. */
interface UnmovedPath {
  path: string;
  failure?: string;
}

/** Moves as much as possible of one folder's contents into another, and returns the paths that stayed behind. */
export function moveContents(from: string, to: string): Promise<UnmovedPath[]> {
  return whileWritable(from, async () => {
    const unmoved: UnmovedPath[] = [];
    for (const name of await fs.readdir(toBytes(from), 'latin1')) {
      const [source, target] = [join(from, name), join(to, name)];
      const existing = await lstatIfExists(target);
      // Two `.git` folders are never merged, because mixing their files would damage both repositories.
      const isMergeable = existing?.isDirectory() && name !== '.git' && (await lstatIfExists(source))?.isDirectory();
      if (!existing)
        await move(source, target).catch((error) => unmoved.push({ path: name, failure: errorMessage(error) }));
      else if (!isMergeable) unmoved.push({ path: name });
      else {
        const inner = await moveContents(source, target);
        for (const each of inner) unmoved.push({ ...each, path: join(name, each.path) });
        if (inner.length === 0) await fs.rmdir(toBytes(source));
      }
    }
    return unmoved;
  });
}

/** Returns every ancestor folder of these relative paths. */
export function parentFoldersOfAll(paths: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const path of paths)
    for (let end = path.indexOf('/'); end > 0; end = path.indexOf('/', end + 1)) folders.add(path.slice(0, end));
  return folders;
}

/** Deletes everything in a folder except these relative paths. Files that cannot be deleted are skipped. */
export async function deleteAllBut(root: string, paths: string[]): Promise<void> {
  const [kept, parents] = [new Set(paths), parentFoldersOfAll(paths)];
  const visit = (folder: string): Promise<void> =>
    whileWritable(join(root, folder), async () => {
      for (const { name, isFolder } of (await readFolder(join(root, folder))) ?? []) {
        const path = join(folder, name);
        if (kept.has(path)) continue;
        await (isFolder && parents.has(path) ? visit(path) : deleteTree(join(root, path)).catch(() => {}));
      }
    });
  await visit('');
}

/** Copies these relative paths into a new folder. */
export async function copyOnly(from: string, to: string, paths: string[]): Promise<void> {
  for (const folder of ['', ...parentFoldersOfAll(paths)]) {
    await fs.mkdir(toBytes(join(to, folder)));
    await fs.chmod(toBytes(join(to, folder)), (await fs.lstat(toBytes(join(from, folder)))).mode | OWNER_ALL);
  }
  for (const path of paths) await copyTree(join(from, path), join(to, path));
}
