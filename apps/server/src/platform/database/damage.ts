// Finds damage in the database, sets a damaged one aside, and saves what can still be read of it.

import { existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { codeOf, messageOf } from '@roam/protocol/errors';
import { firstFree } from '../references.ts';
import { type Database, openDatabase, openSqlite } from './database.ts';

/** The database comes first: a log without its database is noticed, and a database without its log is not. */
export const databaseFiles = (path: string) => ['', '-wal', '-shm'].map((suffix) => path + suffix);

const sizeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

const tablesOf = (database: Database) =>
  database
    .prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    .pluck()
    .all();

/** SQLite has no checksums, so a changed byte within a value shows only as broken JSON. */
function jsonCheck(database: Database, table: string): string {
  const columns = database.prepare<[string], string>('SELECT name FROM pragma_table_info(?)').pluck().all(table);
  const json = table === 'sessions' ? ['command', 'env'] : columns.filter((name) => name === 'value');
  return ['true', ...json.map((name) => `json_valid(${name})`)].join(' AND ');
}

function faultIn(database: Database, migrations: readonly string[]): string | undefined {
  const version = database.pragma('user_version', { simple: true }) as number;
  // A later roam's database is not this one's to judge.
  if (version > migrations.length) return undefined;
  if (database.pragma('quick_check(1)', { simple: true }) !== 'ok') return 'some of its pages are broken';

  const expected = openSqlite(':memory:');
  try {
    for (const migration of migrations.slice(0, version)) expected.exec(migration);
    const tables = tablesOf(database);
    if (version === 0 && tables.length > 0) return "it is not roam's";
    for (const table of tablesOf(expected)) {
      if (!tables.includes(table)) return `its table ${table} is missing`;
      if (database.prepare(`SELECT 1 FROM ${table} WHERE NOT (${jsonCheck(expected, table)})`).get())
        return `a row of its table ${table} is broken`;
    }
    return undefined;
  } finally {
    expected.close();
  }
}

/** Says how the database is damaged, if it is. A failure that may pass, such as a full disk, is thrown. */
export function findDamage(path: string, migrations: readonly string[]): string | undefined {
  if (sizeOf(path) === 0) return sizeOf(`${path}-wal`) > 0 ? 'only its log was left' : undefined;
  if (!statSync(path).isFile()) return 'it is not a file';
  const database = openSqlite(path, { readonly: true });
  try {
    return faultIn(database, migrations);
  } catch (error) {
    // SQLITE_ERROR is what a broken header gives, as "unsupported file format".
    if (/^SQLITE_(NOTADB|CORRUPT|ERROR)/.test(`${codeOf(error)}`)) return messageOf(error);
    throw error;
  } finally {
    database.close();
  }
}

/** Moves the database and its log into a new folder beside it, and gives that. Nothing is deleted. */
export function setAside(path: string): string {
  const aside = firstFree(join(dirname(path), `damaged-${new Date().toISOString().replace(/\D/g, '')}`), existsSync);
  mkdirSync(aside, { mode: 0o700 });
  for (const file of databaseFiles(path).filter(existsSync)) renameSync(file, join(aside, basename(file)));
  return aside;
}

/** Reads from both ends, so that one broken page costs only its own rows. */
function readableRows(damaged: Database, table: string, check: string): unknown[][] {
  const rows = new Map<unknown, unknown[]>();
  for (const order of ['ASC', 'DESC']) {
    try {
      const select = damaged.prepare<[], unknown[]>(
        `SELECT rowid, * FROM ${table} WHERE ${check} ORDER BY rowid ${order}`,
      );
      for (const [rowid, ...row] of select.raw().iterate()) rows.set(rowid, row);
      break;
    } catch {}
  }
  return [...rows].sort(([a], [b]) => Number(a) - Number(b)).map(([, row]) => row);
}

function copyRows(damaged: Database, fresh: Database): void {
  for (const table of tablesOf(fresh)) {
    const rows = readableRows(damaged, table, jsonCheck(fresh, table));
    // A migration may have filled the table, as with the key that signs devices' tokens.
    if (rows.length > 0) fresh.exec(`DELETE FROM ${table}`);
    for (const row of rows) {
      try {
        fresh.prepare(`INSERT INTO ${table} VALUES (${row.map(() => '?')})`).run(row);
      } catch (error) {
        if (!`${codeOf(error)}`.startsWith('SQLITE_CONSTRAINT')) throw error;
      }
    }
  }
}

function openDamaged(path: string): { damaged: Database; version: number } | undefined {
  let damaged: Database | undefined;
  try {
    damaged = openSqlite(path, { readonly: true }).unsafeMode();
    // With this, SQLite reads a file that is shorter than its header says.
    damaged.pragma('writable_schema = ON');
    return { damaged, version: damaged.pragma('user_version', { simple: true }) as number };
  } catch {
    return void damaged?.close();
  }
}

/** Makes a new database at `to`, with every row that can be read of the damaged one. Some may refer to rows that could not. */
export function salvage(from: string, to: string, migrations: readonly string[]): void {
  // Opening an empty database would delete the log beside it.
  const opened = sizeOf(from) > 0 && openDamaged(from);
  if (!opened) return;
  const fresh = openDatabase(to, migrations.slice(0, opened.version));
  try {
    fresh.pragma('foreign_keys = OFF');
    fresh.transaction(copyRows)(opened.damaged, fresh);
  } finally {
    fresh.close();
    opened.damaged.close();
  }
}

export function deleteOrphanRows(database: Database): void {
  for (const { table, rowid } of database.pragma('foreign_key_check') as { table: string; rowid: number }[])
    database.prepare(`DELETE FROM ${table} WHERE rowid = ?`).run(rowid);
}
