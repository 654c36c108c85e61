import type { Database } from '../platform/database/database.ts';
import { fromSessionRow, type SessionRecord, toSessionRow } from '../platform/database/records/session.ts';

export type SessionTable = ReturnType<typeof sessionTable>;

export function sessionTable(database: Database) {
  const select = database.prepare<[], Record<string, unknown>>('SELECT * FROM sessions ORDER BY rowid');
  const upsert = database.prepare<ReturnType<typeof toSessionRow>>(`
    INSERT INTO sessions
    VALUES (:id, :name, :command, :cwd, :group_name, :env, :run, :cols, :rows, :stop_requested, :exit_code, :created_at,
      :ended_at, :pinned, :dormant)
    ON CONFLICT (id) DO UPDATE SET name = :name, group_name = :group_name, run = :run, cols = :cols, rows = :rows,
      stop_requested = :stop_requested, exit_code = :exit_code, ended_at = :ended_at, pinned = :pinned, dormant = :dormant`);
  const remove = database.prepare('DELETE FROM sessions WHERE id = ?');

  return {
    all: (): SessionRecord[] => select.all().map(fromSessionRow),
    save: (record: SessionRecord): void => void upsert.run(toSessionRow(record)),
    remove: (id: string): void => void remove.run(id),
    atomically: (writes: () => void): void => database.transaction(writes)(),
  };
}
