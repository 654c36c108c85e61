import { rmSync, truncateSync } from 'node:fs';
import type { Home } from '@roam/home/home';
import { readInode } from '@roam/home/inode';
import { errorCode, RoamError } from '@roam/protocol/errors';
import { type Database, openSqlite } from './database.ts';

/**
 * This is long enough for a stopping server to release the lock, and for one of two servers that start at once to get
 * it.
 */
const LOCK_WAIT_MS = 500;

export interface HomeLock {
  /** Takes the lock again if its file was deleted or replaced. Throws if another server has taken it meanwhile. */
  renew(): void;
  release(): void;
}

function takeLock(home: Home): Database {
  const lock = openSqlite(home.lock, { timeout: LOCK_WAIT_MS });
  try {
    return lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if (errorCode(error) !== 'SQLITE_BUSY') throw error;
    throw new RoamError(
      'already-running',
      `A server is already running for ${home.root}.`,
      '`roam status` shows its address, `roam pair` lets a browser in, and `roam down` stops the server. Sessions keep running.',
    );
  }
}

/**
 * Takes the lock, and repairs the lock file if it is damaged. The file is emptied and not replaced, so that two servers
 * that start at once still lock the same file.
 */
function takeOrRepairLock(home: Home): Database {
  try {
    return takeLock(home);
  } catch (error) {
    const code = `${errorCode(error)}`;
    if (/^SQLITE_(NOTADB|CORRUPT)/.test(code)) truncateSync(home.lock);
    else if (/^SQLITE_(CANTOPEN|READONLY)/.test(code)) rmSync(home.lock, { force: true, recursive: true });
    else throw error;
    return takeLock(home);
  }
}

/**
 * Makes this process the home's only server. SQLite uses a kernel file lock, which is released however the process
 * ends.
 */
export function lockHome(home: Home): HomeLock {
  let lock = takeOrRepairLock(home);
  let inode = readInode(home.lock);
  return {
    renew() {
      if (readInode(home.lock) === inode) return;
      lock.close();
      lock = takeOrRepairLock(home);
      inode = readInode(home.lock);
    },
    release: () => void lock.close(),
  };
}
