// Typed access to the three common shapes of table. Every record is checked by its schema, on reading and on writing.

import type { Database } from './database.ts';
import { decodeRecord, encodeRecord, type RecordIn } from './records/json-tables.ts';

/** A table with one record for each key. */
export interface KeyedTable<Value> {
  /** Returns all records, oldest first. */
  all(): Value[];
  set(key: string, value: Value): void;
  delete(key: string): void;
}

// biome-ignore format: grouped by area
type KeyedTableName =
  | 'notice_retries' | 'processes' | 'repos' | 'tickets' | 'worktrees'
  | 'joined_hub' | 'machines' | 'join_tokens' | 'remote_marks' | 'remote_shares' | 'outbox' | 'pending_dispatches'
  | 'moves' | 'arrivals';

export function keyedTable<Table extends KeyedTableName>(
  database: Database,
  table: Table,
): KeyedTable<RecordIn<Table>> {
  const select = database.prepare<[], string>(`SELECT value FROM ${table} ORDER BY rowid`).pluck();
  const upsert = database.prepare(
    `INSERT INTO ${table} VALUES (?, ?) ON CONFLICT DO UPDATE SET value = excluded.value`,
  );
  const remove = database.prepare(`DELETE FROM ${table} WHERE key = ?`);
  return {
    all: () => select.all().map((json) => decodeRecord(table, json)),
    set: (key, value) => void upsert.run(key, encodeRecord(table, value)),
    delete: (key) => void remove.run(key),
  };
}

/** A table with at most one record for each session. The record is deleted with its session. */
export interface PerSessionTable<Value> {
  get(sessionId: string): Value | undefined;
  set(sessionId: string, value: Value): void;
}

export function perSessionTable<
  Table extends 'agents' | 'attention' | 'checkpoints' | 'notices' | 'places' | 'pulls' | 'schedules',
>(database: Database, table: Table): PerSessionTable<RecordIn<Table>> {
  const select = database.prepare<[string], string>(`SELECT value FROM ${table} WHERE session_id = ?`).pluck();
  const upsert = database.prepare(`INSERT OR REPLACE INTO ${table} VALUES (?, ?)`);
  return {
    get(sessionId) {
      const json = select.get(sessionId);
      return json === undefined ? undefined : decodeRecord(table, json);
    },
    set: (sessionId, value) => void upsert.run(sessionId, encodeRecord(table, value)),
  };
}

/** A table with any number of records for each session. They are deleted with their session. Lists are oldest first. */
export interface SessionListTable<Value> {
  all(): Value[];
  forSession(sessionId: string): Value[];
  get(id: string): Value | undefined;
  save(value: Value): void;
  delete(id: string): void;
}

export function sessionListTable<Table extends 'asks' | 'departures' | 'proposals' | 'rewinds' | 'shares'>(
  database: Database,
  table: Table,
): SessionListTable<RecordIn<Table>> {
  const reader = (clause: string) => {
    const select = database.prepare<string[], string>(`SELECT value FROM ${table} ${clause} ORDER BY rowid`).pluck();
    return (...keys: string[]) => select.all(...keys).map((json) => decodeRecord(table, json));
  };
  const withId = reader('WHERE id = ?');
  const upsert = database.prepare(
    `INSERT INTO ${table} VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET value = excluded.value`,
  );
  const remove = database.prepare(`DELETE FROM ${table} WHERE id = ?`);
  return {
    all: reader(''),
    forSession: reader('WHERE session_id = ?'),
    get: (id) => withId(id)[0],
    save: (value) => void upsert.run(value.id, value.sessionId, encodeRecord(table, value)),
    delete: (id) => void remove.run(id),
  };
}
