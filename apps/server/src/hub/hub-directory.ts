import { EventEmitter } from 'node:events';
import { VERSION } from '@roam/home/version';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Machine } from '@roam/protocol/machines';
import type { Session } from '@roam/protocol/schemas';
import type { Machines } from '../machines/machines.ts';
import type { RemoteMachine } from '../machines/remote-machine.ts';
import type { RemoteSessions } from '../machines/remote-sessions.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';
import type { Marks } from './marks.ts';
import { type OutboxTable, outboxHold } from './waiting/outbox-table.ts';
import type { PendingTable } from './waiting/pending-table.ts';
import { pendingView } from './waiting/pending-view.ts';

interface HubDirectoryDeps {
  machines: Machines;
  remoteSessions: RemoteSessions;
  sessions: SessionRegistry;
  marks: Marks;
  outboxTable: OutboxTable;
  pendingTable: PendingTable;
  baseUrl(): string;
}

/**
 * The hub's views of the sessions that are not its own: those on its machines, and the dispatches that wait for one.
 * `changed` comes without a view if the session is no longer among them.
 */
export class HubDirectory extends EventEmitter<{ changed: [id: string, view: Session | undefined] }> {
  private readonly wasReachable = new WeakMap<RemoteMachine, boolean>();
  private readonly deps: HubDirectoryDeps;

  constructor(deps: HubDirectoryDeps) {
    super();
    this.setMaxListeners(0);
    this.deps = deps;
    const { machines, remoteSessions, outboxTable, pendingTable } = deps;
    remoteSessions.on('changed', (id) => this.markChanged(id));
    pendingTable.on('changed', (id) => this.markChanged(id));
    outboxTable.on('changed', ({ sessionId }) => this.get(sessionId) && this.markChanged(sessionId));
    machines.on('changed', (machine) => {
      if (machine === LOCAL_MACHINE || (this.wasReachable.get(machine) ?? false) === machine.isReachable) return;
      this.wasReachable.set(machine, machine.isReachable);
      for (const { view } of remoteSessions.onMachine(machine)) this.markChanged(view.id);
    });
  }

  markChanged(id: string): void {
    this.emit('changed', id, this.get(id));
  }

  get(id: string): Session | undefined {
    const { remoteSessions, pendingTable, sessions, baseUrl } = this.deps;
    const remote = remoteSessions.get(id);
    if (remote) return this.present(remote.machine, remote.view);
    const pending = pendingTable.get(id);
    if (!pending || sessions.exists(id)) return undefined;
    return this.withOwnFacts(pendingView(pending, pendingTable.reasonFor(id), baseUrl()));
  }

  all(): Session[] {
    const { remoteSessions, pendingTable } = this.deps;
    const ids = new Set([
      ...remoteSessions.all().map(({ view }) => view.id),
      ...pendingTable.all().map(({ id }) => id),
    ]);
    return [...ids].flatMap((id) => this.get(id) ?? []);
  }

  /** Like `all`, but builds no view that it can avoid. */
  listNames(): Pick<Session, 'id' | 'name' | 'machine'>[] {
    const { remoteSessions, pendingTable } = this.deps;
    const pending = pendingTable.all().flatMap(({ id }) => (remoteSessions.get(id) ? [] : (this.get(id) ?? [])));
    return [
      ...remoteSessions.all().map(({ machine, view: { id, name } }) => ({ id, name, machine: machine.name })),
      ...pending,
    ];
  }

  /** Turns a machine's view of a session into the hub's. */
  present(machine: RemoteMachine, view: Session): Session {
    const { name, isReachable, record } = machine;
    return this.withOwnFacts({
      ...view,
      url: `${this.deps.baseUrl()}/s/${view.id}`,
      machine: name,
      reachable: isReachable,
      lastSeenAt: isReachable ? null : (record.lastSeenAt ?? null),
      ...(!isReachable && { clients: 0, attached: [], present: [] }),
    });
  }

  /** This server, and then its machines. */
  listMachines(): Machine[] {
    const { machines, remoteSessions, sessions } = this.deps;
    const local: Machine = {
      ...{ name: LOCAL_MACHINE, kind: 'local', address: null, version: VERSION, lacks: [] },
      ...{ reachable: true, lastSeenAt: null, problem: null, load: null },
      draining: machines.isLocalDraining,
      sessions: sessions.all().length,
    };
    const others = machines
      .all()
      .map((machine) => ({ ...machine.describe(), sessions: remoteSessions.countOn(machine), load: null }));
    return [local, ...others];
  }

  private withOwnFacts(view: Session): Session {
    const { marks, outboxTable } = this.deps;
    const waiting = outboxTable.queuedFor(view.id).length;
    const held = waiting > 0 && outboxHold(view);
    return {
      ...view,
      position: marks.get(view.id)?.position ?? view.position,
      inbox: { waiting: view.inbox.waiting + waiting, held: held || view.inbox.held },
    };
  }
}
