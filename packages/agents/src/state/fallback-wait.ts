import type { DetectedState } from './detected-state.ts';

/** Times the fallbacks of one session's states. */
export class FallbackWait {
  private waiting: { key: string; watched: string | undefined; since: number } | undefined;
  private appliedKey: string | undefined;

  /** Returns the state that applies at the time `now`. `remainingMs` is set if its fallback is yet to take its place. */
  resolve(detected: DetectedState, now: number): { detected: DetectedState; remainingMs?: number } {
    const { fallback } = detected;
    if (!fallback) {
      this.waiting = undefined;
      this.appliedKey = undefined;
      return { detected };
    }
    const { key, watched, afterMs, since = now } = fallback;
    if (this.waiting?.key !== key || this.waiting.watched !== watched) this.waiting = { key, watched, since };
    // The wait must not grow if the system's clock is set back.
    this.waiting.since = Math.min(this.waiting.since, now);
    const remainingMs = this.waiting.since + afterMs - now;
    if (remainingMs > 0 && this.appliedKey !== key) return { detected, remainingMs };
    this.appliedKey = key;
    return { detected: { ...fallback.state, isTentative: false } };
  }
}
