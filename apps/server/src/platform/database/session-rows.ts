import type { Database } from './database.ts';

/** The schema of a table that keeps any number of JSON values for each session, and loses them with the session. */
export const sessionRowsTable = (name: string) => `
  CREATE TABLE ${name} (
    id TEXT PRIMARY KEY,
    session_id TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    value TEXT NOT NULL
  ) STRICT;
  CREATE INDEX ${name}_by_session ON ${name} (session_id);
`;

/** Lists are oldest first. */
export interface SessionRows<Row> {
  all(): Row[];
  of(sessionId: string): Row[];
  get(id: string): Row | undefined;
  save(row: Row): void;
  delete(id: string): void;
}

export function sessionRows<Row extends { id: string; sessionId: string }>(
  database: Database,
  name: string,
): SessionRows<Row> {
  const reader = (clause: string) => {
    const select = database.prepare<string[], string>(`SELECT value FROM ${name} ${clause} ORDER BY rowid`).pluck();
    return (...keys: string[]): Row[] => select.all(...keys).map((value) => JSON.parse(value));
  };
  const withId = reader('WHERE id = ?');
  const upsert = database.prepare(
    `INSERT INTO ${name} VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET value = excluded.value`,
  );
  const remove = database.prepare(`DELETE FROM ${name} WHERE id = ?`);
  return {
    all: reader(''),
    of: reader('WHERE session_id = ?'),
    get: (id) => withId(id)[0],
    save: (row) => void upsert.run(row.id, row.sessionId, JSON.stringify(row)),
    delete: (id) => void remove.run(id),
  };
}
