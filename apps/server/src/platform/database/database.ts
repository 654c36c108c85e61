import { closeSync, existsSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { platform } from '@roam/home/platform/current';
import { codeOf, messageOf, RoamError } from '@roam/protocol/errors';
import type Sqlite from 'better-sqlite3';

export const DAMAGE_REMEDY = '`roam restart` sets it aside and rebuilds it; sessions go on.';

export type Database = Sqlite.Database;

/** Loaded when it is wanted, so that `roam doctor` can say that it does not load. */
export function openSqlite(path: string | Buffer, options?: Sqlite.Options): Database {
  return new (createRequire(import.meta.url)('better-sqlite3'))(path, options);
}

/** Gives how many of the migrations it has had. */
function schemaOf(database: Database, migrations: readonly string[]): number {
  let version: number;
  try {
    version = database.pragma('user_version', { simple: true }) as number;
  } catch (error) {
    if (codeOf(error) !== 'SQLITE_NOTADB' && codeOf(error) !== 'SQLITE_CORRUPT') throw error;
    throw new RoamError('bad-config', `${database.name} is damaged: ${messageOf(error)}.`, DAMAGE_REMEDY);
  }
  if (version <= migrations.length) return version;
  throw new RoamError(
    'unsupported-version',
    `${database.name} has schema ${version}, and this roam knows only up to ${migrations.length}.`,
    'Upgrade roam. The database was left untouched.',
  );
}

/** Looks at the database as it is at one moment, beside any server. Gives nothing if there is none yet. */
export function readDatabase<Result>(
  path: string,
  migrations: readonly string[],
  read: (database: Database) => Result,
): Result | undefined {
  if (!existsSync(path)) return undefined;
  const database = openSqlite(path, { readonly: true });
  try {
    return schemaOf(database, migrations) > 0 ? database.transaction(read)(database) : undefined;
  } finally {
    database.close();
  }
}

/** Throws if the migrations that it lacks would fail on it. It is left as it is. */
export function rehearseMigrations(path: string, migrations: readonly string[]): void {
  readDatabase(path, migrations, (database) => {
    const lacking = migrations.slice(schemaOf(database, migrations));
    if (lacking.length === 0) return;
    // These two bytes of the header say "write-ahead log", which a database in memory cannot have.
    const copy = openSqlite(database.serialize().fill(1, 18, 20));
    try {
      for (const migration of lacking) copy.exec(migration);
    } finally {
      copy.close();
    }
  });
}

/** Opens the database and applies the migrations that it lacks. Migration N is at index N - 1. */
export function openDatabase(path: string, migrations: readonly string[]): Database {
  // It holds sessions' environments. SQLite gives its side files the same mode.
  if (!existsSync(path)) closeSync(openSync(path, 'a', 0o600));
  // Closing a connection that may write would fold a newer version's log into its database.
  readDatabase(path, migrations, () => {});
  const database = openSqlite(path);
  const version = schemaOf(database, migrations);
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

/** A migration rewrites rows, and their old copies may hold secrets that `rm` would then miss. */
function eraseOldCopies(database: Database): void {
  try {
    database.exec('VACUUM');
    database.pragma('wal_checkpoint(TRUNCATE)');
  } catch {
    // It needs room for a second copy of the database. A nearly full disk must not keep the server from starting.
  }
}
