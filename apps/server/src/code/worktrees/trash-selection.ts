// Finds what the trash must keep of a worktree: everything that git does not hold and no tool can rebuild.
// It walks the folder and asks git only what git holds, so a file that git overlooks is kept.

import { dirname, join } from 'node:path';
import type { Git } from '../../host/git/git.ts';
import { filesStoredInPart } from './converted-files.ts';
import { isRebuildable } from './rebuildable.ts';
import { entriesOf, foldersAbove, toRaw, toText } from './trash/files.ts';

/**
 * Gives raw paths, from the top of the checkout. A folder is named in place of its contents if all of them are kept.
 * git holds untracked files only if they were rescued.
 */
export async function selectForTrash(git: Git, wasRescued: boolean): Promise<string[]> {
  const root = toRaw(git.folder);
  const untracked = wasRescued ? ['--others', '--exclude-standard'] : [];
  const listed = await git.fields(['ls-files', '-z', '--cached', ...untracked], { encoding: 'latin1' });
  const held = new Set(listed.map((path) => path.replace(/\/$/, '')));
  const above = foldersAbove(held);
  for (const path of await filesStoredInPart(git)) held.delete(path);

  async function visit(folder: string): Promise<string[]> {
    const entries = await entriesOf(join(root, folder));
    if (!entries) return [folder];
    const kept: string[][] = [];
    for (const { name, isFolder } of entries) {
      const path = join(folder, name);
      if (path === '.git') continue;
      if (!isFolder) kept.push(held.has(path) ? [] : [path]);
      else if (above.has(path)) kept.push(await visit(path));
      else kept.push((held.has(path) && (await selectInNested(path))) || (await selectInIgnored(root, path)));
    }
    return kept.flat();
  }

  /** Gives nothing unless the folder is a submodule or an untracked repository that git can read. */
  async function selectInNested(path: string): Promise<string[] | undefined> {
    if (!(await entriesOf(join(root, path)))?.some(({ name }) => name === '.git')) return undefined;
    const folder = join(git.folder, toText(path));
    return selectForTrash(git.in(folder).with({ GIT_CEILING_DIRECTORIES: dirname(folder) }), wasRescued).then(
      (paths) => paths.map((inner) => join(path, inner)),
      () => undefined,
    );
  }
  return visit('');
}

async function selectInIgnored(root: string, folder: string): Promise<string[]> {
  const entries = await entriesOf(join(root, folder));
  if (entries?.length === 0) return [];
  return (await withoutRebuildable(root, folder, false)) ?? [folder];
}

/** The paths to keep within a folder, or nothing if that is all of it. */
async function withoutRebuildable(root: string, folder: string, isInCache: boolean): Promise<string[] | undefined> {
  const entries = await entriesOf(join(root, folder));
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
