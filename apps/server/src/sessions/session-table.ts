import type { Session } from '@roam/protocol/schemas';
import type { Database } from '../platform/database/database.ts';

export const SESSIONS_TABLE = `
  CREATE TABLE sessions (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    command TEXT NOT NULL,
    cwd TEXT NOT NULL,
    group_name TEXT,
    env TEXT NOT NULL,
    run INTEGER NOT NULL,
    cols INTEGER NOT NULL,
    rows INTEGER NOT NULL,
    stop_requested INTEGER NOT NULL,
    exit_code INTEGER,
    created_at TEXT NOT NULL,
    ended_at TEXT
  ) STRICT;
`;

export const PINS_AND_DORMANCY = `
  ALTER TABLE sessions ADD COLUMN pinned INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE sessions ADD COLUMN dormant TEXT;
`;

/** No pid is stored: only a living holder can say that a number still means its program. */
export interface SessionRecord {
  id: string;
  name: string;
  command: string[];
  cwd: string;
  group: string | null;
  /** Private: it goes to holders and nowhere else. */
  env: Record<string, string>;
  run: number;
  cols: number;
  rows: number;
  stopRequested: boolean;
  exitCode: number | null;
  createdAt: string;
  endedAt: string | null;
  pinned: boolean;
  dormant: Session['dormant'];
}

type Row = Omit<SessionRecord, 'command' | 'env' | 'stopRequested' | 'pinned'> & {
  command: string;
  env: string;
  stopRequested: number;
  pinned: number;
};

/**
 * SQLite erases a deleted row, but may have left an older copy in the unused part of a page that it once rearranged.
 * This much space before the environment pushes it into overflow pages, which are never rearranged.
 */
const ENV_PADDING = ' '.repeat(4096);

export const PADDED_ENVIRONMENTS = `UPDATE sessions SET env = printf('%4096s', '') || env;`;

/** By the table's own column names. */
export function rowOf({ group, stopRequested, exitCode, createdAt, endedAt, ...record }: SessionRecord) {
  return {
    ...record,
    command: JSON.stringify(record.command),
    env: ENV_PADDING + JSON.stringify(record.env),
    pinned: Number(record.pinned),
    ...{ group_name: group, stop_requested: Number(stopRequested), exit_code: exitCode },
    ...{ created_at: createdAt, ended_at: endedAt },
  };
}

export type SessionTable = ReturnType<typeof sessionTable>;

export function sessionTable(database: Database) {
  const select = database.prepare<[], Row>(`
    SELECT id, name, command, cwd, group_name AS "group", env, run, cols, rows, stop_requested AS stopRequested,
      exit_code AS exitCode, created_at AS createdAt, ended_at AS endedAt, pinned, dormant
    FROM sessions ORDER BY rowid`);
  const upsert = database.prepare<ReturnType<typeof rowOf>>(`
    INSERT INTO sessions
    VALUES (:id, :name, :command, :cwd, :group_name, :env, :run, :cols, :rows, :stop_requested, :exit_code, :created_at,
      :ended_at, :pinned, :dormant)
    ON CONFLICT (id) DO UPDATE SET name = :name, group_name = :group_name, run = :run, cols = :cols, rows = :rows,
      stop_requested = :stop_requested, exit_code = :exit_code, ended_at = :ended_at, pinned = :pinned, dormant = :dormant`);
  const remove = database.prepare('DELETE FROM sessions WHERE id = ?');

  return {
    all: (): SessionRecord[] =>
      select.all().map((row) => ({
        ...row,
        command: JSON.parse(row.command),
        env: JSON.parse(row.env),
        stopRequested: row.stopRequested === 1,
        pinned: row.pinned === 1,
      })),
    save: (record: SessionRecord): void => void upsert.run(rowOf(record)),
    atomically: (writes: () => void): void => database.transaction(writes)(),
    remove(id: string): void {
      remove.run(id);
    },
  };
}
