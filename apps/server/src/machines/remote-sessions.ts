import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { MAX_SESSIONS_PER_MACHINE } from '@roam/protocol/limits';
import type { Session } from '@roam/protocol/schemas';
import type { Clock } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import type { OnError } from '../platform/log.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';
import { BadAnswerError } from './checks.ts';
import type { MachineFrame } from './frame-schemas.ts';
import type { Machines } from './machines.ts';
import type { RemoteMachine } from './remote-machine.ts';
import { ViewCache } from './view-cache.ts';

export interface RemoteSession {
  machine: RemoteMachine;
  /** The machine's own view of the session. */
  view: Session;
}

interface RemoteSessionsDeps {
  machines: Machines;
  sessions: SessionRegistry;
  database: Database;
  clock: Clock;
  onError: OnError;
}

/**
 * The sessions that the machines list, as they last reported them. Several machines can claim one id: for a moment
 * during a move, or because one of them lies. The id then belongs to the hub itself, or else to the machine that claimed it first.
 */
export class RemoteSessions extends EventEmitter<{ changed: [id: string] }> {
  /** For each id, the claims in the order in which they count. */
  private readonly claims = new Map<string, RemoteSession[]>();
  private readonly idsByMachine = new Map<RemoteMachine, Set<string>>();
  private readonly cache: ViewCache;
  private readonly sessions: SessionRegistry;

  constructor(deps: RemoteSessionsDeps) {
    super();
    this.setMaxListeners(0);
    const { machines, sessions } = deps;
    this.sessions = sessions;
    this.cache = new ViewCache(deps);
    for (const { machineId, view } of this.cache.read()) {
      const machine = machines.get(machineId);
      if (!machine) continue;
      this.claims.set(view.id, [{ machine, view }]);
      this.idsByMachine.set(machine, (this.idsByMachine.get(machine) ?? new Set<string>()).add(view.id));
    }
    machines.on('frame', (machine, frame) => this.receive(machine, frame));
    machines.on('removed', (machine) => {
      for (const id of this.idsOf(machine)) this.setClaim(machine, id, undefined);
      this.idsByMachine.delete(machine);
    });
    // A claim that a local session has hidden counts from now on.
    sessions.on('removed', ({ id }) => this.claims.has(id) && this.emit('changed', id));
  }

  get(id: string): RemoteSession | undefined {
    const [first] = this.claims.get(id) ?? [];
    return first && !this.sessions.exists(id) ? first : undefined;
  }

  all(): RemoteSession[] {
    return [...this.claims.keys()].flatMap((id) => this.get(id) ?? []);
  }

  onMachine(machine: RemoteMachine): RemoteSession[] {
    return this.idsOf(machine)
      .flatMap((id) => this.get(id) ?? [])
      .filter((session) => session.machine === machine);
  }

  countOn(machine: RemoteMachine): number {
    return this.idsByMachine.get(machine)?.size ?? 0;
  }

  /** Whether any machine claims the id, even if the hub itself has the session. */
  isClaimed(id: string): boolean {
    return this.claims.has(id);
  }

  /** A machine may speak of any session that is not known to be elsewhere, since the hub does not list archived ones. */
  maySpeakFor(machine: RemoteMachine, id: string): boolean {
    return !this.sessions.exists(id) && (this.claims.get(id)?.[0]?.machine ?? machine) === machine;
  }

  /** Puts this machine's claim first. Call it once the machine lists a session that has moved to it. */
  assign(id: string, machine: RemoteMachine): void {
    const claims = this.claims.get(id) ?? [];
    if (claims[0]?.machine === machine) return;
    claims.sort((a, b) => Number(b.machine === machine) - Number(a.machine === machine));
    this.announce(id);
    this.cache.flush();
  }

  /** Writes what is not stored yet. */
  flush(): void {
    this.cache.flush();
  }

  private idsOf(machine: RemoteMachine): string[] {
    return [...(this.idsByMachine.get(machine) ?? [])];
  }

  private receive(machine: RemoteMachine, frame: MachineFrame): void {
    const report = (id: string, view: Session | undefined) => this.setClaim(machine, id, view);
    if (frame.type === 'session-removed') report(frame.id, undefined);
    if (frame.type === 'session') {
      if ((this.idsByMachine.get(machine)?.size ?? 0) > MAX_SESSIONS_PER_MACHINE)
        throw new BadAnswerError(`it has more than ${MAX_SESSIONS_PER_MACHINE} sessions that are not archived`);
      report(frame.session.id, frame.session);
    }
    if (frame.type !== 'sessions') return;
    const listed = new Set(frame.sessions.map(({ id }) => id));
    for (const id of this.idsOf(machine)) if (!listed.has(id)) report(id, undefined);
    for (const view of frame.sessions) report(view.id, view);
  }

  private setClaim(machine: RemoteMachine, id: string, view: Session | undefined): void {
    const claims = this.claims.get(id) ?? [];
    const at = claims.findIndex((claim) => claim.machine === machine);
    if (isDeepStrictEqual(claims[at]?.view, view)) return;
    const position = at < 0 ? claims.length : at;
    claims.splice(position, 1, ...(view ? [{ machine, view }] : []));
    if (claims.length > 0) this.claims.set(id, claims);
    else this.claims.delete(id);

    const ids = this.idsByMachine.get(machine) ?? new Set();
    if (view) ids.add(id);
    else ids.delete(id);
    this.idsByMachine.set(machine, ids);
    if (position === 0) this.announce(id);
  }

  /** Only the claim that counts is stored, so that a restart cannot change their order. */
  private announce(id: string): void {
    const [first] = this.claims.get(id) ?? [];
    this.cache.write(id, first && { machineId: first.machine.id, view: first.view });
    this.emit('changed', id);
  }
}
