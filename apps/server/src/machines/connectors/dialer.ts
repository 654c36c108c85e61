// A joined machine's side of its connection to the hub. See dial-in-connector.ts.

import { EventEmitter } from 'node:events';
import type { Agent } from 'node:http';
import type { Duplex } from 'node:stream';
import { HEARTBEAT_MS, MIB } from '@roam/protocol/limits';
import { API_PREFIX } from '@roam/protocol/sockets';
import { WebSocket } from 'ws';
import type { Clock, Timer } from '../../platform/clock.ts';
import { describeNetworkError } from '../../platform/outbound/fetch.ts';
import { ALREADY_CONNECTED, DIAL_PATHS, OPEN_STREAM } from './dial-in-connector.ts';
import { retryPauseMs } from './retry-pause.ts';
import { socketStream } from './socket-stream.ts';
import { agentFor } from './url-connector.ts';

const HANDSHAKE_TIMEOUT_MS = 8000;
const PING_MS = 5000;
const MAX_MISSED_PINGS = 3;
/** A hub that has refused the machine is asked again only this often. It may have been restored from a backup meanwhile. */
const REFUSED_PAUSE_MS = 60_000;

interface DialerOptions {
  url: string;
  token: string;
  clock: Clock;
  /** Serves the API on a stream. */
  accept(stream: Duplex): void;
}

export class Dialer extends EventEmitter<{ changed: [] }> {
  isConnected = false;
  problem: string | undefined;

  private readonly sockets = new Set<WebSocket>();
  private failures = 0;
  private isClosed = false;
  private retry: Timer | undefined;
  private readonly agent: Agent;
  private readonly options: DialerOptions;

  constructor(options: DialerOptions) {
    super();
    this.options = options;
    this.agent = agentFor(options.url);
    this.dial();
  }

  close(): void {
    this.isClosed = true;
    this.retry?.cancel();
    this.hangUp();
  }

  private hangUp(): void {
    for (const socket of this.sockets) socket.terminate();
  }

  private open(path: string): WebSocket {
    const { url, token } = this.options;
    const socket = new WebSocket(url + API_PREFIX + path, {
      agent: this.agent,
      headers: { authorization: `Bearer ${token}` },
      handshakeTimeout: HANDSHAKE_TIMEOUT_MS,
      perMessageDeflate: false,
      maxPayload: MIB,
    });
    this.sockets.add(socket);
    return socket.on('error', () => {}).on('close', () => this.sockets.delete(socket));
  }

  private dial(): void {
    const control = this.open(DIAL_PATHS.control);
    let problem = 'The connection was lost.';
    let isRefused = false;
    let missed = 0;
    this.repeatWhileOpen(control, PING_MS, () => (++missed > MAX_MISSED_PINGS ? control.terminate() : control.ping()));
    control.on('pong', () => (missed = 0));
    control.on('message', (data) => {
      if (`${data}` === OPEN_STREAM) this.openStream();
      if (!this.isConnected) this.setState(undefined);
    });
    control.on('error', (error) => {
      isRefused = / 401$/.test(error.message);
      problem = isRefused
        ? 'The hub has removed this machine. Join it again with a new link, or run `roam leave`.'
        : `The hub could not be reached (${describeNetworkError(error)}).`;
    });
    control.on('close', (code) => {
      if (this.isClosed) return;
      if (code === ALREADY_CONNECTED)
        problem = "Another server is connected to the hub with a copy of this one's home.";
      this.hangUp();
      this.setState(problem);
      const pauseMs = isRefused ? REFUSED_PAUSE_MS : retryPauseMs(this.failures++);
      this.retry = this.options.clock.after(pauseMs, () => this.dial());
    });
  }

  private openStream(): void {
    const socket = this.open(DIAL_PATHS.stream);
    // Proxies and routers forget a silent connection.
    this.repeatWhileOpen(socket, HEARTBEAT_MS, () => socket.ping());
    // The HTTP server would time out a spare that sends no request, so it gets the stream only with the first bytes.
    socket.once('message', (first) => {
      const stream = socketStream(socket);
      stream.push(first);
      this.options.accept(stream);
    });
  }

  private repeatWhileOpen(socket: WebSocket, intervalMs: number, action: () => void): void {
    let timer: Timer | undefined;
    const schedule = () => {
      timer = this.options.clock.after(intervalMs, () => {
        schedule();
        action();
      });
    };
    socket.on('open', schedule).on('close', () => timer?.cancel());
  }

  private setState(problem: string | undefined): void {
    this.isConnected = problem === undefined;
    this.problem = problem;
    if (this.isConnected) this.failures = 0;
    this.emit('changed');
  }
}
