import { parseDuration } from '@roam/protocol/duration';
import { MIB } from '@roam/protocol/limits';
import type { Pruned, Pruning } from '@roam/protocol/server-operations';
import { sizeText } from '@roam/protocol/work-view';
import type { FastifyBaseLogger } from 'fastify';
import type { Removal } from '../code/worktrees/removal.ts';
import type { SessionHost } from '../host/holders/host.ts';
import type { Alerts } from '../ops/alerts.ts';
import type { Settings } from '../platform/settings.ts';
import type { Supervised } from '../sessions/managed-session.ts';
import type { Sessions } from '../sessions/session-registry.ts';
import { refusalOf, stillWanted } from './clear-merged.ts';

const INTERVAL_MS = 3_600_000;

/** Time to look at what has just ended, or to respawn what a reboot has. */
const GRACE_MS = 24 * INTERVAL_MS;

export interface PruneParts {
  sessions: Sessions;
  host: SessionHost;
  removal: Removal;
  settings: Settings;
}

interface Bounds {
  ageMs: number | undefined;
  maxSizeMb: number | undefined;
  /** None that ended less than this long ago goes for its size. */
  graceMs?: number;
}

/** What is asked for; or if nothing is, what the settings say. */
export function boundsOf({ olderThan, maxSizeMb }: Pruning, { config: { prune } }: Settings): Bounds | undefined {
  if (olderThan !== undefined || maxSizeMb !== undefined) return { ageMs: parseDuration(olderThan ?? ''), maxSizeMb };
  const { older_than: ageMs, max_size_mb: most } = prune;
  return (ageMs ?? most) === undefined ? undefined : { ageMs, maxSizeMb: most, graceMs: GRACE_MS };
}

interface Candidate {
  session: Supervised;
  bytes: number;
  endedAt: string | null;
  /** Since it ended. It is not a number while it runs, and so is past no bound. */
  ageMs: number;
}

const sumOf = (candidates: Candidate[]) => candidates.reduce((sum, { bytes }) => sum + bytes, 0);

async function reasonToKeep(removal: Removal, session: Supervised): Promise<string | undefined> {
  const unsaved = (work: string[]) => (work.length > 0 ? 'It has work that is neither pushed nor merged.' : undefined);
  return stillWanted(session.describe()) ?? removal.unsavedBy(session).then(unsaved, refusalOf);
}

/** Says why the size is out of reach, if the sessions that must stay take more than that by themselves. */
async function sizeObstacle(removal: Removal, candidates: Candidate[], bounds: Bounds): Promise<string | undefined> {
  const { ageMs = Number.POSITIVE_INFINITY, maxSizeMb = Number.POSITIVE_INFINITY, graceMs = 0 } = bounds;
  const staying: (Candidate & { reason: string })[] = [];
  let total = sumOf(candidates);
  for (const candidate of candidates) {
    if (total <= maxSizeMb * MIB) return undefined;
    const isRecent = candidate.ageMs < Math.min(graceMs, ageMs);
    const reason =
      (candidate.endedAt === null && 'Its program has not ended.') ||
      (isRecent && 'It ended less than a day ago.') ||
      (await reasonToKeep(removal, candidate.session));
    if (reason) staying.push({ ...candidate, reason });
    else total -= candidate.bytes;
  }
  const [largest] = staying.sort((a, b) => b.bytes - a.bytes);
  if (!largest || total <= maxSizeMb * MIB) return undefined;
  return [
    `Nothing is removed to reach ${maxSizeMb} MB, because the sessions that must stay take ${sizeText(total)}.`,
    `The largest is "${largest.session.name}", with ${sizeText(largest.bytes)}. ${largest.reason}`,
    'Remove it with `roam rm`, or allow a larger size.',
  ].join(' ');
}

/** Removes ended sessions, the one that ended first before the others. It never forces, so no work is lost. */
export async function prune({ sessions, host, removal }: PruneParts, bounds: Bounds, isDry = false): Promise<Pruned> {
  const { ageMs = Number.POSITIVE_INFINITY, maxSizeMb = Number.POSITIVE_INFINITY, graceMs = 0 } = bounds;
  const candidates: Candidate[] = [];
  for (const session of sessions.all()) {
    const { endedAt } = session.record;
    const bytes = await host.sizeOf(session.id);
    candidates.push({ session, bytes, endedAt, ageMs: Date.now() - Date.parse(endedAt ?? '') });
  }
  candidates.sort((a, b) => (a.endedAt ?? '').localeCompare(b.endedAt ?? ''));
  const pruned: Pruned = { removed: [], kept: [], overSize: await sizeObstacle(removal, candidates, bounds) };

  let total = sumOf(candidates);
  for (const { session, bytes, endedAt, ageMs: age } of candidates) {
    const isAsItWas = endedAt === session.record.endedAt && sessions.all().includes(session);
    const goesForSize = !pruned.overSize && total > maxSizeMb * MIB && age >= graceMs;
    if (!isAsItWas || !(age >= ageMs || goesForSize)) continue;
    const { id, name } = session;
    const entry: Pruned['removed'][number] = { id, name, bytes, cleanUp: null };
    const remove = async () => {
      entry.cleanUp = (await removal.removeSession(session, {})).cleanUp;
    };
    const reason = isDry
      ? await reasonToKeep(removal, session)
      : (stillWanted(session.describe()) ?? (await remove().catch(refusalOf)));
    if (reason) {
      pruned.kept.push({ id, name, reason });
    } else {
      pruned.removed.push(entry);
      total -= bytes;
    }
  }
  return pruned;
}

/** Prunes by the settings, now and each hour. The owner is told while the size is out of reach. */
export function keepPruned(parts: PruneParts & { alerts: Alerts }, log: FastifyBaseLogger): void {
  async function round(): Promise<void> {
    const bounds = boundsOf({}, parts.settings);
    const pruned = bounds && (await prune(parts, bounds).catch((err) => log.error({ err }, 'could not prune')));
    if (pruned?.overSize) parts.alerts.raise('prune', pruned.overSize);
    else parts.alerts.clear('prune');
    setTimeout(round, INTERVAL_MS);
  }
  void round();
}
