// Checking a whole database takes as long as it is large, and archived sessions make it grow without end. So a server
// with a large database checks only what it loads before it starts, and the rest on another thread soon afterwards.

import { once } from 'node:events';
import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { MIB } from '@roam/protocol/limits';
import type { CheckScope } from '../../platform/database/damage.ts';
import { MIGRATIONS } from '../../platform/database/migrations.ts';

/** A database up to this size is checked whole in a few tens of milliseconds. */
const LARGE_BYTES = 2 * MIB;

/** The check waits until the clients of the new server have reconnected. */
export const LATE_CHECK_DELAY_MS = 10_000;

/** This file tells the next server that the late check has found damage. */
const markerOf = (path: string) => `${path}.damaged`;

const isLarge = (path: string) => (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LARGE_BYTES;

export const scopeAtStart = (path: string): CheckScope =>
  isLarge(path) && !existsSync(markerOf(path)) ? 'listed' : 'all';

/** Call this once the database has been checked or rebuilt. */
export const clearDamageMarker = (path: string) => rmSync(markerOf(path), { force: true });

/** Returns whether the database is damaged. The next server then rebuilds it. `program` is late-check-worker.ts, built. */
export async function checkRest(path: string, program: string): Promise<boolean> {
  if (!isLarge(path)) return false;
  const worker = new Worker(program, { workerData: { path, migrations: MIGRATIONS } });
  const [damage] = await once(worker, 'message');
  if (damage) writeFileSync(markerOf(path), `${damage}\n`, { mode: 0o600 });
  return Boolean(damage);
}
