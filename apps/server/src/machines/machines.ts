import { EventEmitter } from 'node:events';
import { rmSync } from 'node:fs';
import type { Home } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';
import { MAX_MACHINES } from '@roam/protocol/limits';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import { didYouMean } from '@roam/protocol/near-match';
import type { Clock } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import type { MachineRecord } from '../platform/database/records/machine.ts';
import { type KeyedTable, keyedTable } from '../platform/database/tables.ts';
import type { Logger } from '../platform/log.ts';
import type { Connector } from './connectors/connector.ts';
import { DialInConnector } from './connectors/dial-in-connector.ts';
import { SshConnector } from './connectors/ssh-connector.ts';
import { urlConnector } from './connectors/url-connector.ts';
import type { MachineFrame } from './frame-schemas.ts';
import { signOut } from './machine-client.ts';
import { RemoteMachine } from './remote-machine.ts';

/** Where something runs: on one of the hub's machines, or on the hub itself. */
export type Target = RemoteMachine | typeof LOCAL_MACHINE;

export const nameOf = (target: Target) => (target === LOCAL_MACHINE ? target : target.name);

/** How often the time at which each machine was last seen is stored, for a hub that is killed. */
const SAVE_LAST_SEEN_MS = 60_000;
const SIGN_OUT_MS = 2000;

interface Events {
  /** A machine was added, or its state has changed. */
  changed: [machine: Target];
  removed: [machine: RemoteMachine];
  frame: [machine: RemoteMachine, frame: MachineFrame];
}

interface MachinesDeps {
  home: Home;
  database: Database;
  clock: Clock;
  log: Logger;
}

/** The machines of this server. A server that has any is a hub. */
export class Machines extends EventEmitter<Events> {
  isLocalDraining: boolean;

  private readonly byId = new Map<string, RemoteMachine>();
  private readonly table: KeyedTable<MachineRecord>;
  private readonly deps: MachinesDeps;

  constructor(deps: MachinesDeps) {
    super();
    this.setMaxListeners(0);
    this.deps = deps;
    this.table = keyedTable(deps.database, 'machines');
    this.isLocalDraining = deps.database.prepare('SELECT 1 FROM local_draining').get() !== undefined;
    for (const record of this.table.all()) this.load(record, this.connectorFor(record.access));
  }

  start(): void {
    const { home, clock, database } = this.deps;
    rmSync(home.sshSockets, { recursive: true, force: true });
    for (const { connection } of this.known()) connection.connect();
    clock.every(SAVE_LAST_SEEN_MS, () => {
      const reachable = this.all().filter(({ isReachable }) => isReachable);
      if (reachable.length === 0) return;
      this.bestEffort(
        database.transaction(() => {
          for (const machine of reachable) machine.update({ lastSeenAt: clock.nowIso() });
        }),
      );
    });
  }

  stop(): void {
    for (const machine of this.known()) {
      machine.removeAllListeners().connection.close();
      machine.connector.disconnect();
    }
  }

  /** In the order in which they were added. A worker that was scaled away with nothing on it is left out until it returns. */
  all(): RemoteMachine[] {
    return this.known().filter(({ isReachable, record }) => isReachable || !record.isEmptied);
  }

  /** Like `all`, but with the workers that were scaled away. */
  known(): RemoteMachine[] {
    return [...this.byId.values()];
  }

  get(id: string): RemoteMachine | undefined {
    return this.byId.get(id);
  }

  named(name: string): Target | undefined {
    return name === LOCAL_MACHINE ? name : this.known().find((machine) => machine.name === name);
  }

  /** Like `named`, but throws if there is none. */
  find(name: string): Target {
    const target = this.named(name);
    if (target) return target;
    const names = [LOCAL_MACHINE, ...this.all().map((machine) => machine.name)];
    throw new RoamError('unknown-machine', `No machine is named "${name}".`, {
      cli: `${didYouMean(name, names)}\`roam machine ls\` lists them, and \`roam machine add\` adds one.`,
      web: 'Choose another, or add it under Machines.',
    });
  }

  connectorFor(access: MachineRecord['access']): Connector {
    const { home, clock } = this.deps;
    if (access.kind === 'ssh') return new SshConnector({ ...access, socketsFolder: home.sshSockets, clock });
    return access.kind === 'url' ? urlConnector(access.address) : new DialInConnector(clock);
  }

  /** Stores a machine and connects to it. It takes the place of a machine with the same id, and keeps its sessions. */
  add(record: MachineRecord, connector = this.connectorFor(record.access)): RemoteMachine {
    const earlier = this.byId.get(record.id);
    if (!earlier && this.byId.size >= MAX_MACHINES)
      throw new RoamError(
        'limit-reached',
        `A hub can have at most ${MAX_MACHINES} machines.`,
        'Remove one, or set up a second hub.',
      );
    this.table.set(record.id, record);
    const machine = earlier ?? this.load(record, connector);
    earlier?.replaceAccess(record, connector);
    machine.connection.connect();
    this.emit('changed', machine);
    return machine;
  }

  /** Nothing that the machine sends from now on is read. Resolves with whether it has forgotten this hub too. */
  async remove(machine: RemoteMachine): Promise<boolean> {
    const { connector, record, isReachable } = machine;
    this.table.delete(machine.id);
    this.byId.delete(machine.id);
    machine.connection.close();
    this.emit('removed', machine);
    const hasSignedOut =
      isReachable &&
      (await signOut(connector, record.token, AbortSignal.timeout(SIGN_OUT_MS)).then(
        () => true,
        () => false,
      ));
    connector.disconnect();
    return hasSignedOut;
  }

  /** A draining machine gets no new agents. */
  setDraining(target: Target, isDraining: boolean): void {
    if (target === LOCAL_MACHINE) {
      this.deps.database.exec(isDraining ? 'REPLACE INTO local_draining VALUES (1)' : 'DELETE FROM local_draining');
      this.isLocalDraining = isDraining;
    } else {
      this.table.set(target.id, { ...target.record, isDraining });
      target.update({ isDraining });
    }
    this.emit('changed', target);
  }

  /** Has every machine cancel what this device of the hub left there, now or when it is next reachable. */
  revokeDevice(deviceId: string): void {
    for (const machine of this.known()) {
      machine.update({ revokedDevices: [...machine.record.revokedDevices, deviceId].slice(-1000) });
      // The id stays stored until the next greeting, so a failure here loses nothing.
      machine.call('POST /hub/check-in', { body: { revokedDevices: [deviceId] } }).catch(() => {});
    }
  }

  private load(record: MachineRecord, connector: Connector): RemoteMachine {
    const { clock, log } = this.deps;
    const isListed = () => this.byId.get(record.id) === machine;
    const save = (changed: MachineRecord) => isListed() && this.bestEffort(() => this.table.set(record.id, changed));
    const machine: RemoteMachine = new RemoteMachine(record, { connector, clock, save });
    this.byId.set(record.id, machine);
    machine.on('frame', (frame) => isListed() && this.emit('frame', machine, frame));
    machine.on('changed', () => {
      if (!isListed()) return;
      log.info(
        { machine: machine.name, problem: machine.problem },
        machine.isReachable ? 'machine reachable' : 'machine unreachable',
      );
      this.emit('changed', machine);
    });
    return machine;
  }

  private bestEffort(write: () => void): void {
    try {
      write();
    } catch (err) {
      this.deps.log.error({ err }, 'could not store a change of a machine');
    }
  }
}
