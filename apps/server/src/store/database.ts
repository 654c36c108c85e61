import { closeSync, existsSync, openSync } from 'node:fs';
import { RoamError } from '@roam/protocol/errors';
import Sqlite from 'better-sqlite3';

export type Database = Sqlite.Database;

/** Opens the database and applies the migrations that it lacks. Migration N is at index N - 1. */
export function openDatabase(path: string, migrations: readonly string[]): Database {
  // It holds sessions' environments. SQLite gives its side files the same mode.
  if (!existsSync(path)) closeSync(openSync(path, 'a', 0o600));
  const database = new Sqlite(path);
  const version = database.pragma('user_version', { simple: true }) as number;
  if (version > migrations.length) {
    database.close();
    throw new RoamError(
      'unsupported-version',
      `${path} has schema ${version}, and this roam knows only up to ${migrations.length}.`,
      'Upgrade roam. The database was left untouched.',
    );
  }
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = FULL');
  database.pragma('secure_delete = ON');
  database.transaction(() => {
    for (const migration of migrations.slice(version)) database.exec(migration);
    if (version < migrations.length) database.pragma(`user_version = ${migrations.length}`);
  })();
  return database;
}
