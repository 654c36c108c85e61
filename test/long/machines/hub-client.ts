// A user of the hub, with the client code of the CLI and the web app.

import { setTimeout as delay } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { createApi } from '../../../packages/client/src/api.ts';
import { AttachStream } from '../../../packages/client/src/attach-stream.ts';
import { LiveSocket } from '../../../packages/client/src/live-socket.ts';
import { retryingApi } from '../../../packages/client/src/retrying-api.ts';
import type { Server } from './servers.ts';

export class HubClient {
  readonly api;
  /** The sessions as a dashboard shows them. */
  readonly views = new Map();
  /** What no user should see, whatever the faults are. */
  readonly problems: string[] = [];

  private isStopping = false;
  private readonly loops: Promise<void>[] = [];
  private readonly hub: Server;
  private readonly seed: number;

  constructor(hub: Server, seed: number) {
    this.hub = hub;
    this.seed = seed;
    // The faults start the hub again themselves.
    this.api = retryingApi(createApi(hub.transport), { recover: async () => {} });
    const events = new LiveSocket(hub.transport, {
      path: '/events',
      hello: () => ({}),
      onFrame: ({ header }) => this.receive(header),
      onConnection: ({ error }) => error && this.report(`The events socket was refused: ${error.message}`),
    });
    hub.roam.cleanUps.push(() => {
      this.isStopping = true;
      events.close();
    });
  }

  report(problem: string) {
    this.problems.push(`${new Date().toISOString()} ${problem}`);
  }

  /** Resolves with the answer or with the error. An error whose code is not `allowed` is a problem. */
  async attempt(name: string, request: object, allowed: string[] = []) {
    try {
      return { answer: await this.api(name, request) };
    } catch (error) {
      if (!allowed.includes(error.code))
        this.report(`${name} ${JSON.stringify(request)} failed with ${error.code}: ${error.message}`);
      return { error };
    }
  }

  /** Repeats an action until `stop`, with seeded pauses. The action gets a count from 1, and a seeded number. */
  repeat(longestPauseMs: number, action: (count: number, luck: number) => unknown) {
    const choices = fc.sample(fc.noBias(fc.tuple(fc.nat(longestPauseMs), fc.nat(1000))), {
      seed: 100 * this.seed + this.loops.length,
      numRuns: 1000,
    });
    const loop = async () => {
      for (let count = 1; !this.isStopping; count++) {
        const [pauseMs, luck] = choices[count % choices.length];
        await action(count, luck);
        await delay(Math.min(pauseMs, count * 500));
      }
    };
    this.loops.push(loop());
  }

  /** Resolves once the last requests have been answered. */
  async stop() {
    this.isStopping = true;
    await Promise.all(this.loops);
  }

  /** `parts` grows with the text that the client gets. Each snapshot begins a new part. */
  attach(id: string) {
    const parts: string[] = [];
    const ignore = () => {};
    const draw = (bytes: Uint8Array, drawn: () => void) => {
      parts[parts.length - 1] += Buffer.from(bytes).toString();
      drawn();
    };
    const stream = new AttachStream(
      this.hub.transport,
      id,
      { kind: 'cli' },
      {
        ...{ onSession: ignore, onExit: ignore, onInputLost: ignore, onOutput: draw },
        onSnapshot: (_, bytes, drawn) => parts.push('') && draw(bytes, drawn),
        onConnection: ({ error }) => error && this.report(`The client of ${id} was refused: ${error.message}`),
      },
    );
    this.hub.roam.cleanUps.push(() => stream.close());
    return { stream, parts: () => parts.map(stripVTControlCharacters) };
  }

  /** The test removes no session, so none may ever leave the list. */
  private receive({ type, id, session, sessions }) {
    const isMissing = (known: string) => type === 'sessions' && !sessions.some((view) => view.id === known);
    for (const known of [...this.views.keys()].filter((each) => isMissing(each) || each === id)) {
      const { name, machine, move } = this.views.get(known);
      this.report(`${name} (${known}, on ${machine}, move ${JSON.stringify(move)}) left the list by a ${type} frame.`);
      this.views.delete(known);
    }
    for (const view of [session ?? sessions ?? []].flat()) this.views.set(view.id, view);
  }
}
