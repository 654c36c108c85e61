import { statfsSync } from 'node:fs';
import { clipped } from '@roam/agents/state/summary';
import type { Home } from '@roam/home/home';
import { MIB } from '@roam/protocol/limits';
import type { Trash } from '../code/worktrees/trash/trash.ts';
import type { NotificationSender } from '../notifications/sender.ts';
import { serverNotification } from '../notifications/texts.ts';
import type { Clock } from '../platform/clock.ts';
import type { Logger } from '../platform/log.ts';
import type { Alerts } from './alerts.ts';

/** The owner is alerted below the first amount of free space, and the alert ends above the second. */
export const DISK_FULL_BYTES = 32 * MIB;
const DISK_RECOVERED_BYTES = 2 * DISK_FULL_BYTES;

/**
 * Below this much free space, files are deleted from the trash, well before sessions run out of space. On a small disk
 * the threshold is a tenth of its size.
 */
const DISK_LOW_BYTES = 256 * MIB;

const POLL_MS = 2000;
const TIDY_TRASH_MS = 3_600_000;

interface DiskDeps {
  home: Home;
  alerts: Alerts;
  trash: Trash;
  sender: NotificationSender;
  clock: Clock;
  log: Logger;
}

export function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

/** How many bytes must be freed before the disk is no longer low on space. */
function bytesToFree(folder: string): number {
  const { blocks, bavail, bsize } = statfsSync(folder);
  return Math.min(DISK_LOW_BYTES, Math.max(DISK_RECOVERED_BYTES, (blocks * bsize) / 10)) - bavail * bsize;
}

/** Alerts the owner to a full disk, and keeps the trash within its limits. */
export function watchDisk({ home, alerts, trash, sender, clock, log }: DiskDeps): void {
  const folder = home.root;
  const onError = (err: unknown) => log.error({ err }, 'could not tidy the trash');
  trash.on('dropped', (text) => void sender.send(serverNotification('trash', clipped(text))));
  const tidy = () => trash.tidy().catch(onError);
  void tidy();
  clock.every(TIDY_TRASH_MS, tidy);

  let pendingCleanup: Promise<void> | undefined;
  const makeRoom = () =>
    trash
      .makeRoom(() => bytesToFree(folder))
      .catch(onError)
      .finally(() => (pendingCleanup = undefined));

  const alertText = `The server's disk is full or nearly so. Sessions keep running, but their history may get a gap. Free some space on the disk that holds ${folder}.`;
  function check(): void {
    try {
      const free = freeBytes(folder);
      if (bytesToFree(folder) > 0) pendingCleanup ??= makeRoom();
      if (free < DISK_FULL_BYTES) alerts.raise('disk', alertText);
      if (free > DISK_RECOVERED_BYTES) alerts.clear('disk');
    } catch {
      // The home has been deleted. watch-home.ts deals with that.
    }
  }
  check();
  clock.every(POLL_MS, check);
}
