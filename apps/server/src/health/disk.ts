import { statfsSync } from 'node:fs';
import type { Home } from '@roam/home/home';
import { MIB } from '@roam/protocol/limits';
import type { Alerts } from './alerts.ts';

/** Below the first the owner is told, and above the second that is over. */
export const FULL_BYTES = 32 * MIB;
const ROOMY_BYTES = 2 * FULL_BYTES;
const POLL_MS = 2000;

export function freeBytes(folder: string): number {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize;
}

export function watchDisk({ home, alerts }: { home: Home; alerts: Alerts }): void {
  const folder = home.root;
  const text = `The server's disk is full or nearly so. Sessions go on, but their history may get a gap. Make room for ${folder}.`;
  function look(): void {
    try {
      const free = freeBytes(folder);
      if (free < FULL_BYTES) alerts.raise('disk', text);
      if (free > ROOMY_BYTES) alerts.clear('disk');
    } catch {
      // The home has been deleted, which every request will say.
    }
  }
  look();
  setInterval(look, POLL_MS);
}
