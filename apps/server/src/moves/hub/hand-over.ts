// The first half of a move, up to the moment when the source releases the agent. If any of this fails, the agent stays.

import { RoamError } from '@roam/protocol/errors';
import type { MovePlan } from '@roam/protocol/move-steps';
import type { LimitFunction } from 'p-limit';
import type { Clock } from '../../platform/clock.ts';
import { LEASE_MS } from '../source/departures.ts';
import { type End, FOR_EVER } from './end.ts';

/** How long either machine may be unreachable. Until the agent is stopped, its source may be away for any time. */
const PATIENCE_MS = 20_000;
const PAUSE_MS = 50;

export interface HandOver {
  sessionId: string;
  source: End;
  target: End;
  clock: Clock;
  signal: AbortSignal;
  /** Limits how many agents of one source are stopped and copied at once. */
  withSlot: LimitFunction;
  mayInterrupt(): boolean;
  /** Throws if the hub would no longer send an agent to the target. */
  checkTarget(): void;
  onPlanned(): void;
  onPacked(): void;
}

async function checkTarget(move: HandOver, plan: MovePlan): Promise<string[]> {
  const { target, signal } = move;
  move.checkTarget();
  try {
    return (await target.take('POST /arrivals/:id/check', { body: plan }, { ms: PATIENCE_MS, signal })).commonCommits;
  } catch (error) {
    if (!(error instanceof RoamError) || signal.aborted || !target.isReachable) throw error;
    throw RoamError.from({
      ...error.toJSON(),
      message: `${target.name} cannot take "${plan.name}". ${error.message}`,
      web: { remedy: error.web?.remedy },
    });
  }
}

/** A turn can take hours, and a laptop can sleep through some of them. */
async function waitForTurn({ sessionId, source, target, clock, signal, mayInterrupt }: HandOver): Promise<void> {
  for (; ; await clock.sleep(PAUSE_MS)) {
    const body = { sessionId, to: target.name, now: mayInterrupt() };
    if (!target.machine) return;
    if ((await source.take('POST /departures/:id/hold', { body }, { ...FOR_EVER, signal })).isReady) return;
  }
}

/** Returns false if the agent has begun another turn. */
async function copy(move: HandOver, plan: MovePlan): Promise<boolean> {
  const { sessionId, source, target, signal } = move;
  const patience = { ms: PATIENCE_MS, signal };
  const commonCommits = await checkTarget(move, plan);
  const now = move.mayInterrupt();
  // The hold may have run out meanwhile, or the source may have been restarted.
  await source.take(
    'POST /departures/:id/hold',
    { body: { sessionId, to: target.name, now } },
    { ...FOR_EVER, signal },
  );
  const packed = await source.take('POST /departures/:id/pack', { body: { now, commonCommits } }, patience);
  if (packed.status === 'in-turn') return false;
  move.onPacked();
  for (let offset = 0; offset < packed.size; ) {
    const { base64 } = await source.take('GET /departures/:id/package', { query: { offset } }, patience);
    const body = Buffer.from(base64, 'base64');
    if (body.length === 0) throw new RoamError('move-failed', 'Its package was cut short.', 'Try again.');
    await target.take('POST /arrivals/:id/package', { query: { offset }, body }, patience);
    offset += body.length;
  }
  await target.take('POST /arrivals/:id/prepare', {}, patience);
  return true;
}

export async function handOver(move: HandOver): Promise<void> {
  const { sessionId, source, clock, signal } = move;
  const patience = { ms: PATIENCE_MS, signal };
  const readPlan = async () => ({
    ...(await source.take('POST /departures/:id/plan', { body: { sessionId } }, { ...FOR_EVER, signal })),
    sessionId,
  });
  const plan = await readPlan();
  move.onPlanned();
  await checkTarget(move, plan);

  const done = new AbortController();
  const renew = () => {
    source.take('POST /departures/:id/renew', {}, { ms: 0, signal: done.signal }).catch(() => {});
    clock.after(LEASE_MS / 6, renew, done.signal);
  };
  clock.after(LEASE_MS / 6, renew, done.signal);
  try {
    do await waitForTurn(move);
    while (!(await move.withSlot(async () => copy(move, await readPlan()))));
    await source.take('POST /departures/:id/release', {}, patience);
  } finally {
    done.abort();
  }
}
