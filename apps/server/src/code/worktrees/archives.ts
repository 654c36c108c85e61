import type { Database } from '../../platform/database/database.ts';
import type { ArchiveRecord, WorktreeRecord } from '../../platform/database/records/code.ts';
import { decodeRecord, encodeRecord } from '../../platform/database/records/json-tables.ts';

/** A worktree keeps its time of creation when it is brought back, but may get another path. */
export const isSameWorktree = (a: WorktreeRecord, b: WorktreeRecord | undefined) =>
  a.gitDir === b?.gitDir && a.createdAt === b.createdAt && a.start === b.start;

/** The details of an archived session that a filter looks at. `command` is JSON. */
export interface ArchivedDetails {
  id: string;
  name: string;
  cwd: string;
  command: string;
  group: string | null;
  agent: string | null;
  repo: string | null;
  branch: string | null;
  archivedAt: string;
}

export type Archives = ReturnType<typeof archiveTable>;

/** The `archives` table. None of it is kept in memory. */
export function archiveTable(database: Database) {
  const values = (condition: string) =>
    database.prepare<[string], string>(`SELECT value FROM archives WHERE ${condition}`).pluck();
  const ofSession = values('session_id = ?');
  const atPath = values(`value ->> '$.worktree.path' = ?`);
  const upsert = database.prepare('INSERT OR REPLACE INTO archives VALUES (?, ?)');
  const remove = database.prepare('DELETE FROM archives WHERE session_id = ?');
  const unfinished = database
    .prepare<[], string>('SELECT id FROM sessions CROSS JOIN archives ON session_id = id WHERE archived_at IS NULL')
    .pluck();
  const details = database.prepare<[string, string, number], ArchivedDetails>(
    `SELECT id, name, cwd, command, group_name AS "group", archived_at AS archivedAt, value ->> '$.agent' AS agent,
       value ->> '$.repo' AS repo, coalesce(value ->> '$.worktree.seen.branch', value ->> '$.worktree.branch') AS branch
     FROM sessions LEFT JOIN archives ON session_id = id
     WHERE archived_at IS NOT NULL AND (archived_at, id) < (?, ?) ORDER BY archived_at DESC, id DESC LIMIT ?`,
  );
  const decode = (json: string) => decodeRecord('archives', json);

  return {
    get: (sessionId: string): ArchiveRecord | undefined => ofSession.all(sessionId).map(decode)[0],
    set: (sessionId: string, record: ArchiveRecord): void =>
      void upsert.run(sessionId, encodeRecord('archives', record)),
    delete: (sessionId: string): void => void remove.run(sessionId),
    /** The records of the sessions that had a worktree at this path. */
    atPath: (path: string): ArchiveRecord[] => atPath.all(path).map(decode),
    /** The ids of the sessions that a server was archiving or unarchiving when it was killed. */
    unfinished: (): string[] => unfinished.all(),
    /** Lists the sessions that were archived before this one, starting with the latest. */
    detailsBefore: ({ archivedAt, id }: Pick<ArchivedDetails, 'archivedAt' | 'id'>, limit: number): ArchivedDetails[] =>
      details.all(archivedAt, id, limit),
  };
}
