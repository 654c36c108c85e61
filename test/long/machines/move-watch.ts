// Follows the steps of all moves. It asks each server directly, since the hub's view is stale during a partition.

import { EventEmitter, once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { LiveSocket } from '../../../packages/client/src/live-socket.ts';
import type { Server, Servers } from './servers.ts';

export const STEPS = ['waiting', 'copying', 'starting'];

const WAIT_LIMIT_MS = 10_000;

interface Move {
  from: Server;
  to: Server;
  step: string;
  since: number;
}

export class MoveWatch {
  private readonly moves = new Map<string, Move>();
  /** For each step, how long it has taken each time. */
  private readonly durations = new Map(STEPS.map((step) => [step, []]));
  private readonly events = new EventEmitter().setMaxListeners(0);
  private readonly servers: Servers;

  constructor(servers: Servers) {
    this.servers = servers;
    for (const server of servers.all) {
      const socket = new LiveSocket(server.transport, {
        path: '/events',
        hello: () => ({}),
        onFrame: ({ header }) => this.receive(server, header),
        onConnection() {},
      });
      servers.hub.roam.cleanUps.push(() => socket.close());
    }
  }

  /** The steps of the moves that need this server now. All moves need the hub. */
  stepsOn(server: Server) {
    const moves = [...this.moves.values()].filter(({ from, to }) => [from, to, this.servers.hub].includes(server));
    return STEPS.filter((step) => moves.some((move) => move.step === step));
  }

  /**
   * Waits until a move begins this step, and then for a `share` of the time that the step takes without faults.
   * Returns undefined if no move has come, or if it has left the step again.
   */
  async reaches(step: string, share: number): Promise<Move | undefined> {
    const [move] = await once(this.events, step, { signal: AbortSignal.timeout(WAIT_LIMIT_MS) }).catch(() => []);
    const durations = this.durations.get(step).toSorted((a, b) => a - b);
    await delay(share * (durations[Math.floor(durations.length / 4)] ?? 0));
    return [...this.moves.values()].find((current) => current === move);
  }

  private receive(server: Server, { type, id, session, sessions }) {
    if (type === 'session-removed') this.update(server, id, null);
    if (type === 'sessions')
      for (const key of this.moves.keys()) if (key.startsWith(`${server.name} `)) this.moves.delete(key);
    for (const view of [session ?? sessions ?? []].flat())
      this.update(server, view.id, view.machine === 'local' ? view.move : null);
  }

  /** A move is followed on its source, which has the session from the first step to the last. */
  private update(from: Server, id: string, move: { to: string; step: string } | null) {
    const key = `${from.name} ${id}`;
    const before = this.moves.get(key);
    const to = this.servers.named(move?.to);
    const isArriving = move && (!to || to === from);
    if (isArriving || before?.step === move?.step) return;
    if (before) this.durations.get(before.step).push(performance.now() - before.since);
    if (!move) return void this.moves.delete(key);
    this.moves.set(key, { from, to, step: move.step, since: performance.now() });
    this.events.emit(move.step, this.moves.get(key));
  }
}
