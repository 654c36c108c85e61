// Which files go into a backup, and in an order that keeps them consistent while they change.

import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { codeOf } from '@roam/protocol/errors';
import { Git } from '../git/git.ts';

export const unlessGone = <Result>(reading: Promise<Result>) =>
  reading.catch((error) =>
    codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR' ? undefined : Promise.reject(error),
  );

const entriesOf = async (folder: string) => (await unlessGone(readdir(folder, { withFileTypes: true }))) ?? [];

/** Gets the failure to read a path, and throws unless the backup may go on without it. */
export type OnUnread = (path: string, error: unknown) => undefined;

/** What is of use only to a process that is running now. */
const PASSING = /^(agent\.token|ssh-agent|holder\.log|runner\.log|.*\.seg\.tmp)$/;

export async function* statePaths(folder: string): AsyncGenerator<string> {
  for (const entry of await entriesOf(folder)) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) yield* statePaths(path);
    else if (entry.isFile() && !PASSING.test(entry.name)) yield path;
  }
}

/** Objects come last, so that all which the refs and the index name is there. */
async function* gitPaths(folder: string): AsyncGenerator<string> {
  yield folder;
  const place = ({ name }: { name: string }) => ['objects', 'pack'].indexOf(name);
  for (const entry of (await entriesOf(folder)).sort((a, b) => place(a) - place(b))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) yield* gitPaths(path);
    else if (!entry.name.endsWith('.lock')) yield path;
  }
}

/** Where git cannot tell, nothing is left out. */
async function ignoredIn(checkout: string): Promise<string[]> {
  const listing = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const names = await new Git(checkout, process.env as Record<string, string>).fields(listing).catch(() => []);
  return names.map((name) => join(checkout, name.replace(/\/$/, '')));
}

/** Clones and worktrees, without what git ignores in them. A checkout's files come after its commits, and so are no older. */
export async function* workPaths(
  folder: string,
  onUnread: OnUnread,
  above = new Set<string>(),
): AsyncGenerator<string> {
  const ignored = existsSync(join(folder, '.git')) ? new Set(await ignoredIn(folder)) : above;
  const entries = (await entriesOf(folder).catch((error) => onUnread(folder, error))) ?? [];
  if (entries.some((entry) => entry.name === '.git' && entry.isDirectory())) yield* gitPaths(join(folder, '.git'));
  for (const entry of entries) {
    const path = join(folder, entry.name);
    if (ignored.has(path) || (entry.name === '.git' && entry.isDirectory())) continue;
    yield path;
    if (entry.isDirectory()) yield* workPaths(path, onUnread, ignored);
  }
}
