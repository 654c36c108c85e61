// All that is left of an archived session's worktree is in its repository: a checkpoint, and maybe a rescue.

import { checkpointRef } from '@roam/server/code/checkpoints/format';
import type { Database } from '@roam/server/platform/database/database';
import type { WorktreeRecord } from '@roam/server/platform/database/records/code';
import { decodeRecord } from '@roam/server/platform/database/records/json-tables';
import { gitOnGitDir } from './git-access.ts';

export interface ArchivedWorktree {
  worktree: WorktreeRecord;
  /** The refs from which the worktree can be made again. */
  refs: string[];
}

export function listArchivedWorktrees(database: Database): ArchivedWorktree[] {
  // A backup reads the database as it is, which may be from before there was an archive.
  if (!database.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'archives'").get()) return [];
  const rows = database.prepare<[], { session_id: string; value: string }>('SELECT * FROM archives').all();
  return rows.flatMap(({ session_id: id, value }) => {
    const { worktree, rescue } = decodeRecord('archives', value);
    const rescueRefs = rescue ? [rescue.ref, ...rescue.nested.map(({ ref }) => ref)] : [];
    return worktree?.isOwn ? { worktree, refs: [checkpointRef(id), ...rescueRefs] } : [];
  });
}

/** Copies those of the refs that the backup's copy has and the repository lacks, as a new clone does. It moves no ref. */
export async function copyMissingRefs(savedGitDir: string, gitDir: string, refs: string[]): Promise<void> {
  const [saved, present] = await Promise.all(
    [savedGitDir, gitDir].map((folder) => gitOnGitDir(folder).refs('refs/roam/')),
  );
  const missing = [...new Set(refs)].filter((ref) => saved?.has(ref) && !present?.has(ref));
  if (missing.length === 0) return;
  const fetch = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--no-write-fetch-head', '--stdin'];
  await gitOnGitDir(gitDir).text([...fetch, '--', savedGitDir], {
    input: missing.map((ref) => `${ref}:${ref}\n`).join(''),
    action: 'copy the checkpoints from the backup',
  });
}
