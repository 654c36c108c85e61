import type { ClientFrame } from '@roam/protocol/client-frames';
import { RoamError } from '@roam/protocol/errors';
import { decodeFrame, encodeFrame, type Frame } from '@roam/protocol/frames';
import { HEARTBEAT_MS } from '@roam/protocol/limits';
import { API_PREFIX, PROTOCOL_VERSION, type SocketNotice } from '@roam/protocol/sockets';
import type { RawSocket, Transport } from './transport.ts';

export type Connection = { state: 'connecting' | 'live' | 'reconnecting' } | { state: 'refused'; error: RoamError };

/** The wait between tries doubles from the first of these to the second. */
const FIRST_RETRY_MS = 100;
const LAST_RETRY_MS = 2000;

/** A link that stays silent this long after a question is taken for dead. Opening one takes several round trips. */
const ANSWER_MS = 4000;
const OPENING_MS = 10_000;

/** Errors that may pass by themselves. After any other, trying again would be of no use. */
const PASSING = new Set(['unreachable', 'internal']);

export interface LiveSocketOptions<Header> {
  path: string;
  /** The rest of the hello, asked for at each connection. */
  hello(): object;
  onFrame(frame: Frame<Header>): void;
  onConnection(connection: Connection): void;
}

/** One of the API's WebSockets, reopened until it is closed or refused. */
export class LiveSocket<Header extends { type: string }> {
  isLive = false;

  private socket: RawSocket | undefined;
  private isClosed = false;
  private retryMs = FIRST_RETRY_MS;
  /** Runs the next retry or heartbeat. */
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

  /** Makes sure of the link now: after sleep, a change of network, or input that goes unanswered. */
  check(): void {
    if (this.isClosed) return;
    if (!this.socket) {
      this.open();
    } else if (this.isLive) {
      this.send({ type: 'ping' });
      this.deadline ??= setTimeout(() => this.reconnect(), ANSWER_MS);
    }
  }

  reconnect(): void {
    if (this.isClosed) return;
    this.drop();
    this.timer = setTimeout(() => this.open(), this.retryMs);
    this.retryMs = Math.min(this.retryMs * 2, LAST_RETRY_MS);
    this.options.onConnection({ state: 'reconnecting' });
  }

  close(): void {
    this.isClosed = true;
    this.drop();
  }

  private open(): void {
    this.drop();
    this.deadline = setTimeout(() => this.reconnect(), OPENING_MS);
    const socket: RawSocket = this.transport.openSocket(API_PREFIX + this.options.path, {
      onOpen: () => {
        const hello = {
          ...this.options.hello(),
          type: 'hello',
          version: PROTOCOL_VERSION,
          token: this.transport.token(),
        };
        socket.send(encodeFrame(hello));
      },
      onMessage: (frame) => socket === this.socket && this.receive(decodeFrame(frame)),
      onClose: (refusal) => socket === this.socket && this.lost(refusal),
    });
    this.socket = socket;
  }

  private receive(frame: Frame<Header | SocketNotice>): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
    const notice = frame.header as SocketNotice;
    if (notice.type === 'error') {
      this.lost(RoamError.from(notice));
      return;
    }
    if (!this.isLive) {
      this.isLive = true;
      this.retryMs = FIRST_RETRY_MS;
      this.beat();
      this.options.onConnection({ state: 'live' });
    }
    if (notice.type !== 'pong') this.options.onFrame(frame as Frame<Header>);
  }

  private beat(): void {
    this.timer = setTimeout(() => {
      this.beat();
      this.check();
    }, HEARTBEAT_MS);
  }

  private lost(error: RoamError | undefined): void {
    if (!error || PASSING.has(error.code)) {
      this.reconnect();
      return;
    }
    this.close();
    this.options.onConnection({ state: 'refused', error });
  }

  private drop(): void {
    const { socket } = this;
    clearTimeout(this.timer);
    clearTimeout(this.deadline);
    this.deadline = undefined;
    this.socket = undefined;
    this.isLive = false;
    socket?.drop();
  }
}
