// Chooses the files that a checkpoint has to read, and those that it leaves out.

import { constants, type Stats } from 'node:fs';
import { access } from 'node:fs/promises';
import { MAX_CHECKPOINT_BYTES, MAX_CHECKPOINT_FILE_BYTES, MAX_CHECKPOINT_FILES } from '@roam/protocol/limits';
import type { Git } from '../../host/git/git.ts';
import { pathOnDisk, statOnDisk } from './disk.ts';
import { CHECKPOINT_FLAGS, coveredBy, foldersAbove, RAW } from './format.ts';

export interface SelectedFile {
  path: string;
  stats: Stats;
}

export interface Selection {
  files: SelectedFile[];
  leftOut: string[];
  /** These were deleted after git had listed them. */
  vanished: string[];
}

type Sized = { path: string; size: number };

/** Returns the largest of the outermost untracked folders and files, as many as must go for the rest to fit the limit. */
async function findExcess(git: Git, files: Sized[], limit: number): Promise<string[]> {
  let total = files.reduce((sum, { size }) => sum + size, 0);
  if (total <= limit) return [];
  const listing = ['ls-files', '-z', '--others', '--exclude-standard', '--directory'];
  const outermost = new Set(await git.fields([...CHECKPOINT_FLAGS, ...listing], RAW));
  const sizes = new Map<string, number>();
  for (const { path, size } of files) {
    const group =
      foldersAbove(path)
        .map((folder) => `${folder}/`)
        .find((folder) => outermost.has(folder)) ?? path;
    sizes.set(group, (sizes.get(group) ?? 0) + size);
  }
  const excess: string[] = [];
  for (const [group, size] of [...sizes].sort((a, b) => b[1] - a[1])) {
    if (total <= limit) break;
    excess.push(group);
    total -= size;
  }
  return excess;
}

async function inspect(git: Git, paths: string[], maxBytes: number): Promise<Selection> {
  const selection: Selection = { files: [], leftOut: [], vanished: [] };
  const isReadable = (path: string) =>
    access(pathOnDisk(git, path), constants.R_OK).then(
      () => true,
      () => false,
    );
  const found = await Promise.all(
    paths.map(async (path) => {
      const stats = await statOnDisk(git, path);
      return { path, stats, isLeftOut: stats?.isFile() && (stats.size > maxBytes || !(await isReadable(path))) };
    }),
  );
  for (const { path, stats, isLeftOut } of found) {
    if (!stats) selection.vanished.push(path);
    else if (isLeftOut) selection.leftOut.push(path);
    else selection.files.push({ path, stats });
  }
  return selection;
}

/** A tracked file is taken whatever its size. `untracked` may hold nested repositories, which end in a slash. */
export async function selectFiles(git: Git, tracked: string[], untracked: string[]): Promise<Selection> {
  const nestedRepositories = untracked.filter((path) => path.endsWith('/'));
  const loose = untracked.filter((path) => !path.endsWith('/'));
  // The count is checked first, so that a folder of dependencies that nobody has ignored is not even looked at.
  const tooMany = await findExcess(
    git,
    loose.map((path) => ({ path, size: 1 })),
    MAX_CHECKPOINT_FILES,
  );
  const isAmongTooMany = coveredBy(tooMany);
  const [old, added] = await Promise.all([
    inspect(git, tracked, Number.POSITIVE_INFINITY),
    inspect(
      git,
      loose.filter((path) => !isAmongTooMany(path)),
      MAX_CHECKPOINT_FILE_BYTES,
    ),
  ]);
  const tooLarge = await findExcess(
    git,
    added.files.map(({ path, stats }) => ({ path, size: stats.size })),
    MAX_CHECKPOINT_BYTES,
  );
  const isAmongTooLarge = coveredBy(tooLarge);
  return {
    files: [...old.files, ...added.files.filter(({ path }) => !isAmongTooLarge(path))],
    leftOut: [...nestedRepositories, ...tooMany, ...tooLarge, ...old.leftOut, ...added.leftOut].sort(),
    vanished: old.vanished,
  };
}
