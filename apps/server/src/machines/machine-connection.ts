// Keeps a hub connected to one machine: greets it, opens its feed, and starts again when that is lost.

import { EventEmitter } from 'node:events';
import { ConnectionError } from '@roam/client/transport';
import { VERSION } from '@roam/home/version';
import { errorCode, errorMessage, RoamError } from '@roam/protocol/errors';
import type { OperationName } from '@roam/protocol/operations';
import { API_PREFIX } from '@roam/protocol/sockets';
import type { Clock, Timer } from '../platform/clock.ts';
import type { MachineRecord } from '../platform/database/records/machine.ts';
import { checked, printable } from './checks.ts';
import type { Connector } from './connectors/connector.ts';
import { retryPauseMs } from './connectors/retry-pause.ts';
import { findLacks, openApiSchema } from './features.ts';
import type { MachineFrame } from './frame-schemas.ts';
import { callOnce, type Input, readText, sendRaw } from './machine-client.ts';
import { MachineFeed, SilenceError } from './machine-feed.ts';

const SILENCE_LIMIT_MS = 10_000;
/** Over SSH a ping waits behind what is being uploaded, which on a slow line can be megabytes. */
const BUSY_SILENCE_LIMIT_MS = 90_000;
const GREETING_TIMEOUT_MS = 15_000;
/** An sshd or a firewall may ban an address that keeps failing to log in. */
const REFUSED_PAUSE_MS = 5 * 60_000;

const LOCKED_OUT = 'It has revoked this hub. Add it again, or remove it.';

interface Events {
  /** `isReachable` or `problem` has changed. */
  changed: [];
  frame: [frame: MachineFrame];
}

interface ConnectionDeps {
  connector(): Connector;
  clock: Clock;
  record(): MachineRecord;
  update(change: Partial<MachineRecord>): void;
}

export class MachineConnection extends EventEmitter<Events> {
  isReachable = false;
  /** Undefined while the machine is reachable, and until the first attempt has ended. */
  problem: string | undefined;
  /** Add this to the hub's steady clock to get the machine's. It errs on the late side, by one round trip at most. */
  clockOffset = 0;
  /** How many large transfers are under way. */
  transfers = 0;
  feed: MachineFeed | undefined;
  /** Aborts when this attempt fails, or the connection that it made is lost. */
  lost = new AbortController();

  private failures = 0;
  private retry: Timer | undefined;
  private isClosed = false;
  private readonly deps: ConnectionDeps;

  constructor(deps: ConnectionDeps) {
    super();
    this.setMaxListeners(0);
    this.deps = deps;
  }

  get isLockedOut(): boolean {
    return this.problem === LOCKED_OUT;
  }

  /** Connects now. It gives up an attempt that is under way, and a connection that exists. */
  connect(): void {
    this.fail(this.lost, new ConnectionError('roam is connecting to it again.', 'Try again.'), { isQuiet: true });
    this.retry?.cancel();
    if (this.isClosed) return;
    const attempt = new AbortController();
    this.lost = attempt;
    this.open(attempt).catch((error) => this.fail(attempt, error));
  }

  /** The connector stays usable. */
  close(): void {
    this.isClosed = true;
    this.fail(this.lost, new ConnectionError('It was removed.', 'Add it again.'));
    this.retry?.cancel();
  }

  private async open(attempt: AbortController): Promise<void> {
    const { clock, record } = this.deps;
    const connector = this.deps.connector();
    await connector.prepare();
    attempt.signal.throwIfAborted();
    const timer = clock.after(GREETING_TIMEOUT_MS, () => this.fail(attempt, new SilenceError()), attempt.signal);
    await this.greet(attempt.signal).finally(() => timer.cancel());
    attempt.signal.throwIfAborted();
    this.feed = new MachineFeed({
      ...{ connector, clock, token: record().token },
      silenceLimitMs: () => (this.transfers > 0 ? BUSY_SILENCE_LIMIT_MS : SILENCE_LIMIT_MS),
      onFrame: (frame) => this.receive(frame),
      onClose: (reason) => this.fail(attempt, reason),
    });
  }

  /** Learns the machine's version and clock, and tells it of revoked devices before it gets anything else. */
  private async greet(signal: AbortSignal): Promise<void> {
    const { connector, clock, record, update } = this.deps;
    const { token } = record();
    const call = <Name extends OperationName>(name: Name, input?: Input<Name>) =>
      callOnce(connector(), token, name, { ...input, signal } as Input<Name>);

    const version = printable((await call('GET /server')).version).slice(0, 40);
    if (version !== record().version)
      update({ version, lacks: version === VERSION ? [] : await this.readLacks(signal) });
    const askedAt = clock.steadyNow();
    const { time = askedAt } = await call('GET /health', { query: { time: true } });
    this.clockOffset = time - askedAt;
    if (record().lacks.includes('POST /hub/check-in')) return;

    const { revokedDevices } = record();
    await call('POST /hub/check-in', { body: { revokedDevices } });
    const serverId = record().serverId ?? (await call('GET /hub/status')).id;
    if (revokedDevices.length > 0 || !record().serverId)
      update({ serverId, revokedDevices: record().revokedDevices.filter((id) => !revokedDevices.includes(id)) });
  }

  private async readLacks(signal: AbortSignal): Promise<string[]> {
    const headers = { authorization: `Bearer ${this.deps.record().token}` };
    const response = await sendRaw(this.deps.connector(), {
      method: 'GET',
      path: `${API_PREFIX}/openapi.json`,
      headers,
      signal,
    });
    return findLacks(checked(openApiSchema, JSON.parse(await readText(response))));
  }

  private receive(frame: MachineFrame): void {
    const hasConnected = frame.type === 'sessions' && !this.isReachable;
    if (hasConnected) {
      this.isReachable = true;
      this.problem = undefined;
      this.failures = 0;
    }
    this.emit('frame', frame);
    if (hasConnected) this.emit('changed');
  }

  /** With `isQuiet`, the failure is reported only if the machine was reachable. */
  private fail(attempt: AbortController, reason: unknown, { isQuiet = false } = {}): void {
    if (attempt.signal.aborted) return;
    const { connector, clock, update } = this.deps;
    const { feed, isReachable: wasReachable } = this;
    attempt.abort(reason);
    this.isReachable = false;
    this.feed = undefined;
    feed?.close();
    // Requests that wait on a dead connection would wait for ever.
    if (wasReachable) connector().agent.destroy();
    if (isQuiet && !wasReachable) return;

    const before = this.problem;
    this.problem = this.describe(reason);
    if (reason instanceof SilenceError) connector().disconnect();
    const isRefused = this.isLockedOut || /Permission denied|Host key/.test(this.problem);
    const pauseMs = retryPauseMs(this.failures++, isRefused ? REFUSED_PAUSE_MS : undefined);
    if (!this.isClosed) this.retry = clock.after(pauseMs, () => this.connect());
    if (wasReachable && feed) update({ lastSeenAt: new Date(feed.lastHeardAt).toISOString() });
    if (wasReachable || this.problem !== before) this.emit('changed');
  }

  private describe(reason: unknown): string {
    if (errorCode(reason) === 'unauthorized') return LOCKED_OUT;
    if (reason instanceof ConnectionError) return this.deps.connector().explainFailure?.() ?? reason.message;
    const details = reason instanceof RoamError ? (reason.details ?? []) : [];
    return [errorMessage(reason), ...details].join(' ');
  }
}
