import type { SteadyClock } from '../platform/steady-clock.ts';

/** Longer than a browser holds on to a request. */
const KEEP_MS = 5 * 60_000;
const MAX_KEPT = 1000;

/** The answers to recent changes, by their keys. They are kept only in memory, since some hold secrets. */
export class RecentAnswers {
  /** Every request that came after this time is still remembered. */
  completeSince: number;

  private readonly underWay = new Map<string, Promise<unknown>>();
  private readonly answered = new Map<string, { answer: Promise<unknown>; receivedAt: number }>();
  private readonly clock: SteadyClock;

  constructor(clock: SteadyClock) {
    this.clock = clock;
    this.completeSince = clock.now();
  }

  /** Gives the answer to an earlier request with this key, even if that is not ready yet. Otherwise calls `handle`. */
  answer<Result>(key: string, handle: () => Promise<Result>): Promise<Result> {
    const known = this.underWay.get(key) ?? this.answered.get(key)?.answer;
    if (known) return known as Promise<Result>;
    const receivedAt = this.clock.now();
    const answer = handle();
    this.underWay.set(key, answer);
    const keep = () => {
      this.underWay.delete(key);
      const [oldest = ''] = this.answered.keys();
      if (this.answered.set(key, { answer, receivedAt }).size > MAX_KEPT) this.forget(oldest);
      setTimeout(() => this.forget(key), KEEP_MS).unref();
    };
    answer.then(keep, keep);
    return answer;
  }

  private forget(key: string): void {
    const entry = this.answered.get(key);
    if (entry) this.completeSince = Math.max(this.completeSince, entry.receivedAt + 1);
    this.answered.delete(key);
  }
}
