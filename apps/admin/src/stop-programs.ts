// The last step of `roam down --stop-sessions`. It needs no server, so it works whatever keeps one from starting.

import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { allProfiles } from '@roam/agents/profiles';
import { readConfig } from '@roam/home/config';
import type { Home } from '@roam/home/home';
import { readProcessTable } from '@roam/home/process-table';
import { endProcessTree, pidsOf } from '@roam/home/process-tree';
import type { Upkeep } from '@roam/home/upkeep';
import { codeOf } from '@roam/protocol/errors';
import { findSurvivors, signalSurvivor } from '@roam/server/host/holders/survivors';
import { idsIn } from '@roam/server/ops/recovery/adopt';
import { openState } from '@roam/server/ops/recovery/open-state';
import { lockHome } from '@roam/server/platform/home-lock';

/** How long holders and runners get to record their programs' ends. */
const FAREWELL_MS = 3000;
const POLL_MS = 50;

function profilesOf(home: Home) {
  try {
    return allProfiles(readConfig(home).agents);
  } catch {
    return allProfiles({});
  }
}

/** So that the next server shows the sessions as stopped, and resumes none. Gives a notice if the database was rebuilt. */
async function recordStops(home: Home): Promise<string | undefined> {
  const { database, notice } = await openState(home, profilesOf(home));
  try {
    database.exec('UPDATE sessions SET stop_requested = 1, dormant = NULL WHERE ended_at IS NULL OR dormant NOT NULL');
    return notice;
  } finally {
    database.close();
  }
}

/** Gives the pids that are still alive afterwards. */
async function endEverything(home: Home): Promise<number[]> {
  const survivors = await findSurvivors(home);
  const marked = new Set((await readProcessTable()).map(({ tree }) => tree));
  // A program can outlive its holder, and then only its environment shows whose it is.
  const orphaned = [...idsIn(home.sessions), ...idsIn(home.processes)].filter((id) => marked.has(id));
  const trees = new Map<string, number | undefined>(orphaned.map((id) => [id, undefined]));
  for (const survivor of survivors) {
    trees.set(survivor.id, survivor.program?.pid);
    signalSurvivor(survivor, 'SIGCONT');
    // A runner then records that its process was killed, and did not fail.
    if (survivor.kind === 'process' && survivor.program) signalSurvivor(survivor, 'SIGTERM');
  }
  await Promise.all([...trees].map(([id, pid]) => endProcessTree(id, pid)));

  let left = survivors;
  for (const start = performance.now(); left.length > 0; await delay(POLL_MS)) {
    left = await findSurvivors(home);
    const waitedMs = performance.now() - start;
    if (waitedMs > 2 * FAREWELL_MS) break;
    for (const survivor of left) if (waitedMs > FAREWELL_MS && !survivor.program) signalSurvivor(survivor, 'SIGKILL');
  }
  const members = await Promise.all([...trees.keys()].map((id) => pidsOf(id, 0)));
  const pids = [...left.map(({ pid, program }) => program?.pid ?? pid), ...members.flat()];
  return [...new Set(pids)].filter((pid) => pid !== process.pid);
}

export const stopPrograms: Upkeep['stopPrograms'] = async (home, { isRecorded }) => {
  let lock: { release(): void } | undefined;
  let notice: string | undefined;
  try {
    lock = !isRecorded && existsSync(home.root) ? lockHome(home) : undefined;
    notice = lock && (await recordStops(home));
  } catch (error) {
    // A server that still runs would restart some of them. Any other failure, such as a full disk, must not save a program.
    if (codeOf(error) === 'already-running') throw error;
  }
  try {
    return { alive: await endEverything(home), notice };
  } finally {
    lock?.release();
  }
};
