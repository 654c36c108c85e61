// Finds damage in the database, sets a damaged database aside, and saves the rows that can still be read.

import { existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode, errorMessage } from '@roam/protocol/errors';
import { firstFree } from '../ids.ts';
import { type Database, openDatabase, openSqlite } from './database.ts';
import { isValidRow } from './records/json-tables.ts';

/**
 * The database file comes first in this list, so that it is moved first. If the move is cut off, the next server notices
 * a log that has no database. It could not notice a database that has lost its log.
 */
export const databaseFiles = (path: string) => ['', '-wal', '-shm'].map((suffix) => path + suffix);

const fileSize = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

const tableNames = (database: Database) =>
  database
    .prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    .pluck()
    .all();

/** A SQL condition that is true for a row whose JSON columns hold valid JSON. */
function validJsonCondition(database: Database, table: string): string {
  const columns = database.prepare<[string], string>('SELECT name FROM pragma_table_info(?)').pluck().all(table);
  const jsonColumns = table === 'sessions' ? ['command', 'env'] : columns.filter((name) => name === 'value');
  return ['true', ...jsonColumns.map((name) => `json_valid(${name})`)].join(' AND ');
}

/** `listed` leaves out the rows of archived sessions, and the check of every page. Its cost does not grow with them. */
export type CheckScope = 'all' | 'listed';

/** A SQL condition that is false for the rows which belong to archived sessions. */
function listedCondition(database: Database, table: string): string {
  const ofListed = (column: string) => `IN (SELECT ${column} FROM sessions WHERE archived_at IS NULL)`;
  if (table === 'sessions') return 'archived_at IS NULL';
  if (table === 'tickets') return `value ->> '$.group' ${ofListed('group_name')}`;
  const hasOwner = database.prepare("SELECT 1 FROM pragma_table_info(?) WHERE name = 'session_id'").get(table);
  return hasOwner ? `session_id ${ofListed('id')}` : 'true';
}

/** Returns the rowids of the rows that do not fit their schema. The database must have had all migrations. */
function invalidRowIds(database: Database, table: string, scope: CheckScope = 'all'): number[] {
  const condition = scope === 'all' ? 'true' : listedCondition(database, table);
  const rows = database
    .prepare<[], { row_id: number }>(`SELECT rowid AS row_id, * FROM ${table} WHERE ${condition}`)
    .iterate();
  const ids: number[] = [];
  for (const row of rows) if (!isValidRow(table, row)) ids.push(row.row_id);
  return ids;
}

function describeDamage(database: Database, migrations: readonly string[], scope: CheckScope): string | undefined {
  const version = database.pragma('user_version', { simple: true }) as number;
  // This version of roam cannot tell what a later version's database should look like.
  if (version > migrations.length) return undefined;
  const checksPages = scope === 'all' || version < migrations.length;
  if (checksPages && database.pragma('quick_check(1)', { simple: true }) !== 'ok')
    return 'some of its pages are broken';

  const expected = openSqlite(':memory:');
  try {
    for (const migration of migrations.slice(0, version)) expected.exec(migration);
    const tables = tableNames(database);
    if (version === 0 && tables.length > 0) return "it is not roam's";
    for (const table of tableNames(expected)) {
      if (!tables.includes(table)) return `its table ${table} is missing`;
      // SQLite has no checksums, so a changed byte shows only as a bad record. The schemas describe the latest format
      // alone, so the records of an older database are only checked for being JSON.
      const hasBrokenRow =
        version === migrations.length
          ? invalidRowIds(database, table, scope).length > 0
          : database.prepare(`SELECT 1 FROM ${table} WHERE NOT (${validJsonCondition(expected, table)})`).get();
      if (hasBrokenRow) return `a row of its table ${table} is broken`;
    }
    return undefined;
  } finally {
    expected.close();
  }
}

/** Says how the database is damaged, if it is. Throws for a failure that may be temporary, such as a full disk. */
export function findDamage(path: string, migrations: readonly string[], scope: CheckScope = 'all'): string | undefined {
  if (fileSize(path) === 0) return fileSize(`${path}-wal`) > 0 ? 'only its write-ahead log was left' : undefined;
  if (!statSync(path).isFile()) return 'it is not a file';
  const database = openSqlite(path, { readonly: true });
  try {
    return describeDamage(database, migrations, scope);
  } catch (error) {
    // A broken header causes SQLITE_ERROR, with the message "unsupported file format".
    if (/^SQLITE_(NOTADB|CORRUPT|ERROR)/.test(`${errorCode(error)}`)) return errorMessage(error);
    throw error;
  } finally {
    database.close();
  }
}

