// How long a socket waits for each thing before it gives up on its link.

import { HEARTBEAT_MS } from '@roam/protocol/limits';

/** `eager` is for a phone that is being looked at, whose network comes and goes with no notice. */
export type Pace = 'calm' | 'eager' | 'offline';

const PACES = {
  calm: { heartbeatMs: HEARTBEAT_MS, answerMs: 4000, lastRetryMs: 2000 },
  eager: { heartbeatMs: 600, answerMs: 1000, lastRetryMs: 1000 },
  // A browser says when it is back, and holds up a page's sockets once many have failed.
  offline: { heartbeatMs: HEARTBEAT_MS, answerMs: 1000, lastRetryMs: 15_000 },
};

/** The longest wait for anything. Opening a socket takes several round trips. */
export const LONGEST_MS = 10_000;

/** The wait between tries doubles from this. */
const FIRST_RETRY_MS = 100;

/** A hasty wait grows each time that it runs out, so that a link which is merely slow is kept in the end. */
export class Backoff {
  private retryMs = FIRST_RETRY_MS;
  private answerFactor = 1;
  /** Nothing until one has opened. */
  private usualOpeningMs: number | undefined;
  private openingFactor = 1;
  private readonly pace: () => Pace;

  constructor(pace: () => Pace) {
    this.pace = pace;
  }

  get heartbeatMs(): number {
    return PACES[this.pace()].heartbeatMs;
  }

  answerMs(pace = this.pace()): number {
    return Math.min(PACES[pace].answerMs * this.answerFactor, LONGEST_MS);
  }

  get openingMs(): number {
    if (this.pace() !== 'eager' || this.usualOpeningMs === undefined) return LONGEST_MS;
    return Math.min(Math.max(3 * this.usualOpeningMs, PACES.eager.answerMs) * this.openingFactor, LONGEST_MS);
  }

  nextRetryMs(): number {
    const wait = Math.min(this.retryMs, PACES[this.pace()].lastRetryMs);
    this.retryMs = 2 * wait;
    return wait;
  }

  answered(afterMs: number): void {
    if (afterMs < PACES.eager.answerMs / 2) this.answerFactor = 1;
  }

  unanswered(): void {
    this.answerFactor *= 2;
  }

  opened(afterMs: number): void {
    this.usualOpeningMs = afterMs;
  }

  /** The try has used up its pause by hanging. */
  unopened(): void {
    this.openingFactor *= 1.1;
    this.retryMs = FIRST_RETRY_MS;
  }

  /** The link works, or the network may be another one now. */
  renew(): void {
    this.retryMs = FIRST_RETRY_MS;
    this.openingFactor = 1;
  }
}
