// The server changes a stored conversation in place, so a backup has to copy it through SQLite.

import { statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Home } from '@roam/home/home';
import { errorCode } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import { CONVERSATION_FILE } from '@roam/server/history/conversation/store';
import { type Database, openSqlite } from '@roam/server/platform/database/database';
import { withTemporary } from './temporary.ts';

/** A larger store is copied to a temporary file. */
const MAX_IN_MEMORY_BYTES = 32 * MIB;

/** Whether a path is that of a session's store, or of the journal that SQLite keeps beside it during a write. */
export const isStoreFile = (home: Home, path: string) =>
  dirname(dirname(path)) === home.sessions &&
  [CONVERSATION_FILE, `${CONVERSATION_FILE}-journal`].includes(basename(path));

function withDatabase<Result>(path: string, use: (database: Database) => Result): Result {
  // It is opened for writing, so that SQLite can roll back what a killed server left half written.
  const database = openSqlite(path, { fileMustExist: true, timeout: 60_000 });
  try {
    return use(database);
  } finally {
    database.close();
  }
}

/** Gives `add` the store as it is at one instant: its bytes, or the path of a copy. Returns false if there is nothing to add. */
export async function copyStore(path: string, add: (copy: Buffer | string) => Promise<unknown>): Promise<boolean> {
  const size = basename(path) === CONVERSATION_FILE && statSync(path, { throwIfNoEntry: false })?.size;
  if (!size) return false;
  try {
    if (size <= MAX_IN_MEMORY_BYTES) {
      await add(withDatabase(path, (database) => database.transaction(() => database.serialize())()));
      return true;
    }
    const copy = join(dirname(path), `conversation${process.pid}.partial`);
    await withTemporary(copy, async () => {
      writeFileSync(copy, '', { mode: 0o600 });
      withDatabase(path, (database) => database.prepare('VACUUM INTO ?').run(copy));
      await add(copy);
    });
  } catch (error) {
    // The session has been removed meanwhile.
    if (!statSync(path, { throwIfNoEntry: false })) return false;
    if (!/^SQLITE_(CORRUPT|NOTADB)/.test(`${errorCode(error)}`)) throw error;
    // Nothing writes to a damaged store, so it is kept as it is.
    await add(path);
  }
  return true;
}
