// Puts back the files that a running server needs, if they are deleted or overwritten.

import { rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import { type Home, SERVER_SOCKET } from '@roam/home/home';
import { readInode } from '@roam/home/inode';
import { hasDescriptorsFor } from '@roam/home/platform/file-descriptors';
import { errorCode } from '@roam/protocol/errors';
import pLimit from 'p-limit';
import type { Clock } from '../../platform/clock.ts';
import type { HomeLock } from '../../platform/database/home-lock.ts';
import type { Logger } from '../../platform/log.ts';
import type { DatabaseGuard } from './database-guard.ts';
import { checkRest, LATE_CHECK_DELAY_MS } from './late-check.ts';
import { rememberFile } from './remember-file.ts';

const POLL_MS = 2000;
/** After a deletion, the server waits until the home has been quiet for this long, so as not to get in the way of `rm -r`. */
const QUIET_MS = 50;

interface WatchHomeDeps {
  home: Home;
  lock: HomeLock;
  databaseGuard: DatabaseGuard;
  clock: Clock;
  log: Logger;
  /** Aborts when the server begins to stop. */
  stopping: AbortSignal;
  inBundle(name: string): string;
  listenAgain(): Promise<void>;
  restoreRecordCopies(): void;
  restart(): void;
  /** Ends the server at once, and leaves the home's files alone. */
  abandonHome(): never;
}

/** Call this once the server listens. If the whole home is gone, or another server has taken it, this server exits. */
export function watchHome({ home, lock, databaseGuard, clock, log, stopping, ...server }: WatchHomeDeps): void {
  const socketPath = join(home.root, SERVER_SOCKET);
  const smallFiles = [home.ownerKey, home.hook, home.mcp];
  const fileRestorers = smallFiles.map(rememberFile);
  let socketInode = readInode(socketPath);

  function exit(reason: string): never {
    log.warn(`exiting, because ${reason}`);
    return server.abandonHome();
  }

  async function check(): Promise<void> {
    // Without free file descriptors, nothing could be read or put back.
    if (stopping.aborted || !hasDescriptorsFor('localClient')) return;
    // The server's working folder is its home, so the two differ if the home was replaced.
    if (readInode(home.root) !== readInode('.')) exit('its home was deleted or moved');
    try {
      lock.renew();
    } catch (error) {
      if (errorCode(error) !== 'already-running') throw error;
      exit('another server has taken its home');
    }
    for (const restore of fileRestorers) restore();
    if (readInode(socketPath) !== socketInode) {
      rmSync(socketPath, { force: true, recursive: true });
      await server.listenAgain();
      socketInode = readInode(socketPath);
    }
    server.restoreRecordCopies();
    if (!databaseGuard.needsRestart()) return databaseGuard.checkpoint();
    log.warn('the database was deleted or damaged');
    server.restart();
  }

  async function checkRestOfDatabase(): Promise<void> {
    if (!(await checkRest(home.database, server.inBundle('check-database.js'))) || stopping.aborted) return;
    log.warn('the database is damaged');
    server.restart();
  }
  clock.after(LATE_CHECK_DELAY_MS, () =>
    checkRestOfDatabase().catch((err) => log.error({ err }, 'could not check the database')),
  );

  const oneAtATime = pLimit(1);
  const queueCheck = () => oneAtATime(check).catch((err) => log.error({ err }, "could not check the home's files"));
  clock.every(POLL_MS, queueCheck);

  let quietTimer = clock.after(QUIET_MS, queueCheck);
  function onFileEvent(event: string, name: string | null): void {
    if (event !== 'rename' && !smallFiles.includes(join(home.root, name ?? ''))) return;
    quietTimer.cancel();
    quietTimer = clock.after(QUIET_MS, queueCheck);
  }
  try {
    watch(home.root, { signal: stopping }, onFileEvent).on('error', () => {});
  } catch {
    // The system has run out of file watches. Polling finds the same changes, only later.
  }
}
