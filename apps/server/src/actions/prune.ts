import { parseDuration } from '@roam/protocol/duration';
import { MIB } from '@roam/protocol/limits';
import type { PruneRequest, PruneResult } from '@roam/protocol/server-operations';
import { sizeText } from '@roam/protocol/work-text';
import type { Host } from '../host/host.ts';
import type { Clock } from '../platform/clock.ts';
import type { Settings } from '../platform/settings.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';
import { type KeepReasonDeps, reasonFromError, reasonInUse } from './keep-reason.ts';
import { type RemoveDeps, removeSession } from './remove.ts';

/** Automatic pruning for size spares a session for this long after its end, so that the user can look at it or respawn it. */
const GRACE_MS = 24 * 3_600_000;

export interface PruneDeps extends RemoveDeps, KeepReasonDeps {
  sessions: SessionRegistry;
  host: Host;
  settings: Settings;
  clock: Clock;
}

interface PruneLimits {
  /** The limits are for the archived sessions alone. Otherwise those are neither counted nor removed. */
  archived: boolean;
  /** Sessions that ended at least this long ago are removed. */
  maxAgeMs: number;
  /** The oldest sessions are removed until the rest take no more than this. */
  maxSizeMb: number;
  /** A session that ended less than this long ago is not removed for the sake of size. */
  graceMs: number;
}

const NO_LIMIT = Number.POSITIVE_INFINITY;

/** The limits that the request gives, or else those under [prune] in config.toml. The list is empty if neither gives any. */
export function pruneLimits(
  { olderThan, maxSizeMb, archived = false }: PruneRequest,
  { config: { prune } }: Settings,
): PruneLimits[] {
  const limits = (archived: boolean, maxAgeMs: number | undefined, maxSizeMb: number | undefined, graceMs: number) =>
    maxAgeMs === undefined && maxSizeMb === undefined
      ? []
      : [{ archived, maxAgeMs: maxAgeMs ?? NO_LIMIT, maxSizeMb: maxSizeMb ?? NO_LIMIT, graceMs }];
  if (olderThan !== undefined || maxSizeMb !== undefined)
    return limits(archived, parseDuration(olderThan ?? ''), maxSizeMb, 0);
  return [
    ...(archived ? [] : limits(false, prune.older_than, prune.max_size_mb, GRACE_MS)),
    ...limits(true, prune.archived_older_than, undefined, 0),
  ];
}

interface Candidate {
  session: ManagedSession;
  bytes: number;
  endedAt: string | null;
  /** The time since the session ended. It is NaN for a running session, so that no comparison selects that session. */
  ageMs: number;
}

const totalBytes = (candidates: Candidate[]) => candidates.reduce((sum, { bytes }) => sum + bytes, 0);

/** Predicts why a removal would be refused, without removing anything. */
async function reasonToKeep(deps: PruneDeps, session: ManagedSession): Promise<string | undefined> {
  const describe = (unsaved: string[]) =>
    unsaved.length > 0 ? 'It has work that is neither pushed nor merged.' : undefined;
  return reasonInUse(deps, session) ?? deps.worktreeRemoval.listUnsavedWork(session).then(describe, reasonFromError);
}

/** If the sessions that must stay exceed the size limit by themselves, removing the others is pointless. This says so. */
async function findSizeObstacle(
  deps: PruneDeps,
  candidates: Candidate[],
  limits: PruneLimits,
): Promise<string | undefined> {
  const { maxAgeMs, maxSizeMb, graceMs } = limits;
  const staying: (Candidate & { reason: string })[] = [];
  let total = totalBytes(candidates);
  for (const candidate of candidates) {
    if (total <= maxSizeMb * MIB) return undefined;
    const isRecent = candidate.ageMs < Math.min(graceMs, maxAgeMs);
    const reason =
      (candidate.endedAt === null && 'Its program has not ended.') ||
      (isRecent && 'It ended less than a day ago.') ||
      (await reasonToKeep(deps, candidate.session));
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

/** An archived session is loaded only if it is old enough to go, or if its size counts. */
function* sessionsUnder({ sessions, clock }: PruneDeps, { archived, maxAgeMs, maxSizeMb }: PruneLimits) {
  if (!archived) return yield* sessions.all();
  for (const { id, archivedAt } of sessions.archived()) {
    if (maxSizeMb === NO_LIMIT && clock.now() - Date.parse(archivedAt) < maxAgeMs) continue;
    const session = sessions.load(id);
    if (session?.isArchived) yield session;
  }
}

/** An archived session's age counts from when it was archived. */
const endOf = ({ record }: ManagedSession) => record.archivedAt ?? record.endedAt;

async function pruneTo(deps: PruneDeps, limits: PruneLimits, isDryRun: boolean): Promise<PruneResult> {
  const { host, clock } = deps;
  const candidates: Candidate[] = [];
  for (const session of sessionsUnder(deps, limits)) {
    const endedAt = endOf(session);
    const bytes = await host.folderSize(session.id);
    candidates.push({ session, bytes, endedAt, ageMs: clock.now() - Date.parse(endedAt ?? '') });
  }
  candidates.sort((a, b) => (a.endedAt ?? '').localeCompare(b.endedAt ?? ''));

  const result: PruneResult = { removed: [], kept: [], overSize: await findSizeObstacle(deps, candidates, limits) };
  let total = totalBytes(candidates);
  for (const { session, bytes, endedAt, ageMs } of candidates) {
    // Someone may have removed or respawned the session since it was measured.
    if (session.removed.aborted || endedAt !== endOf(session)) continue;
    const isNeededForSize = !result.overSize && total > limits.maxSizeMb * MIB && ageMs >= limits.graceMs;
    if (!(ageMs >= limits.maxAgeMs || isNeededForSize)) continue;

    const { id, name } = session;
    const reason = isDryRun ? await reasonToKeep(deps, session) : reasonInUse(deps, session);
    if (reason) {
      result.kept.push({ id, name, reason });
      continue;
    }
    try {
      const cleanUp = isDryRun ? null : (await removeSession(deps, session, {})).cleanUp;
      result.removed.push({ id, name, bytes, cleanUp });
      total -= bytes;
    } catch (error) {
      result.kept.push({ id, name, reason: reasonFromError(error) });
    }
  }
  return result;
}

/** Removes ended sessions, starting with the one that ended first. It never forces a removal, so no work is lost. */
export async function prune(deps: PruneDeps, allLimits: PruneLimits[], isDryRun = false): Promise<PruneResult> {
  const results: PruneResult[] = [];
  for (const limits of allLimits) results.push(await pruneTo(deps, limits, isDryRun));
  return {
    removed: results.flatMap(({ removed }) => removed),
    kept: results.flatMap(({ kept }) => kept),
    overSize: results.find(({ overSize }) => overSize)?.overSize,
  };
}
