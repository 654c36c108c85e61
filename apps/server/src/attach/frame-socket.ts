import type { Socket } from 'node:net';
import type { WebSocket } from '@fastify/websocket';
import { encodePooled } from '@roam/home/length-prefix';
import { helloSchema } from '@roam/protocol/client-frames';
import { RoamError } from '@roam/protocol/errors';
import { badFrame, decodeFrame, type Frame } from '@roam/protocol/frames';
import {
  HEARTBEAT_MS,
  MAX_CLIENT_FRAME_BYTES,
  MAX_INPUT_BYTES,
  MAX_UNAUTHENTICATED_BYTES,
  MIB,
} from '@roam/protocol/limits';
import { describeIssues, type Session } from '@roam/protocol/schemas';
import { type AttachFrame, type EventFrame, PROTOCOL_VERSION, type SocketNotice } from '@roam/protocol/sockets';
import type { z } from 'zod';
import type { Principal } from '../access/principal.ts';
import { toClientError } from '../platform/client-error.ts';
import type { Clock, Timer } from '../platform/clock.ts';
import type { Logger } from '../platform/log.ts';
import { viewFor } from '../view/guest-view.ts';
import { whenSilent } from './silence.ts';

type Incoming = Frame<{ type: string }>;
type Receiver = (frame: Incoming) => void;

interface SocketHandler {
  /** Throws if the token is not valid for this socket. */
  authenticate(token: string | undefined): Promise<Principal>;
  /** Returns the function that receives the frames after the hello. */
  open(principal: Principal, hello: unknown): Promise<Receiver>;
}

const HELLO_TIMEOUT_MS = 10_000;

/** A client that is silent for this many heartbeats is disconnected. */
const MAX_MISSED_HEARTBEATS = 3;

/**
 * A client that leaves this much data unread is disconnected. Terminal output is limited far earlier, by `SendWindow`.
 */
const MAX_UNSENT_BYTES = 64 * MIB;

const POLICY_VIOLATION = 1008;

export function parseHeader<Schema extends z.ZodType>(schema: Schema, header: unknown): z.output<Schema> {
  const { success, data, error } = schema.safeParse(header);
  if (!success) throw badFrame(describeIssues(error.issues));
  return data;
}

/**
 * Wraps a WebSocket with what the attach socket and the events socket share: frames, the opening hello, heartbeats and
 * errors.
 */
export class FrameSocket {
  /** Set once the client's token has been checked. */
  private principal: Principal | undefined;

  private readonly socket: WebSocket;
  private readonly log: Logger;
  private readonly clock: Clock;
  private receiver: Receiver;
  private hasHello = false;
  private onPing = () => this.send({ type: 'pong' });
  private readonly closeListeners: (() => void)[] = [];

  constructor(
    socket: WebSocket,
    connection: Socket,
    { clock, log }: { clock: Clock; log: Logger },
    handler: SocketHandler,
  ) {
    this.socket = socket;
    this.log = log;
    this.clock = clock;

    const helloTimer = clock.after(HELLO_TIMEOUT_MS, () => this.fail(badFrame('no hello came')));
    this.onClose(() => helloTimer.cancel());
    // Limit what an unauthenticated client can send. `ws` handles each chunk before this listener does, so a hello in
    // the chunk has already been seen.
    let bytesBeforeHello = 0;
    const limitBytesBeforeHello = ({ length }: Buffer) => {
      bytesBeforeHello += length;
      if (bytesBeforeHello <= MAX_UNAUTHENTICATED_BYTES || this.hasHello) return;
      this.fail(badFrame('the hello is too long'));
      socket.terminate();
    };
    connection.on('data', limitBytesBeforeHello);
    this.receiver = ({ header }) => {
      helloTimer.cancel();
      this.hasHello = true;
      connection.off('data', limitBytesBeforeHello);
      this.handleHello(header, handler).catch((error) => this.fail(error));
    };

    let missed = 0;
    const onHeartbeat = () => {
      heartbeat = clock.after(HEARTBEAT_MS, onHeartbeat);
      if (++missed > MAX_MISSED_HEARTBEATS) socket.terminate();
      else socket.ping();
    };
    let heartbeat = clock.after(HEARTBEAT_MS, onHeartbeat);
    this.onClose(() => heartbeat.cancel());
    socket.on('pong', () => {
      missed = 0;
    });
    socket.on('message', (data) => {
      missed = 0;
      this.failOnError(() => this.receive(data as Buffer));
    });
    socket.on('close', () => this.notifyClosed());
  }

