// Which files go into a backup, and in an order that keeps them consistent while they change.

import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { codeOf } from '@roam/protocol/errors';
import { isRebuildable } from '@roam/server/code/worktrees/rebuildable';
import { decodePath, pathBytes } from './file-names.ts';
import { gitIn } from './git-access.ts';

export const unlessGone = <Result>(reading: Promise<Result>) =>
  reading.catch((error) =>
    codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR' ? undefined : Promise.reject(error),
  );

async function entriesOf(folder: string) {
  const entries = (await unlessGone(readdir(pathBytes(folder), { withFileTypes: true, encoding: 'latin1' }))) ?? [];
  return entries.map((entry) => {
    const name = decodePath(Buffer.from(entry.name, 'latin1'));
    return { name, path: join(folder, name), isFolder: entry.isDirectory(), isFile: entry.isFile() };
  });
}

/** Gets the failure to read a path, and throws unless the backup may go on without it. */
export type OnUnread = (path: string, error: unknown) => undefined;

/** What is of use only to a process that is running now, or is made again from the database. */
const PASSING = /^(agent\.token|ssh-agent|holder\.log|runner\.log|records\.json(\.new)?|.*\.seg\.tmp|\w+\.partial)$/;

export async function* statePaths(folder: string): AsyncGenerator<string> {
  // Uploaded files have names of the user's choosing.
  const isUploaded = (path: string) => /\/uploads\/(\w+\/)?[^/]+$/.test(path);
  for (const { name, path, isFolder, isFile } of await entriesOf(folder)) {
    if (PASSING.test(name) && !(isFile && isUploaded(path))) continue;
    if (isFolder) yield* statePaths(path);
    else if (isFile) yield path;
  }
}

/** A folder and all that is in it. */
export async function* allPaths(folder: string, onUnread: OnUnread): AsyncGenerator<string> {
  for (const { path, isFolder } of (await entriesOf(folder).catch((error) => onUnread(folder, error))) ?? []) {
    yield path;
    if (isFolder) yield* allPaths(path, onUnread);
  }
}

/** Objects come last, so that all which the refs and the index name is there. */
export async function* gitPaths(folder: string): AsyncGenerator<string> {
  yield folder;
  const place = ({ name }: { name: string }) => ['objects', 'pack'].indexOf(name);
  for (const { name, path, isFolder } of (await entriesOf(folder)).sort((a, b) => place(a) - place(b))) {
    if (isFolder) yield* gitPaths(path);
    else if (!name.endsWith('.lock')) yield path;
  }
}

/** Where git cannot tell, nothing counts as ignored. */
async function ignoredIn(checkout: string): Promise<Set<string>> {
  const listing = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const names = await gitIn(checkout)
    .fields(listing, { encoding: 'latin1' })
    .catch(() => []);
  return new Set(names.map((name) => join(checkout, decodePath(Buffer.from(name.replace(/\/$/, ''), 'latin1')))));
}

interface Surroundings {
  /** The topmost ignored paths of the checkout around. */
  ignored: Set<string>;
  isIgnored: boolean;
  isRebuildable: boolean;
}

/**
 * Clones and worktrees, without the ignored folders that a tool can rebuild. A repository within such a folder is kept.
 * A checkout's files come after its commits, and so are no older.
 */
export async function* workPaths(
  folder: string,
  onUnread: OnUnread,
  around: Surroundings = { ignored: new Set(), isIgnored: false, isRebuildable: false },
): AsyncGenerator<string> {
  const unread = (error: unknown) => (around.isRebuildable ? undefined : onUnread(folder, error));
  const entries = await entriesOf(folder).catch(unread);
  if (!entries) return;
  const names = entries.map(({ name }) => name);
  const isIgnored = around.isIgnored || around.ignored.has(folder);
  const here: Surroundings = names.includes('.git')
    ? { ignored: await ignoredIn(folder), isIgnored: false, isRebuildable: false }
    : {
        ignored: around.ignored,
        isIgnored,
        isRebuildable: around.isRebuildable || (isIgnored && isRebuildable(basename(folder), names)),
      };

  if (!here.isRebuildable) yield folder;
  const gitFolder = entries.find(({ name, isFolder }) => name === '.git' && isFolder);
  if (gitFolder) yield* gitPaths(gitFolder.path);
  for (const entry of entries) {
    if (entry.isFolder && entry !== gitFolder) yield* workPaths(entry.path, onUnread, here);
    else if (!entry.isFolder && !here.isRebuildable) yield entry.path;
  }
}
