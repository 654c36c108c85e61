// Guesses which commit a worktree was at. A backup of format 1 has the worktree's files, but does not record its commit
// if the repository is outside the home.

import type { Git } from '@roam/server/host/git/git';
import type { WorktreeRecord } from '@roam/server/platform/database/records/code';

/** How many of the branch's later commits are compared with the files. */
const MAX_CANDIDATES = 200;

const toUnixSeconds = (time: string) => Math.floor(Date.parse(time) / 1000);

/** Returns the branch's commit just before the backup began, from the reflog. Reflog times are whole seconds. */
async function findCommitInReflog(git: Git, branch: string, record: WorktreeRecord, backedUpAt: string) {
  const log = await git.tryText(
    'log',
    '--walk-reflogs',
    '--date=unix',
    '--format=%H %gd',
    `refs/heads/${branch}`,
    '--',
  );
  const entries = [...(log ?? '').matchAll(/^(\w+) .*@\{(\d+)\}$/gm)];
  const isInTime = (second: number) => second >= toUnixSeconds(record.createdAt) && second < toUnixSeconds(backedUpAt);
  return entries.find(([, , second]) => isInTime(Number(second)))?.[1];
}

/**
 * Returns a commit that the worktree is known to have reached, or undefined if the repository has no such commit. The
 * guess errs on the early side: that only shows committed work as uncommitted, while a late guess would undo commits.
 */
export async function lastKnownCommit(git: Git, record: WorktreeRecord, branch: string | null, backedUpAt: string) {
  const existing = (commit: string | null | undefined) => (commit ? git.commitOf(commit) : undefined);
  const logged = await existing(branch && (await findCommitInReflog(git, branch, record, backedUpAt)));
  const seen = await existing(record.seen?.head);
  if (seen && (!logged || (await git.isAncestor(logged, seen)))) return seen;
  return logged ?? (await existing(record.start));
}

/** Returns the latest commit between `known` and `tip` whose changes are all present in the tree `files`. */
export async function latestCommitInFiles(git: Git, known: string, tip: string, files: string): Promise<string> {
  const changed = (from: string, to: string) =>
    git.fields(['diff-tree', '-r', '-z', '--name-only', from, to], { encoding: 'latin1' });
  const later = await git.lines(['rev-list', '--ancestry-path', '--first-parent', '--reverse', `${known}..${tip}`]);
  for (const commit of later.slice(0, MAX_CANDIDATES).reverse()) {
    const differing = new Set(await changed(commit, files));
    if (!(await changed(known, commit)).some((path) => differing.has(path))) return commit;
  }
  return known;
}
