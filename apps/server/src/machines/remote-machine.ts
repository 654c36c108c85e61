import { EventEmitter } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { newIdempotencyKey } from '@roam/client/send-once';
import { ConnectionError } from '@roam/client/transport';
import { errorCode, RoamError } from '@roam/protocol/errors';
import { KIB } from '@roam/protocol/limits';
import type { Machine } from '@roam/protocol/machines';
import { type OperationName, operations } from '@roam/protocol/operations';
import type { WebSocket } from 'ws';
import { type ActingFor, tokenActingFor } from '../access/acting-for.ts';
import type { Clock } from '../platform/clock.ts';
import type { MachineRecord } from '../platform/database/records/machine.ts';
import { waitUntil } from '../platform/wait-until.ts';
import { BadAnswerError } from './checks.ts';
import type { Connector } from './connectors/connector.ts';
import { describeLacks, lacksError } from './features.ts';
import type { MachineFrame } from './frame-schemas.ts';
import { callOnce, type Input, type Output, openSocket, type RawRequest, sendRaw } from './machine-client.ts';
import { MachineConnection } from './machine-connection.ts';

/** How long a request waits for the first connection after the hub's start. */
const FIRST_CONNECTION_MS = 5000;
/** How long a request is sent again after its connection was lost. A change waits longer, to learn whether it was done. */
const RETRY_READ_MS = 1500;
const RETRY_CHANGE_MS = 10_000;
const RETRY_PAUSE_MS = 100;
const RECHECK_MS = 250;
const LARGE_BODY_BYTES = 256 * KIB;

/** A key or an answer that arrives late could approve something else. */
const NEVER_WAITS: OperationName[] = ['POST /sessions/:id/keys', 'POST /sessions/:id/answer'];

interface Events {
  /** Something that `describe` shows has changed, or `shuttingDownAt` has. */
  changed: [];
  frame: [frame: MachineFrame];
}

interface RemoteMachineDeps {
  connector: Connector;
  clock: Clock;
  /** It must not throw. */
  save(record: MachineRecord): void;
}

/** One of a hub's machines. */
export class RemoteMachine extends EventEmitter<Events> {
  record: MachineRecord;
  /** Set while the machine says that it is about to shut down: that time, by the hub's clock. */
  shuttingDownAt: number | undefined;
  alerts: string[] = [];
  connector: Connector;
  readonly connection: MachineConnection;

  private readonly deps: RemoteMachineDeps;

  constructor(record: MachineRecord, deps: RemoteMachineDeps) {
    super();
    this.setMaxListeners(0);
    this.record = record;
    this.deps = deps;
    this.connector = deps.connector;
    this.connection = new MachineConnection({
      clock: deps.clock,
      connector: () => this.connector,
      record: () => this.record,
      update: (change) => this.update(change),
    });
    this.connection.on('changed', () => this.emit('changed')).on('frame', (frame) => this.receive(frame));
  }

  get id(): string {
    return this.record.id;
  }

  get name(): string {
    return this.record.name;
  }

  get isReachable(): boolean {
    return this.connection.isReachable;
  }

  /** Whether the machine is reachable, and is not known to be slow. */
  get isResponsive(): boolean {
    return this.isReachable && !this.connection.feed?.isSlow;
  }

  get isDraining(): boolean {
    return this.record.isDraining || this.shuttingDownAt !== undefined;
  }

  get isInPool(): boolean {
    return this.record.access.kind === 'joined' && this.record.access.isPool;
  }

  /** Whether the machine's version of roam knows about hubs. An earlier one takes its hub for an ordinary device. */
  get knowsHubs(): boolean {
    return this.has('POST /hub/check-in');
  }

  get problem(): string | undefined {
    return this.isReachable ? undefined : (this.connection.problem ?? 'roam is still connecting to it.');
  }

  update(change: Partial<MachineRecord>): void {
    this.record = { ...this.record, ...change };
    this.deps.save(this.record);
  }

  /** For a machine that is added again, maybe at another address. */
  replaceAccess(record: MachineRecord, connector: Connector): void {
    this.connector.disconnect();
    this.connector = connector;
    this.record = record;
  }

  describe(): Omit<Machine, 'sessions' | 'load'> {
    const { name, access, version = null, lacks, lastSeenAt = null } = this.record;
    return {
      ...{ name, kind: access.kind, address: 'address' in access ? access.address : null, version },
      reachable: this.isReachable,
      lastSeenAt: this.isReachable ? null : lastSeenAt,
      problem: this.problem ?? null,
      lacks: describeLacks(lacks),
      draining: this.isDraining,
    };
  }

  has(name: OperationName, field?: string): boolean {
    return !this.record.lacks.includes(name) && !this.record.lacks.includes(`${name} ${field}`);
  }

  /** Throws if the machine's version lacks the operation, or would ignore one of these fields. */
  requireOperation(name: OperationName, fields: object = {}): void {
    const summary = operations[name].summary.replace(/^./, (first) => first.toLowerCase());
    if (!this.has(name)) throw lacksError(this.record, summary);
    for (const [field, value] of Object.entries(fields))
      if (value !== undefined && value !== false && !this.has(name, field))
        throw lacksError(this.record, `the option "${field}" (${summary})`);
  }

  unreachableError(): RoamError {
    return new RoamError(
      'machine-unreachable',
      `The machine "${this.name}" is unreachable. ${this.problem ?? 'It does not answer.'}`,
      {
        cli: 'roam reconnects by itself, and `roam machine ls` shows when. Try again then.',
        web: 'roam reconnects by itself. Try again then.',
      },
    );
  }