/** Moves the database and its log into a new folder beside it, and returns that folder. Nothing is deleted. */
export function moveDatabaseAside(path: string): string {
  const folder = firstFree(join(dirname(path), `damaged-${new Date().toISOString().replace(/\D/g, '')}`), existsSync);
  mkdirSync(folder, { mode: 0o700 });
  for (const file of databaseFiles(path).filter(existsSync)) renameSync(file, join(folder, basename(file)));
  return folder;
}

/** A read stops at the first broken page. Reading from the other end too recovers the rows behind that page. */
function readableRows(damaged: Database, table: string, condition: string): unknown[][] {
  const rows = new Map<unknown, unknown[]>();
  for (const order of ['ASC', 'DESC']) {
    try {
      const select = damaged.prepare<[], unknown[]>(
        `SELECT rowid, * FROM ${table} WHERE ${condition} ORDER BY rowid ${order}`,
      );
      for (const [rowid, ...row] of select.raw().iterate()) rows.set(rowid, row);
      break;
    } catch {}
  }
  return [...rows].sort(([a], [b]) => Number(a) - Number(b)).map(([, row]) => row);
}

function copyRows(damaged: Database, fresh: Database): void {
  for (const table of tableNames(fresh)) {
    const rows = readableRows(damaged, table, validJsonCondition(fresh, table));
    // A migration may have put a row in the table, such as a new key for signing tokens. The old row must replace it.
    if (rows.length > 0) fresh.exec(`DELETE FROM ${table}`);
    for (const row of rows) {
      try {
        fresh.prepare(`INSERT INTO ${table} VALUES (${row.map(() => '?')})`).run(row);
      } catch (error) {
        if (!`${errorCode(error)}`.startsWith('SQLITE_CONSTRAINT')) throw error;
      }
    }
  }
}

function openDamaged(path: string): { damaged: Database; version: number } | undefined {
  let damaged: Database | undefined;
  try {
    damaged = openSqlite(path, { readonly: true }).unsafeMode();
    // With this setting, SQLite reads a file that is shorter than its header says.
    damaged.pragma('writable_schema = ON');
    return { damaged, version: damaged.pragma('user_version', { simple: true }) as number };
  } catch {
    damaged?.close();
    return undefined;
  }
}

/** Runs `change` on the database at `path`, with rows allowed to refer to rows that are missing. */
function changeWithoutForeignKeys(
  path: string,
  migrations: readonly string[],
  change: (database: Database) => void,
): void {
  const database = openDatabase(path, migrations);
  try {
    database.pragma('foreign_keys = OFF');
    database.transaction(change)(database);
  } finally {
    database.close();
  }
}

function deleteInvalidRows(database: Database): void {
  for (const table of tableNames(database)) {
    const remove = database.prepare(`DELETE FROM ${table} WHERE rowid = ?`);
    for (const id of invalidRowIds(database, table)) remove.run(id);
  }
}

/**
 * Makes a new database at `to`, with every valid row that can be read from the damaged database at `from`.
 * Some of those rows may refer to rows that were lost. `deleteOrphanRows` removes them.
 */
export function salvageDatabase(from: string, to: string, migrations: readonly string[]): void {
  // Opening an empty database would delete the log beside it.
  const opened = fileSize(from) > 0 && openDamaged(from);
  if (!opened) return;
  try {
    changeWithoutForeignKeys(to, migrations.slice(0, opened.version), (fresh) => copyRows(opened.damaged, fresh));
  } finally {
    opened.damaged.close();
  }
  changeWithoutForeignKeys(to, migrations, deleteInvalidRows);
}

export function deleteOrphanRows(database: Database): void {
  for (const { table, rowid } of database.pragma('foreign_key_check') as { table: string; rowid: number }[])
    database.prepare(`DELETE FROM ${table} WHERE rowid = ?`).run(rowid);
}
