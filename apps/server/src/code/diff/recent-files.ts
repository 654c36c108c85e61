import { lstat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { MAX_LISTED_FILES } from '@roam/protocol/limits';
import type { Variables } from '../../host/git/program.ts';
import type { Worktree } from '../worktrees/worktree.ts';
import { compareWithBase } from './change-stats.ts';
import { listFiles } from './changes.ts';

/** A deleted file has no time of its own, but deleting it has changed its folder. */
const changeTime = (path: string): Promise<number> =>
  lstat(path).then(
    ({ ctimeMs }) => ctimeMs,
    () => changeTime(dirname(path)),
  );

/** Returns the absolute paths of the files that differ from the worktree's base, and were changed since this time. */
export async function listFilesChangedSince(worktree: Worktree, env: Variables, since: number): Promise<string[]> {
  const files = await listFiles(await compareWithBase(worktree, worktree.git(env)));
  const paths = files.slice(0, MAX_LISTED_FILES).map(({ path }) => join(worktree.path, path));
  const times = await Promise.all(paths.map(changeTime));
  return paths.filter((_, at) => (times[at] ?? 0) >= since);
}
