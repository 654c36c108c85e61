import { closeSync, existsSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { platform } from '@roam/home/platform/current';
import { errorCode, errorMessage, RoamError } from '@roam/protocol/errors';
import type Sqlite from 'better-sqlite3';

export const DAMAGE_REMEDY =
  "On the server's machine, `roam restart` sets the damaged database aside and rebuilds it. Sessions keep running.";

export type Database = Sqlite.Database;

/** The native module is loaded on first use, so that `roam doctor` can run, and report it, when the module is broken. */
export function openSqlite(path: string | Buffer, options?: Sqlite.Options): Database {
  return new (createRequire(import.meta.url)('better-sqlite3'))(path, options);
}

/** Returns how many migrations the database has had. Throws if it is damaged, or is from a later version of roam. */
function schemaVersion(database: Database, migrations: readonly string[]): number {
  let version: number;
  try {
    version = database.pragma('user_version', { simple: true }) as number;
  } catch (error) {
    if (errorCode(error) !== 'SQLITE_NOTADB' && errorCode(error) !== 'SQLITE_CORRUPT') throw error;
    throw new RoamError('bad-config', `${database.name} is damaged: ${errorMessage(error)}.`, DAMAGE_REMEDY);
  }
  if (version <= migrations.length) return version;
  throw new RoamError(
    'unsupported-version',
    `${database.name} has schema ${version}, and this roam knows only up to ${migrations.length}.`,
    'Upgrade roam. The database was left untouched.',
  );
}

/** Reads the database in one transaction, which is safe while a server runs. Returns undefined if there is no database. */
export function readDatabase<Result>(
  path: string,
  migrations: readonly string[],
  read: (database: Database) => Result,
): Result | undefined {
  if (!existsSync(path)) return undefined;
  const database = openSqlite(path, { readonly: true });
  try {
    return schemaVersion(database, migrations) > 0 ? database.transaction(read)(database) : undefined;
  } finally {
    database.close();
  }
}

/** Tries the pending migrations on a copy in memory, and throws if they fail. The database itself is not changed. */
export function rehearseMigrations(path: string, migrations: readonly string[]): void {
  readDatabase(path, migrations, (database) => {
    const pending = migrations.slice(schemaVersion(database, migrations));
    if (pending.length === 0) return;
    // Header bytes 18 and 19 select the write-ahead log, which an in-memory database cannot have. They are reset to 1.
    const copy = openSqlite(database.serialize().fill(1, 18, 20));
    try {
      for (const migration of pending) copy.exec(migration);
    } finally {
      copy.close();
    }
  });
}

export const needsMigration = (path: string, migrations: readonly string[]) =>
  readDatabase(path, migrations, (database) => schemaVersion(database, migrations) < migrations.length) === true;

/** Opens the database, or creates it, and applies the pending migrations. */
export function openDatabase(path: string, migrations: readonly string[]): Database {
  // The database holds sessions' environments, so only its owner may read it. SQLite gives its log the same mode.
  if (!existsSync(path)) closeSync(openSync(path, 'a', 0o600));
  // Check the version read-only first. Closing a writable connection would change a database that is too new for us.
  readDatabase(path, migrations, () => {});
  const database = openSqlite(path);
  const version = schemaVersion(database, migrations);
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = FULL');
  for (const pragma of platform.sqlitePragmas) database.pragma(pragma);
  database.pragma('secure_delete = ON');
  database.transaction(() => {
    for (const migration of migrations.slice(version)) database.exec(migration);
    if (version < migrations.length) database.pragma(`user_version = ${migrations.length}`);
  })();
  if (version > 0 && version < migrations.length) eraseOldCopies(database);
  return database;
}

/**
 * Erases the old copies of rows that a migration rewrote. They may hold secrets, which `roam rm` would not erase later.
 */
function eraseOldCopies(database: Database): void {
  try {
    database.exec('VACUUM');
    database.pragma('wal_checkpoint(TRUNCATE)');
  } catch {
    // VACUUM needs room for a second copy of the database. A nearly full disk must not keep the server from starting.
  }
}
