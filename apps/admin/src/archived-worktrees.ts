import type { Database } from '@roam/server/platform/database/database';
import { decodeRecord } from '@roam/server/platform/database/records/json-tables';

/** All that is left of an archived session's worktree is in its repository: a checkpoint, and maybe a rescue. */
export function listArchivedWorktrees(database: Database) {
  // A backup reads the database as it is, which may be from before there was an archive.
  if (!database.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'archives'").get()) return [];
  const values = database.prepare<[], string>('SELECT value FROM archives').pluck().all();
  return values.flatMap((value) => {
    const { worktree, rescue } = decodeRecord('archives', value);
    const rescueRefs = rescue ? [rescue.ref, ...rescue.nested.map(({ ref }) => ref)] : [];
    return worktree?.isOwn ? { worktree, rescueRefs } : [];
  });
}
