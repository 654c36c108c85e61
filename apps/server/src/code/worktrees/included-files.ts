// Copies the ignored files that `.worktreeinclude` names, such as `.env`, into a new worktree.

import { constants, existsSync, lstatSync, readFileSync } from 'node:fs';
import { chmod, cp, mkdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { errorMessage } from '@roam/protocol/errors';
import type { Git } from '../../host/git/git.ts';

const LIST = '.worktreeinclude';

/** A path as a shell would take it. */
const STRAY_LINE = /^\ufeff?((?:~|\.\.?)\/.*)/m;

const entryAt = (path: string) => lstatSync(path, { throwIfNoEntry: false });
const foldersOf = (path: string): string[] =>
  dirname(path) === '.' ? [] : [...foldersOf(dirname(path)), dirname(path)];

async function ignoredAmong(git: Git, paths: string[]): Promise<string[]> {
  const input = paths.map((path) => `./${path}\0`).join('');
  const { stdout } = await git.attempt(['check-ignore', '--stdin', '-z'], { input });
  return stdout
    .split('\0')
    .slice(0, -1)
    .map((path) => path.slice('./'.length));
}

/** Gives notes on what it left out. `lists` are the checkouts whose `.worktreeinclude` counts. */
export async function copyIncludedFiles(source: Git, target: Git, lists: string[]): Promise<string[]> {
  const files = lists.map((folder) => join(folder, LIST)).filter((file) => existsSync(file));
  if (files.length === 0) return [];
  const notes: string[] = [];
  try {
    if (files.some((file) => /\0|\r[^\n]/.test(readFileSync(file, 'latin1'))))
      return [`${LIST} is not UTF-8 text with LF or CRLF line ends, so nothing was copied.`];
    const stray = files.flatMap((file) => STRAY_LINE.exec(readFileSync(file, 'utf8'))?.[1] ?? []);
    for (const line of stray)
      notes.push(
        `"${line}" in ${LIST} matches nothing: its lines are patterns within the repository, as in .gitignore.`,
      );
    const patterns = files.map((file) => `--exclude-from=${file}`);
    const named = await source.fields(['ls-files', '-z', '--others', '--ignored', ...patterns]);
    // A link that the branch has in place of a folder would lead the copy out of the worktree.
    const isFree = (path: string) =>
      foldersOf(path).every((folder) => entryAt(join(target.folder, folder))?.isDirectory() ?? true) &&
      !entryAt(join(target.folder, path));
    const wanted = named.filter(isFree);
    const safe = new Set(await ignoredAmong(target, wanted));

    const exposed = wanted.filter((path) => !safe.has(path));
    if (exposed.length > 0) {
      const which = exposed.length === 1 ? `${exposed[0]} was` : `${exposed.length} files, such as ${exposed[0]}, were`;
      notes.push(`${which} not copied, since what git does not ignore in the worktree could be committed.`);
    }
    for (const path of safe) {
      await copy(source.folder, target.folder, path).catch((error) =>
        notes.push(`${path} was not copied: ${errorMessage(error)}.`),
      );
    }
  } catch (error) {
    notes.push(`${LIST} could not be used: ${errorMessage(error)}`);
  }
  return notes.slice(0, 5);
}

async function copy(from: string, to: string, path: string): Promise<void> {
  for (const folder of foldersOf(path).filter((folder) => !existsSync(join(to, folder)))) {
    await mkdir(join(to, folder));
    // The owner keeps the right to fill the folder, and later to delete it.
    await chmod(join(to, folder), (await stat(join(from, folder))).mode | 0o700);
  }
  await cp(join(from, path), join(to, path), {
    recursive: true,
    verbatimSymlinks: true,
    mode: constants.COPYFILE_FICLONE,
  });
}
