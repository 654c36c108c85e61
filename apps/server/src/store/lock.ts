import type { Home } from '@roam/home/home';
import { codeOf, RoamError } from '@roam/protocol/errors';
import { openSqlite } from './database.ts';

/** Long enough for a server that is stopping to let go, and for two racers not to fail each other. */
const LOCK_WAIT_MS = 500;

/** Makes this the home's only server. SQLite's file lock is the kernel's, so it ends with the process, however that ends. */
export function lockHome(home: Home): { release(): void } {
  const lock = openSqlite(home.lock, { timeout: LOCK_WAIT_MS });
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if (codeOf(error) !== 'SQLITE_BUSY') throw error;
    throw new RoamError(
      'already-running',
      `A server is already running for ${home.root}.`,
      '`roam status` shows its address, `roam pair` lets a browser in, and `roam down` stops it; sessions go on.',
    );
  }
  return { release: () => lock.close() };
}
