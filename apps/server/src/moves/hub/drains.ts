import { errorMessage } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Drained } from '@roam/protocol/move-operations';
import type { Actor, Session } from '@roam/protocol/schemas';
import type { Placement, Survey } from '../../hub/placement/placement.ts';
import { type Machines, nameOf, type Target } from '../../machines/machines.ts';
import type { RemoteMachine } from '../../machines/remote-machine.ts';
import type { RemoteSessions } from '../../machines/remote-sessions.ts';
import type { OnError } from '../../platform/log.ts';
import { ROAM_ITSELF } from '../../sessions/actor.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';
import type { Directory } from '../../view/directory.ts';
import type { Move } from './move.ts';
import type { Moves } from './moves.ts';

/** An agent that this many machines have refused stays where it is. */
const MAX_TRIES = 3;

interface DrainsDeps {
  machines: Machines;
  remoteSessions: RemoteSessions;
  sessions: SessionRegistry;
  directory: Directory;
  placement: Placement;
  moves: Moves;
  onError: OnError;
}

interface Drain {
  from: Target;
  actor: Actor;
  interruptAt: number | undefined;
  /** Whether agents may go to this machine. */
  isAllowed(target: Target): boolean;
  /** Aborts when nobody waits for the result any more. */
  signal?: AbortSignal;
}

/** A drain while it runs. Agents with the same profile share one survey, until a move fails. */
interface Running extends Drain {
  isUndone: boolean;
  begun: Set<Move>;
  surveys: Map<string, Promise<Survey>>;
}

const isInPool = (target: Target) => target !== LOCAL_MACHINE && target.isInPool;

/** A machine that has no slot free is better than one that is going away. */
const withoutSlotLimits = (survey: Survey): Survey => ({
  ...survey,
  offers: survey.offers.map((offer) => ({ ...offer, load: offer.load && { ...offer.load, maxWorking: null } })),
});

/** Moves all agents off a machine: because the owner asks, or because a worker of the pool is shutting down. */
export class Drains {
  private readonly running = new Set<Running>();
  private readonly deps: DrainsDeps;

  constructor(deps: DrainsDeps) {
    this.deps = deps;
    deps.machines.on('frame', (machine, frame) => {
      if (frame.type !== 'shutting-down') return;
      if (frame.inMs !== null) this.followShutdown(machine).catch(deps.onError);
      else this.stop(({ from, actor }) => from === machine && actor === ROAM_ITSELF);
    });
  }

  async drain(request: Omit<Drain, 'isAllowed'>): Promise<Drained> {
    this.deps.machines.setDraining(request.from, true);
    if (request.from !== LOCAL_MACHINE) await request.from.requireReachable();
    return this.run({ ...request, isAllowed: () => true });
  }

  /** The moves that still wait are cancelled. */
  undo(machine: Target): void {
    this.deps.machines.setDraining(machine, false);
    this.stop(({ from }) => from === machine);
  }

  private stop(isMeant: (drain: Running) => boolean): void {
    for (const drain of [...this.running].filter(isMeant)) {
      drain.isUndone = true;
      for (const move of drain.begun) if (move.record.step === 'waiting') move.cancel();
    }
  }

  /** A machine has no rights on its hub. Only among the workers of a pool, which are all alike, may one send agents to another. */
  private async followShutdown(machine: RemoteMachine): Promise<void> {
    const isFollowed = [...this.running].some(
      ({ from, actor, isUndone }) => from === machine && actor === ROAM_ITSELF && !isUndone,
    );
    if (isFollowed) return;
    const drain = { from: machine, actor: ROAM_ITSELF, interruptAt: machine.shuttingDownAt, isAllowed: isInPool };
    const result = isInPool(machine) ? await this.run(drain) : null;
    if (result && (await this.isEmpty(machine))) machine.update({ isEmptied: true });
    // A machine that misses this announces its shutdown again when it reconnects.
    await machine.call('POST /hub/drained', { body: { result } }).catch(() => {});
  }

