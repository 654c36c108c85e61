// Puts back the files that a running server needs, if they are deleted or overwritten.

import { rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import { hasDescriptorsFor } from '@roam/home/descriptors';
import { type Home, SERVER_SOCKET } from '@roam/home/home';
import { inodeOf } from '@roam/home/inode';
import { codeOf } from '@roam/protocol/errors';
import type { FastifyBaseLogger } from 'fastify';
import pLimit from 'p-limit';
import type { HomeLock } from '../../platform/home-lock.ts';
import type { DatabaseGuard } from './guard-database.ts';
import { rememberFile } from './remember-file.ts';

const POLL_MS = 2000;
/** After a deletion the home must be quiet for this long, so that the server does not get in the way of `rm -r`. */
const QUIET_MS = 50;

export interface WatchParts {
  home: Home;
  log: FastifyBaseLogger;
  lock: HomeLock;
  databaseGuard: DatabaseGuard;
  isStopping(): boolean;
  listenAgain(): Promise<void>;
  restoreRecordCopies(): void;
  restart(): void;
}

/** Call once the server listens. If its whole home is gone, or another server has taken it, the server exits; sessions go on. */
export function watchHome({ home, log, lock, databaseGuard, ...server }: WatchParts): void {
  const socketPath = join(home.root, SERVER_SOCKET);
  const smallFiles = [home.ownerKey, home.hook, home.mcp];
  const rememberedFiles = smallFiles.map(rememberFile);
  let socket = inodeOf(socketPath);

  function exit(reason: string): never {
    log.warn(`exiting, because ${reason}`);
    process.exit(0);
  }

  async function check(): Promise<void> {
    // Without free descriptors nothing could be read or put back.
    if (server.isStopping() || !hasDescriptorsFor('localClient')) return;
    // The server runs in its home.
    if (inodeOf(home.root) !== inodeOf('.')) exit('its home was deleted or moved');
    try {
      lock.renew();
    } catch (error) {
      if (codeOf(error) !== 'already-running') throw error;
      exit('another server has taken its home');
    }
    for (const putBack of rememberedFiles) putBack();
    if (inodeOf(socketPath) !== socket) {
      rmSync(socketPath, { force: true, recursive: true });
      await server.listenAgain();
      socket = inodeOf(socketPath);
    }
    server.restoreRecordCopies();
    if (!databaseGuard.needsRestart()) return databaseGuard.emptyLog();
    log.warn('the database was deleted or damaged');
    server.restart();
  }

  const inTurn = pLimit(1);
  const checkInTurn = () => inTurn(check).catch((err) => log.error({ err }, "could not check the home's files"));
  setInterval(checkInTurn, POLL_MS);
  const soon = setTimeout(checkInTurn, QUIET_MS);
  try {
    const isNews = (event: string, name: string | null) =>
      event === 'rename' || smallFiles.includes(join(home.root, name ?? ''));
    watch(home.root, (event, name) => isNews(event, name) && soon.refresh()).on('error', () => {});
  } catch {
    // The system has run out of watches. Polling finds the same, only later.
  }
}
