// Reads a session's rows for a package, and stores them on another machine.

import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import * as z from 'zod';
import { isPending } from '../../code/turns/turn-table.ts';
import { readLines } from '../../host/conversations/transcript-files.ts';
import type { Database } from '../../platform/database/database.ts';
import { decodeRecord, encodeRecord, JSON_TABLES, type RecordIn } from '../../platform/database/records/json-tables.ts';
import { badPackageError } from '../errors.ts';

/** The tables of JSON records that move, each with the values of a row's other columns. */
const COLUMNS = {
  agents: () => ({}),
  attention: () => ({}),
  audit: () => ({}),
  checkpoints: () => ({}),
  notices: () => ({}),
  pulls: () => ({}),
  schedules: () => ({}),
  asks: ({ id }) => ({ id }),
  proposals: ({ id }) => ({ id }),
  rewinds: ({ id }) => ({ id }),
  shares: ({ id }) => ({ id }),
  messages: ({ id, done }) => ({ id, done: Number(done) }),
  turns: (turn) => ({ number: turn.number, is_pending: Number(isPending(turn)) }),
} satisfies { [Table in keyof typeof JSON_TABLES]?: (record: RecordIn<Table>) => object };

type MovedTable = keyof typeof COLUMNS;
const JSON_NAMES = Object.keys(COLUMNS) as MovedTable[];

export const MOVED_TABLES = [...JSON_NAMES, 'request_keys'];

/** The other tables that have rows for a session, and why those do not move. */
export const UNMOVED_TABLES = {
  archives: 'An archived session does not move.',
  departures: 'It is the record of the move itself.',
  places: 'The target makes a new worktree.',
  unfinished_conversations: 'The conversation is stored to its end before it is packed.',
};

const requestKeySchema = z.object({ key: z.string(), effect: z.string(), stored_at: z.int() });
const lineSchema = z.tuple([z.enum(MOVED_TABLES), z.unknown()]);

export type Rows = { [Table in MovedTable]: RecordIn<Table>[] } & { request_keys: z.infer<typeof requestKeySchema>[] };

/** Changes to the records of some tables, on their way into a package. */
export type Changes = { [Table in MovedTable]?: (record: RecordIn<Table>) => RecordIn<Table> };

export async function writeRows(database: Database, sessionId: string, changes: Changes, file: string): Promise<void> {
  const line = (table: string, record: unknown) => `${JSON.stringify([table, record])}\n`;
  function* lines() {
    for (const table of JSON_NAMES) {
      const change = (changes[table] ?? ((same) => same)) as (record: unknown) => unknown;
      // The rows are read one by one, since an open query would keep everything else from writing.
      const ids = database.prepare(`SELECT rowid FROM ${table} WHERE session_id = ? ORDER BY rowid`).pluck();
      const value = database.prepare<[unknown], string>(`SELECT value FROM ${table} WHERE rowid = ?`).pluck();
      for (const id of ids.all(sessionId)) yield line(table, change(decodeRecord(table, value.get(id) ?? '')));
    }
    const keys = database.prepare('SELECT key, effect, stored_at FROM request_keys WHERE session_id = ?');
    for (const key of keys.all(sessionId)) yield line('request_keys', key);
  }
  await pipeline(lines(), createWriteStream(file, { mode: 0o600 }));
}

/** Checks each record by its schema, and makes it one of this session. */
export async function readRows(file: string, sessionId: string): Promise<Rows> {
  const rows: Record<string, unknown[]> = Object.fromEntries(MOVED_TABLES.map((table) => [table, []]));
  for await (const line of readLines(file)) {
    const [table, value] = lineSchema.parse(JSON.parse(line));
    const schema = table === 'request_keys' ? requestKeySchema : JSON_TABLES[table as MovedTable];
    const { data } = schema.safeParse(value);
    if (!data) throw badPackageError(`a row of "${table}" is not valid`);
    rows[table]?.push('sessionId' in data ? { ...data, sessionId } : data);
  }
  return rows as Rows;
}

/** Call this in a transaction. It throws if an id is in use, so no other session's row is ever replaced. */
export function storeRows(database: Database, sessionId: string, rows: Rows): void {
  const insert = (table: string, row: object, verb = 'INSERT') => {
    const names = [...Object.keys(row), 'session_id'];
    database
      .prepare(`${verb} INTO ${table} (${names}) VALUES (${names.map((name) => `:${name}`)})`)
      .run({ ...row, session_id: sessionId });
  };
  for (const table of JSON_NAMES) {
    const columnsOf = COLUMNS[table] as (record: unknown) => object;
    for (const record of rows[table]) insert(table, { ...columnsOf(record), value: encodeRecord(table, record) });
  }
  for (const key of rows.request_keys) insert('request_keys', key, 'INSERT OR IGNORE');
}
