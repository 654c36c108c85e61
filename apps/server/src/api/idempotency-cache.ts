import { LRUCache } from 'lru-cache';
import type { Clock } from '../platform/clock.ts';

/** This is longer than a browser keeps retrying a request. */
const KEEP_MS = 5 * 60_000;
const MAX_RESPONSES = 1000;

/** The responses to recent changes, by request key. They are kept only in memory, because some of them hold secrets. */
export class IdempotencyCache {
  /** Every request that arrived after this time is still in the cache. */
  completeSince: number;

  private readonly underWay = new Map<string, Promise<unknown>>();
  private readonly finished: LRUCache<string, { response: Promise<unknown>; receivedAt: number }>;
  private readonly clock: Clock;

  constructor(clock: Clock) {
    this.clock = clock;
    this.completeSince = clock.steadyNow();
    this.finished = new LRUCache({
      max: MAX_RESPONSES,
      ttl: KEEP_MS,
      ttlResolution: 0,
      perf: { now: () => clock.steadyNow() },
      dispose: ({ receivedAt }) => {
        this.completeSince = Math.max(this.completeSince, receivedAt + 1);
      },
    });
    clock.every(KEEP_MS, () => this.finished.purgeStale());
  }

  /** Returns the response to an earlier request with this key, even one that is still under way. Otherwise calls `handle`. */
  respond<Result>(key: string, handle: () => Promise<Result>): Promise<Result> {
    const known = this.underWay.get(key) ?? this.finished.get(key)?.response;
    if (known) return known as Promise<Result>;

    const receivedAt = this.clock.steadyNow();
    const response = handle();
    this.underWay.set(key, response);
    const remember = () => {
      this.underWay.delete(key);
      this.finished.set(key, { response, receivedAt });
    };
    response.then(remember, remember);
    return response;
  }
}
