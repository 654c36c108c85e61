// Finds the files of a worktree that the trash must keep: everything that git does not store and no tool can rebuild.
// It walks the folder itself, instead of asking git for ignored files, so that a file that git overlooks is kept too.

import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Git } from '../../host/git/git.ts';
import { findPartlyStoredFiles } from './converted-files.ts';
import { isRebuildable } from './rebuildable.ts';
import { parentFoldersOfAll, readFolder, toRaw, toText } from './trash/files.ts';

export interface TrashSelection {
  /** Untracked files count as stored in git only if they were rescued. */
  wasRescued?: boolean;
  /** Keep untracked repositories whole. A rescue has only their unsaved work, without their branches and remotes. */
  keepsRepositories?: boolean;
}

/**
 * Returns raw paths relative to the top of the checkout. If all of a folder is kept, only the folder is listed.
 */
export async function selectForTrash(git: Git, options: TrashSelection): Promise<string[]> {
  const { wasRescued, keepsRepositories } = options;
  const root = toRaw(git.folder);
  const untracked = wasRescued ? ['--others', '--exclude-standard'] : [];
  const listed = await git.fields(['ls-files', '-z', '--cached', ...untracked], { encoding: 'latin1' });
  const isKeptWhole = (path: string) =>
    keepsRepositories &&
    path.endsWith('/') &&
    statSync(join(git.folder, toText(path), '.git'), { throwIfNoEntry: false })?.isDirectory();
  const storedInGit = new Set(listed.filter((path) => !isKeptWhole(path)).map((path) => path.replace(/\/$/, '')));
  const parentFolders = parentFoldersOfAll(storedInGit);
  for (const path of await findPartlyStoredFiles(git)) storedInGit.delete(path);

  async function visit(folder: string): Promise<string[]> {
    const entries = await readFolder(join(root, folder));
    if (!entries) return [folder];
    const kept: string[][] = [];
    for (const { name, isFolder } of entries) {
      const path = join(folder, name);
      if (path === '.git') continue;
      if (!isFolder) kept.push(storedInGit.has(path) ? [] : [path]);
      else if (parentFolders.has(path)) kept.push(await visit(path));
      else kept.push((storedInGit.has(path) && (await selectInNested(path))) || (await selectInIgnored(root, path)));
    }
    return kept.flat();
  }

  /** Returns undefined unless the folder is a submodule or an untracked repository that git can read. */
  async function selectInNested(path: string): Promise<string[] | undefined> {
    if (!(await readFolder(join(root, path)))?.some(({ name }) => name === '.git')) return undefined;
    const folder = join(git.folder, toText(path));
    return selectForTrash(git.in(folder).with({ GIT_CEILING_DIRECTORIES: dirname(folder) }), options).then(
      (paths) => paths.map((inner) => join(path, inner)),
      () => undefined,
    );
  }
  return visit('');
}

async function selectInIgnored(root: string, folder: string): Promise<string[]> {
  const entries = await readFolder(join(root, folder));
  if (entries?.length === 0) return [];
  return (await withoutRebuildable(root, folder, false)) ?? [folder];
}

/** Returns the paths to keep within a folder, or undefined if the whole folder is to be kept. */
async function withoutRebuildable(root: string, folder: string, isInCache: boolean): Promise<string[] | undefined> {
  const entries = await readFolder(join(root, folder));
  if (!entries) return isInCache ? [] : undefined;
  const names = entries.map(({ name }) => name);
  const isBareRepository = ['HEAD', 'objects', 'refs'].every((name) => names.includes(name));
  if (names.includes('.git') || isBareRepository) return undefined;

  const isCache = isInCache || isRebuildable(folder.slice(folder.lastIndexOf('/') + 1), names);
  const kept: string[][] = [];
  let isWhole = !isCache;
  for (const { name, isFolder } of entries) {
    const path = join(folder, name);
    const part = isFolder ? await withoutRebuildable(root, path, isCache) : isCache ? [] : undefined;
    if (part) isWhole = false;
    kept.push(part ?? [path]);
  }
  return isWhole ? undefined : kept.flat();
}
