/**
 * The times from a key to its acknowledgement above which a link counts as slow, and below which it counts as fast again.
 * They include the 25 ms for which the server holds an acknowledgement back.
 */
const SLOW_MS = 80;
const FAST_MS = 60;

/** The share of a new measurement in the running average. */
const WEIGHT = 1 / 4;

/** Measures whether a link is slow enough for predicted echo to help. */
export class Latency {
  /** Undefined until the first key has been acknowledged. */
  isSlow: boolean | undefined;

  private averageMs: number | undefined;

  record(ms: number): void {
    this.averageMs = WEIGHT * ms + (1 - WEIGHT) * (this.averageMs ?? ms);
    this.isSlow = this.averageMs >= (this.isSlow ? FAST_MS : SLOW_MS);
  }
}
