import type { Database } from '../platform/database/database.ts';
import { fromSessionRow, type SessionRecord, toSessionRow } from '../platform/database/records/session.ts';

export type SessionTable = ReturnType<typeof sessionTable>;

type Row = ReturnType<typeof toSessionRow>;

/** Every column, and whether an update writes it. A new field of `sessionRecord` causes a type error until it is listed. */
// biome-ignore format: grouped by value
const IS_UPDATED: Record<keyof Row, boolean> = {
  id: false, command: false, cwd: false, env: false, created_at: false,
  name: true, group_name: true, run: true, cols: true, rows: true, stop_requested: true, exit_code: true, ended_at: true,
  pinned: true, dormant: true,
};

const COLUMNS = Object.keys(IS_UPDATED) as (keyof Row)[];
const UPDATES = COLUMNS.filter((column) => IS_UPDATED[column]).map((column) => `${column} = :${column}`);
const UPSERT = `INSERT INTO sessions (${COLUMNS.join()}) VALUES (${COLUMNS.map((column) => `:${column}`).join()})
  ON CONFLICT (id) DO UPDATE SET ${UPDATES.join()}`;

export function sessionTable(database: Database) {
  const select = database.prepare<[], Record<string, unknown>>('SELECT * FROM sessions ORDER BY rowid');
  const upsert = database.prepare<Row>(UPSERT);
  const remove = database.prepare('DELETE FROM sessions WHERE id = ?');

  return {
    all: (): SessionRecord[] => select.all().map(fromSessionRow),
    save: (record: SessionRecord): void => void upsert.run(toSessionRow(record)),
    remove: (id: string): void => void remove.run(id),
    atomically: (writes: () => void): void => database.transaction(writes)(),
  };
}
