// The hub's side of a machine that has joined. The machine keeps a control WebSocket open, on which the hub asks for
// streams. Each stream is a WebSocket of its own, so that a flood in one cannot delay another. dialer.ts is the other side.

import { once } from 'node:events';
import type { Duplex } from 'node:stream';
import { RoamError } from '@roam/protocol/errors';
import type { WebSocket } from 'ws';
import type { Clock } from '../../platform/clock.ts';
import { agentOver, type Connector, LOCAL_URL } from './connector.ts';
import { socketStream } from './socket-stream.ts';

export const DIAL_PATHS = { control: '/joins/control', stream: '/joins/stream' };

/** The only message on the control socket. It asks for one more stream. */
export const OPEN_STREAM = 'open';

/** The control socket closes with this code if another server is connected with the same token. */
export const ALREADY_CONNECTED = 4009;

const PONG_TIMEOUT_MS = 2000;
/** A stream that has been asked for and has not come is asked for again after this long. */
const ASK_AGAIN_MS = 3000;

export class DialInConnector implements Connector {
  readonly url = LOCAL_URL;
  readonly agent = agentOver(() => this.takeStream());

  private control: WebSocket | undefined;
  /** One stream is kept ready, which saves opening a connection while a person waits. */
  private spare: WebSocket | undefined;
  private readonly waiting: { resolve(stream: Duplex): void; reject(error: Error): void }[] = [];
  private readonly clock: Clock;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  async prepare(): Promise<void> {
    if (this.control) return;
    throw new RoamError(
      'machine-unreachable',
      'It has not dialled in.',
      'Check that it is on, and that roam runs there.',
    );
  }

  /** Returns false if the socket was refused. A copy of a machine's home has its token too, and the first to dial stays. */
  async acceptControl(socket: WebSocket): Promise<boolean> {
    const earlier = this.control;
    if (earlier && (await this.answersPing(earlier))) socket.close(ALREADY_CONNECTED);
    if (socket.readyState !== socket.OPEN) return false;
    this.disconnect();
    this.control = socket;
    socket.on('close', () => this.control === socket && this.disconnect());
    socket.send(OPEN_STREAM);
    return true;
  }

  acceptStream(socket: WebSocket): void {
    const waiter = this.waiting.shift();
    if (waiter) waiter.resolve(socketStream(socket));
    else if (this.spare?.readyState === socket.OPEN || !this.control) socket.terminate();
    else this.spare = socket;
  }

  disconnect(): void {
    const { control, spare } = this;
    this.control = undefined;
    this.spare = undefined;
    control?.terminate();
    spare?.terminate();
    for (const { reject } of this.waiting.splice(0)) reject(new Error('it hung up'));
    this.agent.destroy();
  }

  private async answersPing(socket: WebSocket): Promise<boolean> {
    let hasAnswered = false;
    const pong = once(socket, 'pong').then(
      () => (hasAnswered = true),
      () => {},
    );
    socket.ping();
    await this.clock.waitAtMost(
      PONG_TIMEOUT_MS,
      Promise.race([pong, new Promise((done) => socket.once('close', done))]),
    );
    return hasAnswered;
  }

  private takeStream(): Duplex | Promise<Duplex> {
    const { control, spare } = this;
    if (!control) throw new Error('it has not dialled in');
    this.spare = undefined;
    control.send(OPEN_STREAM);
    if (spare && spare.readyState === spare.OPEN) return socketStream(spare);
    // The spare has been lost, so one stream is needed now, and one to replace it.
    if (spare) control.send(OPEN_STREAM);
    return new Promise((resolve, reject) => {
      const waiter = { resolve, reject };
      const askAgain = () => {
        if (!this.waiting.includes(waiter)) return;
        control.send(OPEN_STREAM);
        this.clock.after(ASK_AGAIN_MS, askAgain);
      };
      this.waiting.push(waiter);
      this.clock.after(ASK_AGAIN_MS, askAgain);
    });
  }
}
