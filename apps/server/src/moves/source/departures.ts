import type { MovePlan } from '@roam/protocol/move-steps';
import { LRUCache } from 'lru-cache';
import type { Timer } from '../../platform/clock.ts';
import type { Database } from '../../platform/database/database.ts';
import { sessionListTable } from '../../platform/database/tables.ts';
import { waitUntil } from '../../platform/wait-until.ts';
import { sessionMovingError } from '../../sessions/errors.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';
import { forgottenMoveError } from '../errors.ts';
import { orPending, POLL_MS } from '../pending.ts';
import { Departure, type DepartureDeps, type DepartureEnd } from './departure.ts';
import { planDeparture } from './plan.ts';

/** If the hub is silent for this long before the release, the source gives the move up, and the agent goes on here. */
export const LEASE_MS = 30_000;
const RETRY_MS = 5000;

type Outcome = 'given-up' | 'refused' | 'unknown' | 'arrived';
type DeparturesDeps = Omit<DepartureDeps, 'table'> & { database: Database; sessions: SessionRegistry };

/** The source's side of all moves. */
export class Departures {
  private readonly byId = new Map<string, Departure>();
  private readonly recovered: Departure[] = [];
  private readonly leases = new Map<Departure, Timer>();
  /** A request can arrive late, and the answer to the last one can be lost. */
  private readonly ended = new LRUCache<string, DepartureEnd>({ max: 1000 });
  private readonly deps: DepartureDeps & DeparturesDeps;

  /** It freezes the sessions that an earlier server had frozen, so build it before any session can start. */
  constructor(deps: DeparturesDeps) {
    this.deps = { ...deps, table: sessionListTable(deps.database, 'departures') };
    for (const record of this.deps.table.all()) {
      const departure = new Departure(deps.agents.find(record.sessionId), record, this.deps);
      this.byId.set(record.id, departure);
      this.recovered.push(departure);
      departure.agent.session.move = departure.move;
    }
    deps.sessions.on('unlisted', (session) => {
      const departure = this.of(session);
      if (departure && !departure.record) this.forget(departure);
    });
  }

  /** Call this once the server listens. It ends the moves that it can end without the hub. */
  start(): void {
    for (const departure of this.recovered.splice(0)) this.endAlone(departure);
  }

  plan(id: string, sessionId: string): Promise<MovePlan> {
    const agent = this.deps.agents.find(sessionId);
    this.refuseOtherMove(id, agent.session);
    return planDeparture(this.deps, agent);
  }

  /** Returns whether the agent is ready to be stopped. A hold that has run out is simply made again. */
  async hold(id: string, { sessionId, to, now }: { sessionId: string; to: string; now: boolean }): Promise<boolean> {
    const { agents, clock } = this.deps;
    if (this.ended.has(id)) throw forgottenMoveError('source');
    const agent = agents.find(sessionId);
    this.refuseOtherMove(id, agent.session);
    const departure = this.byId.get(id) ?? new Departure(agent, { id, to }, this.deps);
    this.byId.set(id, departure);
    this.renew(id);
    agent.session.setMove(departure.move);
    return waitUntil(clock, agent.session, POLL_MS / 3, () => departure.isReady(now));
  }

  /** Returns the departure, whose lease starts again. */
  renew(id: string): Departure {
    const departure = this.byId.get(id);
    if (!departure) throw forgottenMoveError('source');
    this.endAloneAfter(LEASE_MS, departure);
    return departure;
  }

  async end(id: string, sessionId: string, outcome: Outcome) {
    const departure = this.byId.get(id);
    if (!departure) {
      const end = this.ended.get(id) ?? { status: this.deps.sessions.exists(sessionId) ? 'stayed' : 'left', notes: [] };
      this.ended.set(id, end);
      return end;
    }
    if (outcome === 'given-up' && departure.isReleased) return { status: 'released' as const, notes: [] };
    return { notes: [], ...(await orPending(this.deps.clock, this.finish(departure, outcome))) };
  }

  of(session: ManagedSession): Departure | undefined {
    return [...this.byId.values()].find(({ agent }) => agent.session === session);
  }

  /** `arrived` counts only after a release, so that nothing is deleted which was not handed over. */
  async finish(departure: Departure, outcome: Outcome): Promise<DepartureEnd> {
    const hasArrived = departure.record?.status === 'arrived' || (outcome === 'arrived' && departure.isReleased);
    const end = await (hasArrived ? departure.leave() : departure.stay({ mayRunElsewhere: outcome === 'unknown' }));
    this.ended.set(departure.id, end);
    this.forget(departure);
    return end;
  }

  private endAlone(departure: Departure): void {
    if (departure.record?.status === 'released') return;
    if (departure.isWaiting) {
      this.forget(departure);
      departure.agent.session.setMove(null);
      return;
    }
    this.finish(departure, 'given-up').catch((error) => {
      this.deps.onError(error);
      this.endAloneAfter(RETRY_MS, departure);
    });
  }

  private endAloneAfter(delayMs: number, departure: Departure): void {
    this.leases.get(departure)?.cancel();
    this.leases.set(
      departure,
      this.deps.clock.after(delayMs, () => this.endAlone(departure)),
    );
  }

  private forget(departure: Departure): void {
    this.leases.get(departure)?.cancel();
    this.leases.delete(departure);
    this.byId.delete(departure.id);
  }

  private refuseOtherMove(id: string, session: ManagedSession): void {
    if (session.move && this.of(session)?.id !== id) throw sessionMovingError(session.name, session.move.to);
  }
}
