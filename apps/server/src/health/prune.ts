import { parseDuration } from '@roam/protocol/duration';
import { MIB } from '@roam/protocol/limits';
import type { Pruned, Pruning } from '@roam/protocol/server-operations';
import type { FastifyBaseLogger } from 'fastify';
import type { Settings } from '../agents/settings.ts';
import type { SessionHost } from '../holders/host.ts';
import type { Sessions } from '../sessions/sessions.ts';
import { refusalOf, stillWanted } from '../worktrees/clear-merged.ts';
import type { Removal } from '../worktrees/removal.ts';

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

/** Removes ended sessions, the one that ended first before the others. It never forces, so no work is lost. */
export async function prune({ sessions, host, removal }: PruneParts, bounds: Bounds, isDry = false): Promise<Pruned> {
  const { ageMs = Number.POSITIVE_INFINITY, maxSizeMb = Number.POSITIVE_INFINITY, graceMs = 0 } = bounds;
  const sized = [];
  for (const session of sessions.all())
    sized.push({ session, bytes: await host.sizeOf(session.id), endedAt: session.record.endedAt ?? '' });
  let total = sized.reduce((sum, { bytes }) => sum + bytes, 0);

  const pruned: Pruned = { removed: [], kept: [] };
  for (const { session, bytes, endedAt } of sized.sort((a, b) => a.endedAt.localeCompare(b.endedAt))) {
    const isAsItWas = endedAt === session.record.endedAt && sessions.all().includes(session);
    const age = Date.now() - Date.parse(endedAt);
    if (!isAsItWas || !(age >= ageMs || (total > maxSizeMb * MIB && age >= graceMs))) continue;
    const { id, name } = session;
    const remove = async () => {
      if (!isDry) return void (await removal.removeSession(session, {}));
      return (await removal.unsavedBy(session)).length > 0
        ? 'It has work that is neither pushed nor merged.'
        : undefined;
    };
    const reason = stillWanted(session.describe()) ?? (await remove().catch(refusalOf));
    if (reason) {
      pruned.kept.push({ id, name, reason });
    } else {
      pruned.removed.push({ id, name, bytes });
      total -= bytes;
    }
  }
  return pruned;
}

/** Prunes by the settings, now and each hour. */
export function keepPruned(parts: PruneParts, log: FastifyBaseLogger): void {
  async function round(): Promise<void> {
    const bounds = boundsOf({}, parts.settings);
    if (bounds) await prune(parts, bounds).catch((err) => log.error({ err }, 'could not prune'));
    setTimeout(round, INTERVAL_MS);
  }
  void round();
}
