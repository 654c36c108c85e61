import { SCROLLBACK_ROWS } from '@roam/protocol/limits';
import type { Session } from '@roam/protocol/schemas';
import { escapeControls } from '../output/print.ts';
import type { Server } from '../server/connect.ts';
import { readLines } from '../server/read-lines.ts';

/** For each session, the output offset up to which its history has reached the user's scrollback. */
export type PrintedOffsets = Record<string, number>;

/** Decides which lines of a session's history go into the user's scrollback, so that no line goes there twice. */
export class Scrollback {
  readonly printed: PrintedOffsets;

  private isStopped = false;
  private readonly server: Server;
  private readonly limit: number | 'all';

  constructor(server: Server, limit: number | 'all' = SCROLLBACK_ROWS, printed: PrintedOffsets = {}) {
    this.server = server;
    this.limit = limit;
    this.printed = printed;
  }

  /** How many rows of history to ask for in the first snapshot. If they cannot come that way, `lines` fetches them. */
  rowsInSnapshot(id: string): number | undefined {
    const { limit } = this;
    // The snapshots of a share link without history have no scrollback.
    const fits = limit !== 'all' && limit <= SCROLLBACK_ROWS && this.server.login?.guest?.history !== false;
    return limit === 0 || (fits && this.printed[id] === undefined) ? limit : undefined;
  }

  /**
   * Yields the lines to print before the snapshot at `until`. Once the scrollback has lines of several sessions, a
   * heading says whose the next ones are.
   */
  async *lines({ id, name }: Session, until: number, inSnapshot: string): AsyncGenerator<string> {
    const { server, limit, printed } = this;
    const hasOthers = Object.keys(printed).some((other) => other !== id);
    let heading = hasOthers && limit !== 0 ? `\x1b[2m[roam: ${escapeControls(name)}]\x1b[0m\n` : '';
    const since = printed[id];
    if (this.rowsInSnapshot(id) !== undefined) {
      yield heading + inSnapshot;
      return;
    }
    if (since === until) return;

    const query = { until: since };
    const earlier =
      since === undefined ? undefined : await server.api('GET /sessions/:id/extent', { params: { id }, query });
    const lines = limit === 'all' ? undefined : limit;
    for await (const text of readLines(server, id, {
      from: earlier?.screen,
      lines,
      until,
      screen: false,
      ansi: true,
    })) {
      yield heading + text;
      heading = '';
      if (this.isStopped) return;
    }
  }

  /** Cuts a long history short, when the user detaches. */
  stop(): void {
    this.isStopped = true;
  }
}
