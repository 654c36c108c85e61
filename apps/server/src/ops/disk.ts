import { statfsSync } from 'node:fs';
import { clipped } from '@roam/agents/summary';
import type { Home } from '@roam/home/home';
import { MIB } from '@roam/protocol/limits';
import type { FastifyBaseLogger } from 'fastify';
import type { Trash } from '../code/worktrees/trash/trash.ts';
import type { Delivery } from '../notifications/delivery.ts';
import { serverNotice } from '../notifications/notices.ts';
import type { Alerts } from './alerts.ts';

/** Below the first the owner is told, and above the second that is over. */
export const FULL_BYTES = 32 * MIB;
const ROOMY_BYTES = 2 * FULL_BYTES;
/** Below this the trash gives up space, well before sessions run out of it. On a small disk, a tenth of it is enough. */
const LOW_BYTES = 256 * MIB;
const POLL_MS = 2000;
const TIDY_MS = 3_600_000;

interface DiskDeps {
  home: Home;
  alerts: Alerts;
  trash: Trash;
  delivery: Delivery;
  log: FastifyBaseLogger;
}

export function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

/** How many bytes the disk lacks before it is no longer low. */
function shortageIn(folder: string): number {
  const { blocks, bavail, bsize } = statfsSync(folder);
  return Math.min(LOW_BYTES, Math.max(ROOMY_BYTES, (blocks * bsize) / 10)) - bavail * bsize;
}

/** Tells the owner of a full disk, and keeps the trash within its bounds. */
export function watchDisk({ home, alerts, trash, delivery, log }: DiskDeps): void {
  const folder = home.root;
  const onFault = (err: unknown) => log.error({ err }, 'could not tidy the trash');
  trash.on('dropped', (text) => void delivery.send(serverNotice('trash', clipped(text))));
  const tidy = () => trash.tidy().catch(onFault);
  void tidy();
  setInterval(tidy, TIDY_MS);

  let makingRoom: Promise<void> | undefined;
  const makeRoom = () =>
    trash
      .makeRoom(() => shortageIn(folder))
      .catch(onFault)
      .finally(() => (makingRoom = undefined));
  const text = `The server's disk is full or nearly so. Sessions go on, but their history may get a gap. Make room for ${folder}.`;
  function look(): void {
    try {
      const free = freeBytes(folder);
      if (shortageIn(folder) > 0) makingRoom ??= makeRoom();
      if (free < FULL_BYTES) alerts.raise('disk', text);
      if (free > ROOMY_BYTES) alerts.clear('disk');
    } catch {
      // The home has been deleted, which every request will say.
    }
  }
  look();
  setInterval(look, POLL_MS);
}
