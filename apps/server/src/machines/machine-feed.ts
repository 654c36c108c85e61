// The hub's events socket to one machine. While it is open and answers pings, the machine counts as reachable.

import { ConnectionError } from '@roam/client/transport';
import type { ClientFrame } from '@roam/protocol/client-frames';
import { RoamError } from '@roam/protocol/errors';
import { encodeFrame } from '@roam/protocol/frames';
import { PROTOCOL_VERSION } from '@roam/protocol/sockets';
import type { WebSocket } from 'ws';
import type { Clock, Timer } from '../platform/clock.ts';
import type { Connector } from './connectors/connector.ts';
import { type MachineFrame, readFrame } from './frame-schemas.ts';
import { openSocket } from './machine-client.ts';

const PING_MS = 5000;
/** A machine that leaves a ping unanswered for this long is slow, and nothing that others wait for waits for it. */
const SLOW_MS = 1500;

export class SilenceError extends RoamError {
  constructor() {
    super('machine-unreachable', 'It stopped answering.', 'Check its network.');
  }
}

interface FeedOptions {
  connector: Connector;
  token: string;
  clock: Clock;
  /** How long the machine may be silent after a ping before it counts as unreachable. */
  silenceLimitMs(): number;
  onFrame(frame: MachineFrame): void;
  onClose(reason: unknown): void;
}

export class MachineFeed {
  /** Milliseconds since 1970. */
  lastHeardAt: number;

  private readonly socket: WebSocket;
  private readonly pings: { sentAt: number; onAnswer(): void }[] = [];
  private silentSince: number | undefined;
  private timer: Timer;
  private isClosed = false;
  private readonly options: FeedOptions;

  constructor(options: FeedOptions) {
    const { connector, token, clock } = options;
    this.options = options;
    this.lastHeardAt = clock.now();
    this.silentSince = clock.monotonic();
    this.timer = clock.after(PING_MS, () => this.beat());
    this.socket = openSocket(connector, '/events')
      .on('open', () => this.socket.send(encodeFrame({ type: 'hello', ...{ version: PROTOCOL_VERSION, token } })))
      .on('message', (data) => this.receive(data as Buffer))
      .on('close', () => this.close(new ConnectionError('The connection was lost.', 'Try again.')));
  }

  get isSlow(): boolean {
    const [oldest] = this.pings;
    return oldest !== undefined && this.options.clock.monotonic() - oldest.sentAt > SLOW_MS;
  }

  send(frame: ClientFrame): void {
    if (this.socket.readyState === this.socket.OPEN) this.socket.send(encodeFrame(frame));
  }

  /** Resolves once every frame that the machine had sent by now has arrived, or the feed has closed. */
  ping(): Promise<void> {
    if (this.socket.readyState !== this.socket.OPEN) return Promise.resolve();
    const sentAt = this.options.clock.monotonic();
    this.silentSince ??= sentAt;
    this.send({ type: 'ping' });
    return new Promise((onAnswer) => this.pings.push({ sentAt, onAnswer }));
  }

  /** Starts to find out whether the machine is slow, unless that has begun. */
  check(): void {
    if (this.pings.length === 0) void this.ping();
  }

  close(reason?: unknown): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.timer.cancel();
    this.socket.terminate();
    for (const { onAnswer } of this.pings.splice(0)) onAnswer();
    this.options.onClose(reason);
  }

  private beat(): void {
    const { clock, silenceLimitMs } = this.options;
    this.timer = clock.after(this.silentSince === undefined ? PING_MS : SLOW_MS, () => this.beat());
    this.check();
    // After a stall of the hub itself, timers run before sockets are read.
    clock.soon(() => {
      if (clock.monotonic() - (this.silentSince ?? Number.POSITIVE_INFINITY) > silenceLimitMs())
        this.close(new SilenceError());
    });
  }

  private receive(data: Buffer): void {
    if (this.isClosed) return;
    const { clock, onFrame } = this.options;
    this.lastHeardAt = clock.now();
    try {
      const frame = readFrame(data)?.header;
      if (frame?.type === 'pong') this.pings.shift()?.onAnswer();
      else if (frame) onFrame(frame);
    } catch (error) {
      this.close(error);
    }
    this.silentSince = this.pings.length > 0 ? clock.monotonic() : undefined;
  }
}
