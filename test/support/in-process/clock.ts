import { createClock } from '@sinonjs/fake-timers';
import type { TimeSource } from '../../../apps/server/src/platform/clock.ts';
import { parseDuration } from '../../../packages/protocol/src/duration.ts';

const START = Date.parse('2030-01-01T12:00:00Z');
/** This only bounds a failure. */
const REAL_TIMEOUT_MS = 30_000;

/** Resolves once every promise callback that is ready has run. */
const finishPromises = () => Promise.resolve().then(() => new Promise((resolve) => process.nextTick(resolve)));

/** The time of the fake machine. It stands still unless a test moves it. */
export class FakeClock {
  private readonly timers = createClock(START);
  /** Callbacks run outside the fake timers' tick. Within a tick, a delay of 0 would become 1 ms. */
  private due: (() => void) | undefined;
  private bootTime = START - 60_000;

  /** What a server's `Clock` is built on. */
  readonly source: TimeSource = {
    Date: { now: () => this.now() },
    performance: { now: () => this.now() - this.bootTime },
    setTimeout: (callback, delayMs) => this.after(delayMs, callback),
    clearTimeout: this.timers.clearTimeout,
    setImmediate: (callback) => this.after(0, callback),
    clearImmediate: this.timers.clearTimeout,
    uptime: () => (this.now() - this.bootTime) / 1000,
  };

  now(): number {
    return this.timers.now;
  }

  get timerCount(): number {
    return this.timers.countTimers();
  }

  after(delayMs: number, callback: () => void): unknown {
    return this.timers.setTimeout(() => {
      this.due = callback;
    }, delayMs);
  }

  markBoot(): void {
    this.bootTime = this.now();
  }

  /** Lets time pass: a number of milliseconds, or a duration such as `1h`. */
  advance(duration: number | string): Promise<void> {
    const delayMs = typeof duration === 'number' ? duration : parseDuration(duration);
    return this.advanceUntil(new Promise((resolve) => this.after(delayMs, resolve)));
  }

  /** Lets time pass, one timer after another, until `work` is done. The work must not wait for anything real. */
  async advanceUntil<Result>(work: Promise<Result>): Promise<Result> {
    const isDone = watch(work);
    const deadline = this.now() + 400 * 24 * 3_600_000;
    for (await finishPromises(); !isDone(); await finishPromises()) {
      if (this.timerCount === 0 || this.now() > deadline) throw new Error('The work waits for ever.');
      this.timers.next();
      this.due();
    }
    return work;
  }

  /**
   * Waits for work that includes real I/O, such as a request. Time moves by `stepMs` for each turn of the event loop.
   * With 0, only the timers that are already due run, so that the fake time cannot race the I/O.
   */
  async waitFor<Result>(work: Promise<Result>, stepMs = 0): Promise<Result> {
    const timeout = AbortSignal.timeout(REAL_TIMEOUT_MS);
    for (const isDone = watch(work); !isDone(); await new Promise(setImmediate)) {
      if (timeout.aborted) throw new Error('The work does not end. It may be waiting for fake time to pass.');
      await this.advance(stepMs);
    }
    return work;
  }
}

function watch(work: Promise<unknown>): () => boolean {
  let isDone = false;
  const finish = () => {
    isDone = true;
  };
  work.then(finish, finish);
  return () => isDone;
}
