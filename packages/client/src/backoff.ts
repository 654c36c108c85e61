// The timeouts, heartbeat interval and retry delays of a `LiveSocket`.

import { HEARTBEAT_MS } from '@roam/protocol/limits';

/**
 * How hard a socket works to stay connected. `eager` is for a phone with the app on screen, because a phone's network
 * comes and goes without notice. `offline` is for a browser that reports no network. `calm` is for everything else.
 */
export type Pace = 'calm' | 'eager' | 'offline';

const PACES = {
  calm: { heartbeatMs: HEARTBEAT_MS, answerMs: 4000, maxRetryMs: 2000 },
  eager: { heartbeatMs: 600, answerMs: 1000, maxRetryMs: 1000 },
  // Retry rarely: the browser reports when it is online again, and it delays a page's sockets after many have failed.
  offline: { heartbeatMs: HEARTBEAT_MS, answerMs: 1000, maxRetryMs: 15_000 },
};

/** The upper limit of every timeout. It is generous because opening a socket takes several round trips. */
export const MAX_TIMEOUT_MS = 10_000;

/** The delay before the first retry. The delay doubles with each further retry. */
const FIRST_RETRY_MS = 100;

/**
 * Chooses a socket's timeouts. A timeout grows each time it expires, so that a connection that is only slow is
 * eventually kept instead of being dropped again and again.
 */
export class Backoff {
  private retryMs = FIRST_RETRY_MS;
  private answerFactor = 1;
  /** How long the last successful connection took to open. It is undefined until a connection has opened. */
  private lastOpeningMs: number | undefined;
  private openingFactor = 1;
  private readonly pace: () => Pace;

  constructor(pace: () => Pace) {
    this.pace = pace;
  }

  get heartbeatMs(): number {
    return PACES[this.pace()].heartbeatMs;
  }

  answerMs(pace = this.pace()): number {
    return Math.min(PACES[pace].answerMs * this.answerFactor, MAX_TIMEOUT_MS);
  }

  get openingMs(): number {
    if (this.pace() !== 'eager' || this.lastOpeningMs === undefined) return MAX_TIMEOUT_MS;
    return Math.min(Math.max(3 * this.lastOpeningMs, PACES.eager.answerMs) * this.openingFactor, MAX_TIMEOUT_MS);
  }

  nextRetryMs(): number {
    const wait = Math.min(this.retryMs, PACES[this.pace()].maxRetryMs);
    this.retryMs = 2 * wait;
    return wait;
  }

  recordAnswer(afterMs: number): void {
    if (afterMs < PACES.eager.answerMs / 2) this.answerFactor = 1;
  }

  recordAnswerTimeout(): void {
    this.answerFactor *= 2;
  }

  recordOpen(afterMs: number): void {
    this.lastOpeningMs = afterMs;
  }

  /** Call this when opening timed out. The attempt has already waited long enough, so the next retry comes quickly. */
  recordOpenTimeout(): void {
    this.openingFactor *= 1.1;
    this.retryMs = FIRST_RETRY_MS;
  }

  /** Call this when the connection works, or when the device may have moved to another network. */
  reset(): void {
    this.retryMs = FIRST_RETRY_MS;
    this.openingFactor = 1;
  }
}
