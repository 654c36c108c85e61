// Decides when a service's server has hung. It counts checks instead of elapsed time, so that a laptop's sleep counts
// as at most one missed check.

import type { ProcessState } from '@roam/home/platform/interface';

export const CHECK_INTERVAL_MS = 5000;

/** The limit (30 s) for a server that is doing nothing, because it is suspended or blocked. */
const MAX_IDLE_CHECKS = 6;

/**
 * The limit (90 s) for a server that is using the CPU or the disk. It is longer because slow work looks just like an
 * endless loop.
 */
const MAX_CHECKS = 18;

export type Check = { hasAnswered: true } | { hasAnswered: false; state: ProcessState; isStarting: boolean };

export class HangDetector {
  private missed = 0;
  private missedIdle = 0;

  /** Call this with the result of each check, in order. */
  isHungAfter(check: Check): boolean {
    // A starting server is not hung: its migrations can take any time, and starting again would be no faster.
    if (check.hasAnswered || (check.isStarting && check.state !== 'stopped')) {
      this.missed = 0;
      this.missedIdle = 0;
      return false;
    }
    this.missed++;
    this.missedIdle = check.state === 'busy' ? 0 : this.missedIdle + 1;
    return this.missed >= MAX_CHECKS || this.missedIdle >= MAX_IDLE_CHECKS;
  }
}
