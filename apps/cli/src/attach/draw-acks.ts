import { ACK_BYTES } from '@roam/protocol/limits';

/** If the terminal does not reply in this time, the query is assumed to be lost. */
const REPLY_TIMEOUT_MS = 5000;

/**
 * Finds out how much output a terminal at the other end of SSH has really drawn, by sending a query after every
 * ACK_BYTES of output and waiting for the reply. SSH buffers megabytes, so without this the effect of Ctrl+C could take
 * minutes to show on a slow link.
 */
export class DrawAcks {
  isEnabled = false;

  private bytesSinceQuery = 0;
  /** For each unanswered query, oldest first, the callbacks that wait for its reply. */
  private readonly pendingQueries: (() => void)[][] = [];
  private readonly timer = setTimeout(() => this.giveUp(), REPLY_TIMEOUT_MS);
  private readonly sendQuery: () => void;

  constructor(sendQuery: () => void) {
    this.sendQuery = sendQuery;
  }

  recordWrite(bytes: number): void {
    this.bytesSinceQuery += bytes;
    if (!this.isEnabled || this.bytesSinceQuery < ACK_BYTES) return;
    this.bytesSinceQuery = 0;
    if (this.pendingQueries.push([]) === 1) this.timer.refresh();
    this.sendQuery();
  }

  /** Calls back once the terminal has drawn everything written so far, except for the last few kilobytes. */
  whenShown(callback: () => void): void {
    const last = this.pendingQueries.at(-1);
    if (last) last.push(callback);
    else callback();
  }

  recordReply(): void {
    this.timer.refresh();
    for (const callback of this.pendingQueries.shift() ?? []) callback();
  }

  /**
   * Stops sending queries, and resolves when no reply is outstanding. A late reply would be typed into the user's
   * shell.
   */
  drain(): Promise<void> {
    this.isEnabled = false;
    return new Promise((resolve) => this.whenShown(resolve));
  }

  private giveUp(): void {
    while (this.pendingQueries.length > 0) this.recordReply();
  }
}
