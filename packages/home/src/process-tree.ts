import { existsSync, realpathSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { findHome } from './home.ts';
import { type ProcessEntry, readProcessTable } from './process-table.ts';

/** How long programs get to save their work and leave before they are killed. */
const GRACE_MS = 3000;
/** How long to go on killing after that. What is left is beyond this user's reach, or stuck in the kernel. */
const KILL_MS = 2000;
const POLL_MS = 40;

const identity = ({ pid, started }: ProcessEntry) => `${pid}@${started}`;

/** A home that was restored beside its original has the same ids. The server and runners have their own in ROAM_HOME. */
function isOfAnotherHome({ home }: ProcessEntry): boolean {
  if (!home) return false;
  const [theirs, own] = [findHome({ ROAM_HOME: home }), findHome()];
  if (theirs.root === own.root || !existsSync(theirs.database)) return false;
  return !existsSync(own.root) || realpathSync(theirs.root) !== realpathSync(own.root);
}

/**
 * The tree of a session or a background process: those already known, those that carry its variable (which finds the
 * ones that detached), and whatever any of them is the parent or session leader of. Servers, holders and runners are
 * none of these.
 */
function membersOf(treeId: string, table: ProcessEntry[], known: ReadonlySet<string>): ProcessEntry[] {
  const members = new Map<number, ProcessEntry>();
  for (let count = -1; count !== members.size; ) {
    count = members.size;
    for (const entry of table) {
      const belongs =
        (entry.tree === treeId && !isOfAnotherHome(entry)) ||
        known.has(identity(entry)) ||
        members.has(entry.parent) ||
        members.has(entry.leader);
      if (belongs) members.set(entry.pid, entry);
    }
  }
  return [...members.values()];
}

export async function pidsOf(treeId: string, rootPid: number): Promise<number[]> {
  const table = await readProcessTable();
  return membersOf(treeId, table, new Set(table.filter(({ pid }) => pid === rootPid).map(identity))).map(
    ({ pid }) => pid,
  );
}

export async function lastSpawnMs(treeId: string, rootPid: number): Promise<number> {
  const table = await readProcessTable();
  const root = table.find(({ pid }) => pid === rootPid);
  const members = root ? membersOf(treeId, table, new Set([identity(root)])) : [];
  return Math.max(0, ...members.map(({ started, servesTools }) => (servesTools ? 0 : started - (root?.started ?? 0))));
}

export async function endProcessTree(treeId: string, rootPid: number | undefined): Promise<void> {
  const start = performance.now();
  let table = await readProcessTable();
  const known = new Set(table.filter(({ pid }) => pid === rootPid).map(identity));

  for (let isFirst = true; ; isFirst = false) {
    const members = membersOf(treeId, table, known).filter(({ pid }) => pid !== process.pid);
    const elapsed = performance.now() - start;
    if (members.length === 0 || elapsed > GRACE_MS + KILL_MS) return;

    // Shells ignore TERM and `nohup` ignores HUP; CONT lets a suspended job hear either. What a program starts
    // while it cleans up gets the rest of the grace period in peace.
    const signals = isFirst ? ['SIGTERM', 'SIGHUP', 'SIGCONT'] : elapsed > GRACE_MS ? ['SIGKILL'] : [];
    for (const member of members) {
      known.add(identity(member));
      for (const signal of signals) send(member.pid, signal);
    }
    await delay(POLL_MS);
    table = await readProcessTable();
  }
}

function send(pid: number, signal: string): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has just ended, or belongs to another user.
  }
}
