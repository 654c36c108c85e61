// A backup of format 1 has a worktree's files, but not its commit if its repository is outside the home.

import type { Git } from '@roam/server/host/git/git';
import type { WorktreeRecord } from '@roam/server/platform/database/records/code';

/** How many of the branch's later commits are compared with the files. */
const MAX_CANDIDATES = 200;

const secondOf = (time: string) => Math.floor(Date.parse(time) / 1000);

/** Where the branch was before the second in which the backup began. A log's times are whole seconds. */
async function loggedBefore(git: Git, branch: string, record: WorktreeRecord, backedUpAt: string) {
  const log = await git.answer('log', '--walk-reflogs', '--date=unix', '--format=%H %gd', `refs/heads/${branch}`, '--');
  const entries = [...(log ?? '').matchAll(/^(\w+) .*@\{(\d+)\}$/gm)];
  const isInTime = (second: number) => second >= secondOf(record.createdAt) && second < secondOf(backedUpAt);
  return entries.find(([, , second]) => isInTime(Number(second)))?.[1];
}

/**
 * A commit that the files are known to have had. Too early a guess only shows committed work as uncommitted. Too late a
 * guess would undo commits. Gives nothing if the repository has none of the commits.
 */
export async function lastKnownCommit(git: Git, record: WorktreeRecord, branch: string | null, backedUpAt: string) {
  const existing = (commit: string | null | undefined) => (commit ? git.commitOf(commit) : undefined);
  const logged = await existing(branch && (await loggedBefore(git, branch, record, backedUpAt)));
  const seen = await existing(record.seen?.head);
  if (seen && (!logged || (await git.isAncestor(logged, seen)))) return seen;
  return logged ?? (await existing(record.start));
}

/** The branch's latest commit after `known` whose changes are all in the files, whose tree is `files`. */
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
