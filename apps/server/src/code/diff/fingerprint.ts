import { createHash } from 'node:crypto';
import { lstat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Git } from '../../host/git/git.ts';
import type { Worktree } from '../worktrees/worktree.ts';

/** What comes before the path in an entry of `git status --porcelain=v2`, for a changed, unmerged or untracked file. */
const BEFORE_PATH = /^(1( \S+){7}|u( \S+){9}|\?) /;

/**
 * Returns a hash of what a worktree's counts depend on: its commit, its uncommitted files, and its base. That takes two
 * git processes, and a count takes a dozen.
 */
export async function fingerprintOf(worktree: Worktree, git: Git): Promise<string> {
  const options = ['--branch', '--no-ahead-behind', '--no-renames', '--untracked-files=all'];
  const [entries, tips] = await Promise.all([
    git.fields(['status', '--porcelain=v2', '-z', ...options]),
    worktree.baseTips(git),
  ]);
  const { baseCommit, merges } = worktree.record;
  const hash = createHash('sha256').update(JSON.stringify([entries, tips.all, baseCommit, merges]));
  // The status of a file that was already changed stays the same when the file is edited again.
  for (const entry of entries.filter((line) => BEFORE_PATH.test(line))) {
    const stats = await lstat(join(worktree.path, entry.replace(BEFORE_PATH, ''))).catch(() => undefined);
    hash.update(`${stats?.size} ${stats?.ctimeMs}\n`);
  }
  return hash.digest('base64url');
}
