import { RoamError } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Actor } from '@roam/protocol/schemas';
import pLimit, { type LimitFunction } from 'p-limit';
import { nameOf, type Target } from '../../machines/machines.ts';
import type { NotificationSender } from '../../notifications/sender.ts';
import type { Database } from '../../platform/database/database.ts';
import { keyedTable } from '../../platform/database/tables.ts';
import { newId } from '../../platform/ids.ts';
import type { Logger } from '../../platform/log.ts';
import { sessionMovingError } from '../../sessions/errors.ts';
import type { End } from './end.ts';
import { Move, type MoveDeps, type MoveResult } from './move.ts';
import { listOnTarget } from './switch-over.ts';

/** How many agents of one machine are stopped and copied at once. The others go on until it is their turn. */
const COPIES_AT_ONCE = 2;

type MovesDeps = Omit<MoveDeps, 'table' | 'slotsOf' | 'checkTarget' | 'warn'> & {
  database: Database;
  sender: NotificationSender;
  log: Logger;
};

export interface MoveRequest {
  session: { id: string; name: string };
  from: Target;
  to: Target;
  actor: Actor;
  /** When to stop waiting for the end of a turn. */
  interruptAt: number | undefined;
}

const endOf = (target: Target) => ({ id: target === LOCAL_MACHINE ? null : target.id, name: nameOf(target) });

/** The moves that this server carries out as a hub. */
export class Moves {
  /** Each move, until both of its machines are done with it. */
  private readonly all = new Set<Move>();
  private readonly slots = new Map<string, LimitFunction>();
  private readonly recovered: Move[];
  private readonly deps: MoveDeps & MovesDeps;

  constructor(deps: MovesDeps) {
    this.deps = {
      ...deps,
      table: keyedTable(deps.database, 'moves'),
      slotsOf: (source) => this.slotsOf(source),
      checkTarget: ({ target: { machine } }) => machine && this.refuseIfDraining(machine),
      warn: (move, text) => this.warn(move, text),
    };
    this.recovered = this.deps.table.all().map((record) => new Move(record, this.deps));
    for (const move of this.recovered) this.all.add(move);
    const listAll = () => {
      for (const move of this.all) listOnTarget(this.deps, move);
    };
    listAll();
    deps.machines.on('frame', (_, { type }) => type === 'sessions' && listAll());
  }

  /** Call this once the machines are being connected. */
  start(): void {
    for (const move of this.recovered.splice(0)) void this.run(move);
  }

  /** The moves that have no result yet. */
  underWay(): Move[] {
    return [...this.all].filter(({ hasResult }) => !hasResult);
  }

  of(sessionId: string): Move | undefined {
    return this.underWay().find(({ record }) => record.sessionId === sessionId);
  }

  /** Begins a move. If the same move is under way already, this returns that one. */
  async begin({ session, from, to, actor, interruptAt }: MoveRequest): Promise<Move> {
    for (const machine of this.of(session.id) ? [] : [from, to]) {
      if (machine === LOCAL_MACHINE) continue;
      await machine.requireReachable();
      machine.requireOperation('POST /departures/:id/plan');
    }
    const earlier = this.of(session.id);
    if (earlier && earlier.target.machine !== to) throw sessionMovingError(session.name, earlier.target.name);
    if (earlier) return earlier.hurry(interruptAt);
    this.refuseIfDraining(to);

    const { id: sessionId, name } = session;
    const move = new Move(
      { id: newId(), sessionId, name, from: endOf(from), to: endOf(to), actor, interruptAt, step: 'waiting' },
      this.deps,
    );
    move.save({});
    this.all.add(move);
    void this.run(move);
    return move;
  }

  /** If `signal` aborts first, the move goes on, and a failure is then sent as a notification. */
  async waitFor(move: Move, signal?: AbortSignal): Promise<MoveResult> {
    const leave = () => move.waiters--;
    if (!signal?.aborted) move.waiters++;
    signal?.addEventListener('abort', leave);
    return move.result.finally(() => signal?.removeEventListener('abort', leave));
  }

  private async run(move: Move): Promise<void> {
    const { log } = this.deps;
    const { sessionId: session, from, to, isReported: wasReported } = move.record;
    void move.result.then(({ failure }) => {
      if (wasReported) return;
      log.info(
        { session, from: from.name, to: to.name, problem: failure?.message },
        failure ? 'move failed' : 'session moved',
      );
      if (failure && move.waiters === 0 && !move.isCancelled) this.warn(move, failure.message);
    });
    await move.run(() => {
      for (const other of this.all) if (other !== move && other.record.sessionId === session) other.save({ nowOn: to });
    });
    this.all.delete(move);
  }

  private refuseIfDraining(target: Target): void {
    if (!(target === LOCAL_MACHINE ? this.deps.machines.isLocalDraining : target.isDraining)) return;
    throw new RoamError('refused', `The machine "${nameOf(target)}" is drained, so it takes no agents.`, {
      cli: `Choose another, or use \`roam machine drain ${nameOf(target)} --undo\`.`,
      web: 'Choose another machine.',
    });
  }

  private slotsOf({ name }: End): LimitFunction {
    const slots = this.slots.get(name) ?? pLimit(COPIES_AT_ONCE);
    this.slots.set(name, slots);
    return slots;
  }

  private warn({ record: { sessionId, name } }: Move, text: string): void {
    const title = `The move of ${name} needs you`;
    void this.deps.sender.send({ event: 'server', title, text, path: `/s/${sessionId}`, tag: `move-${sessionId}` });
  }
}
