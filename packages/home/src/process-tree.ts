// Finds and ends all the processes of a session or of a background process.

import { existsSync, realpathSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { findHome } from './home.ts';
import { type ProcessEntry, readProcessTable } from './process-table.ts';

/** How long programs get to save their work and exit before they receive SIGKILL. */
const GRACE_MS = 3000;
/**
 * How long to keep sending SIGKILL after that. A process that survives belongs to another user, or is stuck in the
 * kernel.
 */
const KILL_MS = 2000;
const POLL_MS = 40;

/** Identifies a process even if its pid is later reused. */
const processKey = ({ pid, started }: ProcessEntry) => `${pid}@${started}`;

/**
 * A home that was restored next to its original has the same session ids, so a matching id is not enough. This compares
 * with the caller's ROAM_HOME, which the server and the runners always have set.
 */
function belongsToAnotherHome({ home }: ProcessEntry): boolean {
  if (!home) return false;
  const [theirs, own] = [findHome({ ROAM_HOME: home }), findHome()];
  if (theirs.root === own.root || !existsSync(theirs.database)) return false;
  return !existsSync(own.root) || realpathSync(theirs.root) !== realpathSync(own.root);
}

/**
 * Returns the process tree of a session or a background process. A process is a member if it is in `known`, if its
 * environment has the tree's id (which finds processes that detached), or if its parent or session leader is a member.
 * Servers, holders and runners match none of these rules.
 */
function findTreeMembers(treeId: string, table: ProcessEntry[], known: ReadonlySet<string>): ProcessEntry[] {
  const members = new Map<number, ProcessEntry>();
  // Repeat until a pass over the table finds no new member.
  for (let count = -1; count !== members.size; ) {
    count = members.size;
    for (const entry of table) {
      const belongs =
        (entry.tree === treeId && !belongsToAnotherHome(entry)) ||
        known.has(processKey(entry)) ||
        members.has(entry.parent) ||
        members.has(entry.leader);
      if (belongs) members.set(entry.pid, entry);
    }
  }
  return [...members.values()];
}

export async function listTreePids(treeId: string, rootPid: number): Promise<number[]> {
  const table = await readProcessTable();
  return findTreeMembers(treeId, table, new Set(table.filter(({ pid }) => pid === rootPid).map(processKey))).map(
    ({ pid }) => pid,
  );
}

/** Returns how long after the root process the newest process in the tree started. `roam mcp` is ignored. */
export async function lastSpawnMs(treeId: string, rootPid: number): Promise<number> {
  const table = await readProcessTable();
  const root = table.find(({ pid }) => pid === rootPid);
  const members = root ? findTreeMembers(treeId, table, new Set([processKey(root)])) : [];
  return Math.max(0, ...members.map(({ started, isMcpServer }) => (isMcpServer ? 0 : started - (root?.started ?? 0))));
}

/** Asks every process in the tree to exit, and kills the processes that remain after the grace period. */
export async function endProcessTree(treeId: string, rootPid: number | undefined): Promise<void> {
  const table = await readProcessTable();
  const known = new Set(table.filter(({ pid }) => pid === rootPid).map(processKey));
  let members = findMembers(table);

  function findMembers(entries: ProcessEntry[]): ProcessEntry[] {
    const found = findTreeMembers(treeId, entries, known).filter(({ pid }) => pid !== process.pid);
    for (const member of found) known.add(processKey(member));
    return found;
  }

  /** Each phase has its own deadline and runs at least once, so that a stall of this process cannot skip a signal. */
  async function untilEmpty(limitMs: number, eachRound?: () => void): Promise<void> {
    const deadline = performance.now() + limitMs;
    while (members.length > 0) {
      eachRound?.();
      await delay(POLL_MS);
      members = findMembers(await readProcessTable());
      if (performance.now() > deadline) return;
    }
  }

  function signalAll(...signals: string[]): void {
    for (const { pid } of members) for (const signal of signals) sendSignal(pid, signal);
  }

  // Shells ignore TERM and `nohup` ignores HUP, so both are sent. CONT wakes a suspended job so that it handles them.
  // Processes that start during the clean-up get no signal until the grace period ends.
  signalAll('SIGTERM', 'SIGHUP', 'SIGCONT');
  await untilEmpty(GRACE_MS);
  await untilEmpty(KILL_MS, () => signalAll('SIGKILL'));
}

function sendSignal(pid: number, signal: string): void {
  try {
    process.kill(pid, signal);
  } catch {
    // The process has just ended, or belongs to another user.
  }
}