  private async isEmpty(machine: RemoteMachine): Promise<boolean> {
    const archive = await machine.call('GET /archive', { query: { limit: 1 } }).catch(() => undefined);
    return archive?.sessions.length === 0 && this.listSessions(machine).length === 0;
  }

  private async run(request: Drain): Promise<Drained> {
    const { moves } = this.deps;
    const drain: Running = { ...request, isUndone: false, begun: new Set(), surveys: new Map() };
    const result: Drained = { moved: [], kept: [] };
    const seen = new Set<string>();
    const arriving = () =>
      moves.underWay().filter(({ target, record }) => target.machine === drain.from && record.step !== 'waiting');
    this.running.add(drain);
    try {
      // An agent may arrive, or be dispatched on the machine itself, while the others are leaving.
      for (;;) {
        if (drain.from !== LOCAL_MACHINE) await drain.from.sync();
        const isArriving = ({ id }: Session) => arriving().some(({ record }) => record.sessionId === id);
        const views = this.listSessions(drain.from).filter((view) => !seen.has(view.id) && !isArriving(view));
        if (views.length === 0 && arriving().length === 0) return result;
        for (const { id } of views) seen.add(id);
        drain.surveys.clear();
        await Promise.all([
          ...arriving().map((move) => move.result),
          ...views.map(async ({ id, name, agent }) => {
            const outcome = await this.moveAway(drain, { id, name }, agent).catch((error) => ({
              reason: errorMessage(error),
            }));
            if ('to' in outcome) result.moved.push({ id, name, ...outcome });
            else result.kept.push({ id, name, ...outcome });
          }),
        ]);
      }
    } finally {
      this.running.delete(drain);
    }
  }

  private listSessions(machine: Target): Session[] {
    const { sessions, directory, remoteSessions } = this.deps;
    if (machine === LOCAL_MACHINE) return sessions.all().map((session) => directory.view(session));
    return remoteSessions.onMachine(machine).map(({ view }) => view);
  }

  private async moveAway(
    drain: Running,
    session: { id: string; name: string },
    agent: string | null,
  ): Promise<{ to: string } | { reason: string }> {
    const { moves } = this.deps;
    const { from, actor, interruptAt, signal } = drain;
    if (agent === null) return { reason: 'Only agents can move.' };
    const earlier = moves.of(session.id)?.hurry(interruptAt);
    if (earlier && !(await moves.waitFor(earlier, signal)).failure) return { to: earlier.target.name };

    const tried = new Set<Target>();
    let problem: string | undefined;
    while (tried.size < MAX_TRIES) {
      const choice = await this.choose(drain, agent, tried);
      if (!choice.target) return { reason: problem ?? `No other machine can take it. ${choice.reason}`.trim() };
      tried.add(choice.target);
      try {
        if (drain.isUndone) return { reason: 'The drain was undone.' };
        const move = await moves.begin({ session, from, to: choice.target, actor, interruptAt });
        drain.begun.add(move);
        const { failure } = await moves.waitFor(move, signal);
        if (!failure) return { to: nameOf(choice.target) };
        problem = failure.message;
        if (move.isCancelled || !move.couldLeave || move.record.step === 'unknown') break;
      } catch (error) {
        problem = errorMessage(error);
      } finally {
        choice.release();
      }
      drain.surveys.delete(agent);
    }
    return { reason: problem ?? '' };
  }

  private async choose({ from, isAllowed, surveys }: Running, agent: string, tried: Set<Target>) {
    const { placement } = this.deps;
    const asking = surveys.get(agent) ?? placement.survey(agent, (target) => target !== from && isAllowed(target));
    surveys.set(agent, asking);
    const { askedAt, offers } = await asking;
    const survey = { askedAt, offers: offers.filter(({ target }) => !tried.has(target)) };
    const choice = placement.take(survey);
    return choice.target ? choice : placement.take(withoutSlotLimits(survey));
  }
}
