// The server's only source of time and timers. Tests give it a fake time source, and stopping it cancels every timer.

import { uptime } from 'node:os';

/** The parts of the runtime that the clock uses. */
export interface TimeSource {
  Date: { now(): number };
  performance: { now(): number };
  setTimeout(callback: () => void, ms: number): unknown;
  clearTimeout(timer: never): void;
  setImmediate(callback: () => void): unknown;
  clearImmediate(immediate: never): void;
  /** The seconds since the machine booted. */
  uptime(): number;
}

export const SYSTEM_TIME: TimeSource = {
  Date,
  performance,
  setTimeout,
  clearTimeout,
  setImmediate,
  clearImmediate,
  uptime,
};

export interface Timer {
  cancel(): void;
}

/** Timers stand still while a machine sleeps, and overflow after 24 days. So `at` reads the time again this often. */
const RECHECK_MS = 30_000;

/** Each timer takes an optional signal that cancels it. `session.removed` is the usual one. */
export class Clock {
  private readonly source: TimeSource;
  private readonly timers = new Set<Timer>();
  private steadyOffset = Number.NEGATIVE_INFINITY;
  private isStopped = false;

  constructor(source: TimeSource) {
    this.source = source;
  }

  /** Milliseconds since 1970. */
  now(): number {
    return this.source.Date.now();
  }

  nowIso(): string {
    return new Date(this.now()).toISOString();
  }

  /** Milliseconds for measuring a duration. Correcting the system's clock does not affect them. */
  monotonic(): number {
    return this.source.performance.now();
  }

  /** Like `now`, but never steps back when the system's clock is corrected. Unlike `monotonic`, it counts time asleep. */
  steadyNow(): number {
    const elapsed = this.monotonic();
    this.steadyOffset = Math.max(this.steadyOffset, this.now() - elapsed);
    return Math.floor(this.steadyOffset + elapsed);
  }

  /** Whether the machine has been restarted since this time. */
  isBeforeBoot(isoTime: string): boolean {
    return Date.parse(isoTime) < this.now() - this.source.uptime() * 1000;
  }

  after(delayMs: number, callback: () => void, signal?: AbortSignal): Timer {
    return this.track(signal, (finish) => {
      const timeout = this.source.setTimeout(() => finish(callback), Math.max(delayMs, 0));
      return () => this.source.clearTimeout(timeout as never);
    });
  }

  /** Calls back once the current event has been handled, so that several changes in a row cause one call. */
  soon(callback: () => void): Timer {
    return this.track(undefined, (finish) => {
      const immediate = this.source.setImmediate(() => finish(callback));
      return () => this.source.clearImmediate(immediate as never);
    });
  }

  /** Calls back at a time of day, in milliseconds since 1970. */
  at(time: number, callback: () => void, signal?: AbortSignal): Timer {
    const wait = () => this.after(Math.min(time - this.now(), RECHECK_MS), check, signal);
    const check = () => {
      if (this.now() >= time) callback();
      else timer = wait();
    };
    let timer = wait();
    return { cancel: () => timer.cancel() };
  }

  /** Calls back repeatedly, until the clock stops. */
  every(intervalMs: number, callback: () => void): void {
    this.after(intervalMs, () => {
      this.every(intervalMs, callback);
      callback();
    });
  }

  /** If the clock stops first, the promise never resolves, and so the code that awaits it never runs. */
  sleep(delayMs: number): Promise<void> {
    return new Promise((resolve) => this.after(delayMs, resolve));
  }

  /** Waits for `work`, but no longer than `limitMs`. The work itself goes on. */
  async waitAtMost(limitMs: number, work: Promise<unknown>): Promise<void> {
    let timer: Timer | undefined;
    const timeout = new Promise<void>((resolve) => {
      timer = this.after(limitMs, resolve);
    });
    await Promise.race([work, timeout]).finally(() => timer?.cancel());
  }

  /** Settles as `work` does, but never if the clock has stopped by then. */
  unlessStopped<Result>(work: Promise<Result>): Promise<Result> {
    return work.finally(() => (this.isStopped ? new Promise(() => {}) : undefined));
  }

  /** Cancels every timer, and makes later ones do nothing. */
  stop(): void {
    this.isStopped = true;
    for (const timer of this.timers) timer.cancel();
  }

  /** `start` sets the underlying timer, and returns the function that clears it. */
  private track(signal: AbortSignal | undefined, start: (finish: (callback: () => void) => void) => () => void): Timer {
    if (this.isStopped || signal?.aborted) return { cancel() {} };
    const timer: Timer = {
      cancel: () => {
        clear();
        this.timers.delete(timer);
        signal?.removeEventListener('abort', timer.cancel);
      },
    };
    const clear = start((callback) => {
      timer.cancel();
      callback();
    });
    this.timers.add(timer);
    signal?.addEventListener('abort', timer.cancel);
    return timer;
  }
}
