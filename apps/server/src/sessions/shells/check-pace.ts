// Decides when to look at a session's processes again. An idle session is never looked at.

/** How soon a shell is checked after input, after a change, or after output that ends a silence. */
const FAST_MS = 400;
/** Steady output slows the checks down to this. A program that is not a shell, but may become one, always has this pace. */
const SLOW_MS = 3000;
/** Checks take at most this fraction of the time, down to the slow pace. On macOS each runs `ps` and `lsof`. */
const MAX_BUSY_FRACTION = 0.05;
/** A quiet session is checked at doubling intervals, up to this long. That catches a command that is slow to start. */
const LAST_QUIET_MS = 4000;
/** A silent command, as in `sleep 60; make -s`, gives no sign that it has ended, so its intervals go on up to this long. */
const LAST_BUSY_MS = 3_600_000;

export interface Check {
  found: 'prompt' | 'command' | 'program';
  hasChanged: boolean;
  /** There was input or output since the check before. */
  wasActive: boolean;
  tookMs: number;
}

export class CheckPace {
  /** How long after input or output the next check is due. */
  activeMs = FAST_MS;
  private minMs = FAST_MS;
  private quietChecks = 0;

  noteInput(): void {
    this.activeMs = this.minMs;
  }

  /** Returns how long after this check the next is due, or undefined if only input or output calls for another. */
  after({ found, hasChanged, wasActive, tookMs }: Check): number | undefined {
    this.minMs = found === 'program' ? SLOW_MS : Math.min(Math.max(FAST_MS, tookMs / MAX_BUSY_FRACTION), SLOW_MS);
    this.quietChecks = wasActive || hasChanged ? 0 : this.quietChecks + 1;
    // One quiet check proves no silence: a holder reports output only after it has been asked to, at that check.
    if (hasChanged || this.quietChecks > 1) this.activeMs = this.minMs;
    else if (wasActive) this.activeMs = Math.min(Math.max(2 * this.activeMs, this.minMs), SLOW_MS);
    if (this.quietChecks === 0) return this.activeMs;

    const quietMs = FAST_MS * 2 ** this.quietChecks;
    return quietMs <= (found === 'command' ? LAST_BUSY_MS : LAST_QUIET_MS) ? quietMs : undefined;
  }
}
