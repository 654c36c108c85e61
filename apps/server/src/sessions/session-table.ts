import type { Database } from '../platform/database/database.ts';
import { fromSessionRow, type SessionRecord, toSessionRow } from '../platform/database/records/session.ts';

export type SessionTable = ReturnType<typeof sessionTable>;

type Row = ReturnType<typeof toSessionRow>;

/** Every column, and whether an update writes it. A new field of `sessionRecord` causes a type error until it is listed. */
// biome-ignore format: grouped by value
const IS_UPDATED: Record<keyof Row, boolean> = {
  id: false, command: false, created_at: false,
  cwd: true, env: true,
  name: true, group_name: true, run: true, cols: true, rows: true, stop_requested: true, exit_code: true, ended_at: true,
  pinned: true, dormant: true, archived_at: true,
};

const COLUMNS = Object.keys(IS_UPDATED) as (keyof Row)[];
const UPDATES = COLUMNS.filter((column) => IS_UPDATED[column]).map((column) => `${column} = :${column}`);
const UPSERT = `INSERT INTO sessions (${COLUMNS.join()}) VALUES (${COLUMNS.map((column) => `:${column}`).join()})
  ON CONFLICT (id) DO UPDATE SET ${UPDATES.join()}`;

/** What is known of an archived session without loading it. */
export type ArchivedEntry = Pick<SessionRecord, 'id' | 'name' | 'group' | 'createdAt' | 'endedAt'> & {
  archivedAt: string;
};

/** Every query uses an index, so that archived sessions slow down only the listing of themselves. */
export function sessionTable(database: Database) {
  const rows = (condition: string) =>
    database.prepare<string[], Record<string, unknown>>(`SELECT * FROM sessions WHERE ${condition}`);
  const ids = <Parameters extends unknown[]>(condition: string) =>
    database.prepare<Parameters, string>(`SELECT id FROM sessions WHERE ${condition}`).pluck();
  // Without the plus sign, SQLite may read the whole table, since that is already in this order.
  const listed = rows('archived_at IS NULL ORDER BY +rowid');
  const archivedWithId = rows('id = ? AND archived_at IS NOT NULL');
  const archived = database.prepare<[], ArchivedEntry>(
    `SELECT id, name, group_name AS "group", created_at AS createdAt, ended_at AS endedAt, archived_at AS archivedAt
     FROM sessions WHERE archived_at IS NOT NULL ORDER BY archived_at DESC, id DESC`,
  );
  const withId = ids<[string]>('id = ?');
  const withName = ids<[string]>('name = ?');
  const withPrefix = ids<[{ from: string; to: string; limit: number }]>(
    '(id >= :from AND id < :to) OR (name >= :from AND name < :to) LIMIT :limit',
  );
  const inGroup = ids<[string]>('group_name = ? LIMIT 1');
  const upsert = database.prepare<Row>(UPSERT);
  const remove = database.prepare('DELETE FROM sessions WHERE id = ?');

  return {
    /** The sessions that are not archived, oldest first. */
    listed: (): SessionRecord[] => listed.all().map(fromSessionRow),
    archived: (): ArchivedEntry[] => archived.all(),
    getArchived: (id: string): SessionRecord | undefined => archivedWithId.all(id).map(fromSessionRow)[0],
    /** The id of the session that has this id or name. */
    idOf: (reference: string): string | undefined => withId.get(reference) ?? withName.get(reference),
    /** The ids of the sessions whose id or name starts with `prefix`. */
    idsWithPrefix: (prefix: string, limit: number): string[] =>
      withPrefix.all({ from: prefix, to: `${prefix}\u{10ffff}`, limit }),
    hasGroup: (group: string): boolean => inGroup.get(group) !== undefined,
    save: (record: SessionRecord): void => void upsert.run(toSessionRow(record)),
    remove: (id: string): void => void remove.run(id),
    atomically: (writes: () => void): void => database.transaction(writes)(),
  };
}
