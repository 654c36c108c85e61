import type { Database } from './database.ts';

/** The schema of a table that keeps one JSON value under each key. */
export const keyedTable = (name: string) => `CREATE TABLE ${name} (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;`;

export interface Keyed<Value> {
  /** Oldest first. */
  all(): Value[];
  set(key: string, value: Value): void;
  delete(key: string): void;
}

export function keyed<Value>(database: Database, name: string): Keyed<Value> {
  const select = database.prepare<[], string>(`SELECT value FROM ${name} ORDER BY rowid`).pluck();
  const upsert = database.prepare(`INSERT INTO ${name} VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value`);
  const remove = database.prepare(`DELETE FROM ${name} WHERE key = ?`);
  return {
    all: () => select.all().map((value) => JSON.parse(value)),
    set: (key, value) => void upsert.run(key, JSON.stringify(value)),
    delete: (key) => void remove.run(key),
  };
}