  get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  send(header: AttachFrame | EventFrame | SocketNotice, payload?: Uint8Array): void {
    if (this.socket.bufferedAmount > MAX_UNSENT_BYTES) this.socket.terminate();
    let shown = header;
    if ('session' in header) shown = { ...header, session: this.viewForClient(header.session) };
    if ('sessions' in header) shown = { ...header, sessions: header.sessions.map((view) => this.viewForClient(view)) };
    if (this.isOpen) this.socket.send(encodePooled(shown, payload), { binary: payload !== undefined });
  }

  /** Sends the error to the client, and closes the socket. */
  fail(error: unknown): void {
    const failure = toClientError(error, this.log);
    this.send({ type: 'error', ...failure.toJSON() });
    this.socket.close(POLICY_VIOLATION, failure.code);
    this.notifyClosed();
  }

  /** Notices a lost connection much sooner than the heartbeat does, and leaves the socket open. */
  whenSilent(silenceMs: number, onSilent: () => void): Timer {
    return whenSilent(this.socket, this.clock, silenceMs, onSilent);
  }

  ping(): void {
    if (this.isOpen) this.socket.ping();
  }

  /** For a hub. `onPing` gets the client's `ping` frames in place of an answer, and `onPong` gets its WebSocket pongs. */
  relayPings({ onPing, onPong }: { onPing(): void; onPong(): void }): void {
    this.onPing = onPing;
    this.socket.on('pong', onPong);
  }

  onClose(listener: () => void): void {
    this.closeListeners.push(listener);
  }

  /** Every session that is sent passes through here, so that no caller can send a guest the owner's view. */
  private viewForClient(view: Session): Session {
    if (!this.principal) throw new Error('A session cannot be sent before the client is known.');
    return viewFor(this.principal, view);
  }

  private notifyClosed(): void {
    for (const listener of this.closeListeners.splice(0)) listener();
  }

  private failOnError(action: () => void): void {
    try {
      if (this.isOpen) action();
    } catch (error) {
      this.fail(error);
    }
  }

  private receive(data: Buffer): void {
    if (data.length > MAX_CLIENT_FRAME_BYTES) {
      const limit = `${MAX_INPUT_BYTES / MIB} MiB`;
      throw new RoamError(
        'too-large',
        `A frame had ${data.length} bytes, and the limit is ${limit}.`,
        'Send it in smaller parts.',
      );
    }
    this.receiver(decodeFrame(data));
  }

  private async handleHello(header: unknown, handler: SocketHandler): Promise<void> {
    const { version, token } = parseHeader(helloSchema, header);
    if (version > PROTOCOL_VERSION) {
      throw new RoamError(
        'unsupported-version',
        `The client speaks protocol ${version}, and the server only up to ${PROTOCOL_VERSION}.`,
        "Upgrade roam and run `roam restart` on the server's machine. Sessions keep running.",
      );
    }

    // Frames that follow the hello wait while the credential is checked.
    const early: Incoming[] = [];
    this.receiver = (frame) => early.push(frame);
    this.socket.pause();
    let receiver: Receiver;
    try {
      this.principal = await handler.authenticate(token);
      if (!this.isOpen) return;
      receiver = await handler.open(this.principal, header);
    } finally {
      this.socket.resume();
    }
    this.receiver = (frame) => (frame.header.type === 'ping' ? this.onPing() : receiver(frame));
    for (const frame of early) this.failOnError(() => this.receiver(frame));
  }
}