  /** Throws unless the machine is reachable. Just after the hub's start, it first waits for the connection. */
  async requireReachable(): Promise<void> {
    const isSettled = () => this.isReachable || this.connection.problem !== undefined;
    await waitUntil(this.deps.clock, this, FIRST_CONNECTION_MS, isSettled);
    if (!this.isReachable) throw this.unreachableError();
  }

  /**
   * Calls an operation, as the hub itself or for a person. A change takes effect at most once. It throws
   * `machine-unreachable` if nothing was done, and `maybe-done` if a change was sent and its answer was lost.
   */
  async call<Name extends OperationName>(
    name: Name,
    input: Input<Name> & { actingFor?: ActingFor } = {},
  ): Promise<Output<Name>> {
    const { clock } = this.deps;
    const isChange = !name.startsWith('GET ');
    const { key, firstTry } = input.idempotency ?? { key: newIdempotencyKey(), firstTry: clock.steadyNow() };
    const { query, body } = input as { query?: object; body?: object };
    await this.requireReachable();
    this.requireOperation(name, { ...query, ...(body instanceof Uint8Array ? {} : body) });

    let deadline = NEVER_WAITS.includes(name) ? clock.monotonic() + RETRY_READ_MS : undefined;
    for (;;) {
      const idempotency = isChange ? { key, firstTry: firstTry + this.connection.clockOffset } : undefined;
      const token = this.tokenFor(input.actingFor);
      try {
        const isLarge = body instanceof Uint8Array && body.length > LARGE_BODY_BYTES;
        return await this.asTransfer(isLarge, () => callOnce(this.connector, token, name, { ...input, idempotency }));
      } catch (error) {
        input.signal?.throwIfAborted();
        if (!(error instanceof ConnectionError) && errorCode(error) !== 'stopping')
          throw this.explain(error, name, input.actingFor);
      }
      this.connection.feed?.check();
      deadline ??= clock.monotonic() + (isChange ? RETRY_CHANGE_MS : RETRY_READ_MS);
      await clock.sleep(RETRY_PAUSE_MS);
      const leftMs = deadline - clock.monotonic();
      if (leftMs > 0 && (await waitUntil(clock, this, leftMs, () => this.isReachable))) continue;
      throw isChange ? this.maybeDoneError() : this.unreachableError();
    }
  }

  /** One request of the hub's own, whose response the caller reads and checks. It counts as a large transfer. */
  async request({ headers, ...request }: RawRequest): Promise<IncomingMessage> {
    await this.requireReachable();
    const authorized = { ...request, headers: { ...headers, authorization: `Bearer ${this.record.token}` } };
    const response = await this.asTransfer(true, () => sendRaw(this.connector, authorized)).catch(() => {
      throw this.unreachableError();
    });
    void this.asTransfer(true, () => new Promise((resolve) => response.once('close', resolve)));
    return response;
  }

  openSocket(path: string, options?: { autoPong: boolean }): WebSocket {
    return openSocket(this.connector, path, options);
  }

  tokenFor(person: ActingFor | undefined): string {
    if (person && this.knowsHubs) return tokenActingFor(this.record.token, person);
    if (person?.share === undefined) return this.record.token;
    throw lacksError(this.record, 'share links through a hub');
  }

  /** Resolves once the hub has every change that the machine has made so far, or the machine is slow. */
  async sync(): Promise<void> {
    await this.whileResponsive(this.connection.feed?.ping() ?? Promise.resolve());
  }

  /** Settles as `work` does, or resolves with undefined as soon as the machine is slow or unreachable. The work goes on. */
  whileResponsive<Value>(work: Promise<Value>): Promise<Value | undefined> {
    const finished = new AbortController();
    const givenUp = new Promise<undefined>((resolve) => {
      const check = () => {
        this.connection.feed?.check();
        if (this.isResponsive) this.deps.clock.after(RECHECK_MS, check, finished.signal);
        else resolve(undefined);
      };
      this.deps.clock.after(RECHECK_MS, check, finished.signal);
    });
    return Promise.race([work, givenUp]).finally(() => finished.abort());
  }

  private async asTransfer<Value>(isLarge: boolean, work: () => Promise<Value>): Promise<Value> {
    this.connection.transfers += Number(isLarge);
    return work().finally(() => (this.connection.transfers -= Number(isLarge)));
  }

  /** Some errors would mislead the hub's client. `unauthorized` would make a browser forget its own pairing. */
  explain(error: unknown, name: OperationName | undefined, person: ActingFor | undefined): unknown {
    if (error instanceof BadAnswerError && name && this.record.lacks.length > 0)
      return lacksError(this.record, operations[name].summary.toLowerCase());
    if (errorCode(error) !== 'unauthorized' || person?.share !== undefined) return error;
    return new RoamError(
      'machine-unreachable',
      `The machine "${this.name}" has revoked this hub.`,
      'Add it again, or remove it.',
    );
  }

  private maybeDoneError(): RoamError {
    const cause = `The connection to "${this.name}" was lost after the request was sent, so it may have taken effect.`;
    return new RoamError('maybe-done', cause, 'When the machine is back, check whether it did before you repeat it.');
  }

  private receive(frame: MachineFrame): void {
    if (frame.type === 'sessions') {
      this.alerts = [];
      this.shuttingDownAt = undefined;
    }
    if (this.record.isEmptied && (frame.type === 'sessions' || frame.type === 'session'))
      this.update({ isEmptied: false });
    if (frame.type === 'alerts') this.alerts = frame.alerts;
    if (frame.type === 'shutting-down')
      this.shuttingDownAt = frame.inMs === null ? undefined : this.deps.clock.now() + frame.inMs;
    this.emit('frame', frame);
    if (frame.type === 'alerts' || frame.type === 'shutting-down') this.emit('changed');
  }
}
