// Decides when a service's server has hung. It counts checks and not time, so a laptop's sleep costs one check at most.

import type { ProcessState } from '@roam/home/platform/interface';

export const CHECK_INTERVAL_MS = 5000;

/** 30 s, for a server that is doing nothing: it is suspended, or blocked. */
const MAX_IDLE_CHECKS = 6;

/** 90 s, for one that is using a CPU or a disk, since long work looks just like an endless loop. */
const MAX_CHECKS = 18;

export type Check = { hasAnswered: true } | { hasAnswered: false; state: ProcessState; isStarting: boolean };

export class HangDetector {
  private missed = 0;
  private missedIdle = 0;

  /** Takes the result of each check in turn. */
  isHungAfter(check: Check): boolean {
    // A start takes as long as its migrations do, and a second try would be no faster.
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
