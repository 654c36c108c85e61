// Copies the ignored files that `.worktreeinclude` names, such as `.env`, into a new worktree.

import { constants, existsSync, lstatSync, readFileSync } from 'node:fs';
import { chmod, cp, mkdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { errorMessage } from '@roam/protocol/errors';
import type { Git, GitOptions } from '../../host/git/git.ts';

const INCLUDE_FILE = '.worktreeinclude';

/**
 * Matches a line that starts with `~/`, `./` or `../`. Such a line is a shell path, and matches nothing as a pattern.
 */
const SHELL_PATH_LINE = /^\ufeff?((?:~|\.\.?)\/.*)/m;

const entryAt = (path: string) => lstatSync(path, { throwIfNoEntry: false });
const parentFoldersOf = (path: string): string[] =>
  dirname(path) === '.' ? [] : [...parentFoldersOf(dirname(path)), dirname(path)];

async function filterIgnored(git: Git, paths: string[]): Promise<string[]> {
  const input = paths.map((path) => `./${path}\0`).join('');
  const { stdout } = await git.attempt(['check-ignore', '--stdin', '-z'], { input });
  return stdout
    .split('\0')
    .slice(0, -1)
    .map((path) => path.slice('./'.length));
}

const findLists = (folders: string[]) =>
  folders.map((folder) => join(folder, INCLUDE_FILE)).filter((file) => existsSync(file));

/** The untracked files of a checkout that the `.worktreeinclude` in any of these folders names. */
export async function listIncludedFiles(git: Git, listFolders: string[], options?: GitOptions): Promise<string[]> {
  const patterns = findLists(listFolders).map((file) => `--exclude-from=${file}`);
  return patterns.length > 0 ? git.fields(['ls-files', '-z', '--others', '--ignored', ...patterns], options) : [];
}

/** Returns notes about files that were not copied. A `.worktreeinclude` is read from each of `listFolders`. */
export async function copyIncludedFiles(source: Git, target: Git, listFolders: string[]): Promise<string[]> {
  const files = findLists(listFolders);
  if (files.length === 0) return [];
  const notes: string[] = [];
  try {
    if (files.some((file) => /\0|\r[^\n]/.test(readFileSync(file, 'latin1'))))
      return [`${INCLUDE_FILE} is not UTF-8 text with LF or CRLF line ends, so nothing was copied.`];
    const shellPaths = files.flatMap((file) => SHELL_PATH_LINE.exec(readFileSync(file, 'utf8'))?.[1] ?? []);
    for (const line of shellPaths)
      notes.push(
        `"${line}" in ${INCLUDE_FILE} matches nothing: its lines are patterns within the repository, as in .gitignore.`,
      );
    const named = await listIncludedFiles(source, listFolders);
    // If the new branch has a symbolic link in place of a parent folder, copying through it would write outside the
    // worktree.
    const isFree = (path: string) =>
      parentFoldersOf(path).every((folder) => entryAt(join(target.folder, folder))?.isDirectory() ?? true) &&
      !entryAt(join(target.folder, path));
    const wanted = named.filter(isFree);
    const ignored = new Set(await filterIgnored(target, wanted));

    const notIgnored = wanted.filter((path) => !ignored.has(path));
    if (notIgnored.length > 0) {
      const subject =
        notIgnored.length === 1 ? `${notIgnored[0]} was` : `${notIgnored.length} files, such as ${notIgnored[0]}, were`;
      notes.push(
        `${subject} not copied, because files that git does not ignore in the worktree could be committed by accident.`,
      );
    }
    for (const path of ignored) {
      await copy(source.folder, target.folder, path).catch((error) =>
        notes.push(`${path} was not copied: ${errorMessage(error)}.`),
      );
    }
  } catch (error) {
    notes.push(`${INCLUDE_FILE} could not be used: ${errorMessage(error)}`);
  }
  return notes.slice(0, 5);
}

async function copy(from: string, to: string, path: string): Promise<void> {
  for (const folder of parentFoldersOf(path).filter((folder) => !existsSync(join(to, folder)))) {
    await mkdir(join(to, folder));
    // The folder must stay writable by its owner, so that roam can fill it and later delete it.
    await chmod(join(to, folder), (await stat(join(from, folder))).mode | 0o700);
  }
  await cp(join(from, path), join(to, path), {
    recursive: true,
    verbatimSymlinks: true,
    mode: constants.COPYFILE_FICLONE,
  });
}
