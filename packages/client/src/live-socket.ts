import type { ClientFrame } from '@roam/protocol/client-frames';
import { RoamError } from '@roam/protocol/errors';
import { decodeFrame, encodeFrame, type Frame } from '@roam/protocol/frames';
import { API_PREFIX, PROTOCOL_VERSION, type SocketNotice } from '@roam/protocol/sockets';
import { Backoff, MAX_TIMEOUT_MS } from './backoff.ts';
import type { RawSocket, Transport } from './transport.ts';

export type Connection = { state: 'connecting' | 'live' | 'reconnecting' } | { state: 'refused'; error: RoamError };

/**
 * A waking device fires several events at once. A connection attempt younger than this was started by the first of
 * them, and is left alone.
 */
const RECENT_ATTEMPT_MS = 500;

/** Errors that may go away by themselves. After any other error, retrying is pointless. */
const TRANSIENT_ERRORS = new Set(['unreachable', 'internal']);

export interface LiveSocketOptions<Header> {
  path: string;
  /** Returns the extra fields of the hello frame. It is called for each new connection. */
  hello(): object;
  onFrame(frame: Frame<Header>): void;
  onConnection(connection: Connection): void;
}

/** A WebSocket to the API that reconnects by itself, until it is closed or the server refuses it. */
export class LiveSocket<Header extends { type: string }> {
  isLive = false;

  private socket: RawSocket | undefined;
  private isClosed = false;
  private triedAt = 0;
  /** The times at which the unanswered pings were sent. */
  private pingTimes: number[] = [];
  private readonly backoff = new Backoff(() => this.transport.pace?.() ?? 'calm');
  /** The timer for the next retry or heartbeat. */
  private timer: ReturnType<typeof setTimeout> | undefined;
  private deadline: ReturnType<typeof setTimeout> | undefined;
  private readonly transport: Transport;
  private readonly options: LiveSocketOptions<Header>;

  constructor(transport: Transport, options: LiveSocketOptions<Header>) {
    this.transport = transport;
    this.options = options;
    this.open();
  }

  send(header: ClientFrame, payload?: Uint8Array): void {
    if (this.isLive) this.socket?.send(encodeFrame(header, payload));
  }

  /**
   * Pings the server now, and reconnects if no answer comes in time. Use it when input goes unacknowledged, for
   * example.
   */
  check(withinMs = this.backoff.answerMs()): void {
    if (this.isClosed) return;
    if (!this.socket) {
      this.open();
    } else if (this.isLive) {
      this.send({ type: 'ping' });
      this.pingTimes.push(Date.now());
      if (!this.deadline) this.setDeadline(withinMs, () => this.backoff.recordAnswerTimeout());
    }
  }

  /** Like `check()`, but for use after sleep or a change of network, when an earlier connection is probably dead. */
  wake(): void {
    if (this.isClosed) return;
    this.backoff.reset();
    if (this.isLive) {
      this.clearDeadline();
      this.scheduleHeartbeat();
      this.check(this.backoff.answerMs('eager'));
    } else if (!this.socket || Date.now() - this.triedAt > RECENT_ATTEMPT_MS) {
      this.open();
    }
  }

  reconnect(): void {
    if (this.isClosed) return;
    this.drop();
    this.timer = setTimeout(() => this.open(), this.backoff.nextRetryMs());
    this.options.onConnection({ state: 'reconnecting' });
  }

  close(): void {
    this.isClosed = true;
    this.drop();
  }

  private open(): void {
    this.drop();
    this.triedAt = Date.now();
    this.setDeadline(this.backoff.openingMs, () => this.backoff.recordOpenTimeout());
    const socket: RawSocket = this.transport.openSocket(API_PREFIX + this.options.path, {
      onOpen: () => {
        this.backoff.recordOpen(Date.now() - this.triedAt);
        this.setDeadline(MAX_TIMEOUT_MS);
        const hello = {
          ...this.options.hello(),
          type: 'hello',
          version: PROTOCOL_VERSION,
          token: this.transport.token(),
        };
        socket.send(encodeFrame(hello));
      },
      onMessage: (frame) => socket === this.socket && this.receive(decodeFrame(frame)),
      onClose: (refusal) => socket === this.socket && this.handleClose(refusal),
    });
    this.socket = socket;
  }

  private receive(frame: Frame<Header | SocketNotice>): void {
    this.clearDeadline();
    const notice = frame.header as SocketNotice;
    if (notice.type === 'error') {
      this.handleClose(RoamError.from(notice));
      return;
    }
    if (!this.isLive) {
      this.isLive = true;
      this.backoff.reset();
      this.scheduleHeartbeat();
      this.options.onConnection({ state: 'live' });
    }
    if (notice.type === 'pong') this.backoff.recordAnswer(Date.now() - (this.pingTimes.shift() ?? 0));
    else this.options.onFrame(frame as Frame<Header>);
  }

  private setDeadline(delayMs: number, onTimeout?: () => void): void {
    this.clearDeadline();
    this.deadline = setTimeout(() => {
      onTimeout?.();
      this.reconnect();
    }, delayMs);
  }

  private clearDeadline(): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
  }

  private scheduleHeartbeat(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.scheduleHeartbeat();
      this.check();
    }, this.backoff.heartbeatMs);
  }

  private handleClose(error: RoamError | undefined): void {
    if (!error || TRANSIENT_ERRORS.has(error.code)) {
      this.reconnect();
      return;
    }
    this.close();
    this.options.onConnection({ state: 'refused', error });
  }

  private drop(): void {
    const { socket } = this;
    clearTimeout(this.timer);
    this.clearDeadline();
    this.pingTimes = [];
    this.socket = undefined;
    this.isLive = false;
    socket?.drop();
  }
}
