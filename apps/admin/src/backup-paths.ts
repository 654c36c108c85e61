// Lists the files that go into a backup. The order keeps the backup consistent, though files change while it is made.

import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { errorCode } from '@roam/protocol/errors';
import { isRebuildable } from '@roam/server/code/worktrees/rebuildable';
import { isTransient } from '@roam/server/host/transient-files';
import { decodePath, pathBytes } from './file-names.ts';
import { gitInCheckout } from './git-access.ts';

/** Resolves to undefined if the file has disappeared. */
export async function ignoreMissing<Result>(reading: Promise<Result>): Promise<Result | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

async function listEntries(folder: string) {
  const entries = (await ignoreMissing(readdir(pathBytes(folder), { withFileTypes: true, encoding: 'latin1' }))) ?? [];
  return entries.map((entry) => {
    const name = decodePath(Buffer.from(entry.name, 'latin1'));
    return { name, path: join(folder, name), isFolder: entry.isDirectory(), isFile: entry.isFile() };
  });
}

/** Called when a path cannot be read. It throws, unless the backup may go on without that path. */
export type OnUnreadable = (path: string, error: unknown) => undefined;

/** Yields the files in one of roam's own folders, except the transient ones. */
export async function* statePaths(folder: string): AsyncGenerator<string> {
  for (const { path, isFolder, isFile } of await listEntries(folder)) {
    if (isTransient(path, isFile)) continue;
    if (isFolder) yield* statePaths(path);
    else if (isFile) yield path;
  }
}

/** Yields everything in a folder. */
export async function* allPaths(folder: string, onUnreadable: OnUnreadable): AsyncGenerator<string> {
  for (const { path, isFolder } of (await listEntries(folder).catch((error) => onUnreadable(folder, error))) ?? []) {
    yield path;
    if (isFolder) yield* allPaths(path, onUnreadable);
  }
}

/** Yields a git folder with its objects last, so that the backup has every object that its refs and its index name. */
export async function* gitPaths(folder: string): AsyncGenerator<string> {
  yield folder;
  const sortRank = ({ name }: { name: string }) => ['objects', 'pack'].indexOf(name);
  for (const { name, path, isFolder } of (await listEntries(folder)).sort((a, b) => sortRank(a) - sortRank(b))) {
    if (isFolder) yield* gitPaths(path);
    else if (!name.endsWith('.lock')) yield path;
  }
}

/** Returns the paths that git ignores in a checkout. If git fails, nothing counts as ignored. */
async function listIgnored(checkout: string): Promise<Set<string>> {
  const listing = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const names = await gitInCheckout(checkout)
    .fields(listing, { encoding: 'latin1' })
    .catch(() => []);
  return new Set(names.map((name) => join(checkout, decodePath(Buffer.from(name.replace(/\/$/, ''), 'latin1')))));
}

/** What a folder inherits from the folders above it. */
interface FolderContext {
  /** The topmost ignored paths of the enclosing checkout. */
  ignored: Set<string>;
  isIgnored: boolean;
  isRebuildable: boolean;
}

/**
 * Yields clones and worktrees, except ignored folders that a tool can rebuild, such as node_modules. A repository inside
 * such a folder is still included. A checkout's files come after its commits, so the files are never the older of the two.
 */
export async function* workPaths(
  folder: string,
  onUnreadable: OnUnreadable,
  parent: FolderContext = { ignored: new Set(), isIgnored: false, isRebuildable: false },
): AsyncGenerator<string> {
  const onError = (error: unknown) => (parent.isRebuildable ? undefined : onUnreadable(folder, error));
  const entries = await listEntries(folder).catch(onError);
  if (!entries) return;
  const names = entries.map(({ name }) => name);
  const isIgnored = parent.isIgnored || parent.ignored.has(folder);
  const here: FolderContext = names.includes('.git')
    ? { ignored: await listIgnored(folder), isIgnored: false, isRebuildable: false }
    : {
        ignored: parent.ignored,
        isIgnored,
        isRebuildable: parent.isRebuildable || (isIgnored && isRebuildable(basename(folder), names)),
      };

  if (!here.isRebuildable) yield folder;
  const gitFolder = entries.find(({ name, isFolder }) => name === '.git' && isFolder);
  if (gitFolder) yield* gitPaths(gitFolder.path);
  for (const entry of entries) {
    if (entry.isFolder && entry !== gitFolder) yield* workPaths(entry.path, onUnreadable, here);
    else if (!entry.isFolder && !here.isRebuildable) yield entry.path;
  }
}
