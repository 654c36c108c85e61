import type { MovePlan } from '@roam/protocol/move-steps';
import { LRUCache } from 'lru-cache';
import type { Timer } from '../../platform/clock.ts';
import { keyedTable } from '../../platform/database/tables.ts';
import { forgottenMoveError } from '../errors.ts';
import { orPending } from '../pending.ts';
import { Arrival, type ArrivalDeps, type ArrivalOutcome, refusedBy, type StartRequest } from './arrival.ts';

/** What was prepared for a hub that stays silent for this long is deleted. The agent is then refused. */
const ABANDONED_MS = 10 * 60_000;
const RETRY_MS = 5000;

/** The target's side of all moves. */
export class Arrivals {
  private readonly byId = new Map<string, Arrival>();
  private readonly recovered: Arrival[] = [];
  private readonly timers = new Map<Arrival, Timer>();
  /** A request that arrives late must not begin its move again. */
  private readonly ended = new LRUCache<string, true>({ max: 1000 });
  private readonly deps: ArrivalDeps;

  /** It freezes the sessions that were on trial, so build it before any session can start. */
  constructor(deps: Omit<ArrivalDeps, 'table'>) {
    this.deps = { ...deps, table: keyedTable(deps.database, 'arrivals') };
    for (const record of this.deps.table.all()) {
      const arrival = new Arrival(record.id, record, this.deps);
      this.byId.set(record.id, arrival);
      this.recovered.push(arrival);
      const session = deps.sessions.get(record.sessionId);
      if (session && !arrival.hasArrived) session.move = { to: 'this machine', step: 'starting' };
    }
  }

  /** Call this once the sessions are connected. It deletes what an earlier server had prepared. */
  start(): void {
    for (const arrival of this.recovered.splice(0)) this.abandon(arrival);
  }

  async check(id: string, plan: MovePlan) {
    const { clock } = this.deps;
    if (this.ended.has(id)) throw forgottenMoveError('target');
    if (!this.byId.has(id)) this.byId.set(id, new Arrival(id, undefined, this.deps));
    const arrival = this.find(id);
    const checking = arrival.check(plan).then((commonCommits) => ({ status: 'ready' as const, commonCommits }));
    const result = await orPending(clock, checking).catch((error) => {
      arrival.endCheck();
      throw error;
    });
    if (result.status === 'ready') arrival.endCheck();
    return result;
  }

  /** Returns the arrival, which then counts as wanted for a while. */
  find(id: string): Arrival {
    const arrival = this.byId.get(id);
    if (!arrival) throw forgottenMoveError('target');
    this.abandonAfter(ABANDONED_MS, arrival);
    return arrival;
  }

  async prepare(id: string, hubDeviceId: string | undefined) {
    const arrival = this.find(id);
    // An earlier move of the same session would delete what this one makes.
    for (const other of this.byId.values())
      if (other !== arrival && other.record?.sessionId === arrival.sessionId && !other.hasArrived)
        await this.discard(other);
    return orPending(
      this.deps.clock,
      arrival.prepare(hubDeviceId).then(() => ({ status: 'prepared' as const })),
    );
  }

  async startAgent(id: string, request: StartRequest, hubDeviceId: string | undefined) {
    if (this.byId.has(id)) return orPending(this.deps.clock, this.find(id).start(request, hubDeviceId));
    this.ended.set(id, true);
    // If the database was rebuilt, the session is the only sign that the agent has arrived.
    const hasSession = this.deps.sessions.load(request.sessionId)?.isFrozen === false;
    return (
      hasSession ? { status: 'arrived', notes: [] } : refusedBy(forgottenMoveError('target'))
    ) satisfies ArrivalOutcome;
  }

  /** The hub has stored the outcome, and will not ask again. */
  async end(id: string): Promise<void> {
    const arrival = this.byId.get(id);
    this.ended.set(id, true);
    if (!arrival) return;
    await this.discard(arrival);
    this.deps.table.delete(id);
    this.byId.delete(id);
  }

  private async discard(arrival: Arrival): Promise<void> {
    await arrival.discard();
    this.timers.get(arrival)?.cancel();
    this.timers.delete(arrival);
    if (!arrival.hasArrived) this.byId.delete(arrival.id);
  }

  /** An agent that is on trial goes on without the hub, since its source has released it. */
  private abandon(arrival: Arrival): void {
    if (arrival.isOnTrial) {
      this.abandonAfter(ABANDONED_MS, arrival);
      return;
    }
    this.discard(arrival).catch((error) => {
      this.deps.onError(error);
      this.abandonAfter(RETRY_MS, arrival);
    });
  }

  private abandonAfter(delayMs: number, arrival: Arrival): void {
    this.timers.get(arrival)?.cancel();
    this.timers.set(
      arrival,
      this.deps.clock.after(delayMs, () => this.abandon(arrival)),
    );
  }
}
