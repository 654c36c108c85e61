// The last step of `roam down --stop-sessions`. It needs no server, so it works even if the server cannot start.

import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { allProfiles } from '@roam/agents/profiles';
import type { AdminTasks } from '@roam/home/admin';
import { readConfig } from '@roam/home/config';
import type { Home } from '@roam/home/home';
import { readProcessTable } from '@roam/home/process-table';
import { endProcessTree, listTreePids } from '@roam/home/process-tree';
import { errorCode } from '@roam/protocol/errors';
import { findDetached, signalDetached } from '@roam/server/host/holders/detached';
import { openAndRepairDatabase } from '@roam/server/ops/recovery/open-and-repair';
import { listFolderIds } from '@roam/server/ops/recovery/restore-missing-rows';
import { lockHome } from '@roam/server/platform/database/home-lock';

/** How long holders and runners get to record that their programs have ended, before they are killed. */
const EXIT_GRACE_MS = 3000;
const POLL_MS = 50;

function readProfiles(home: Home) {
  try {
    return allProfiles(readConfig(home).agents);
  } catch {
    return allProfiles({});
  }
}

/** Marks the sessions as stopped, so that the next server resumes none. Returns a notice if the database was rebuilt. */
async function recordStops(home: Home): Promise<string | undefined> {
  const { database, notice } = await openAndRepairDatabase(home, readProfiles(home));
  try {
    database.exec('UPDATE sessions SET stop_requested = 1, dormant = NULL WHERE ended_at IS NULL OR dormant NOT NULL');
    return notice;
  } finally {
    database.close();
  }
}

/** Returns the pids that are still alive afterwards. */
async function endEverything(home: Home): Promise<number[]> {
  const survivors = await findDetached(home);
  const marked = new Set((await readProcessTable()).map(({ tree }) => tree));
  // A program can outlive its holder. Then only the marker in its environment shows which session it belongs to.
  const orphaned = [...listFolderIds(home.sessions), ...listFolderIds(home.processes)].filter((id) => marked.has(id));
  const trees = new Map<string, number | undefined>(orphaned.map((id) => [id, undefined]));
  for (const survivor of survivors) {
    trees.set(survivor.id, survivor.program?.pid);
    signalDetached(survivor, 'SIGCONT');
    // SIGTERM makes a runner record that its process was killed, and not that it failed.
    if (survivor.kind === 'process' && survivor.program) signalDetached(survivor, 'SIGTERM');
  }
  await Promise.all([...trees].map(([id, pid]) => endProcessTree(id, pid)));

  let remaining = survivors;
  for (const start = performance.now(); remaining.length > 0; await delay(POLL_MS)) {
    remaining = await findDetached(home);
    const waitedMs = performance.now() - start;
    if (waitedMs > 2 * EXIT_GRACE_MS) break;
    for (const survivor of remaining)
      if (waitedMs > EXIT_GRACE_MS && !survivor.program) signalDetached(survivor, 'SIGKILL');
  }
  const members = await Promise.all([...trees.keys()].map((id) => listTreePids(id, 0)));
  const pids = [...remaining.map(({ pid, program }) => program?.pid ?? pid), ...members.flat()];
  return [...new Set(pids)].filter((pid) => pid !== process.pid);
}

export const stopPrograms: AdminTasks['stopPrograms'] = async (home, { isRecorded }) => {
  let lock: { release(): void } | undefined;
  let notice: string | undefined;
  try {
    lock = !isRecorded && existsSync(home.root) ? lockHome(home) : undefined;
    notice = lock && (await recordStops(home));
  } catch (error) {
    // A running server would restart some programs, so that is an error. After any other failure, such as a full disk,
    // the programs must still be stopped.
    if (errorCode(error) === 'already-running') throw error;
  }
  try {
    return { alive: await endEverything(home), notice };
  } finally {
    lock?.release();
  }
};
