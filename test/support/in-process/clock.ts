import { createClock } from '@sinonjs/fake-timers';
import type { TimeSource } from '../../../apps/server/src/platform/clock.ts';
import { parseDuration } from '../../../packages/protocol/src/duration.ts';

const START = Date.parse('2030-01-01T12:00:00Z');

/** Resolves once every promise callback that is ready has run. */
const finishPromises = () => Promise.resolve().then(() => new Promise((resolve) => process.nextTick(resolve)));

/** The time of the fake machine. It stands still unless a test moves it. */
export class FakeClock {
  private readonly timers = createClock(START);
  private bootTime = START - 60_000;

  /** What a server's `Clock` is built on. */
  readonly source: TimeSource = {
    Date: { now: () => this.now() },
    performance: { now: () => this.now() - this.bootTime },
    setTimeout: this.timers.setTimeout,
    clearTimeout: this.timers.clearTimeout,
    setImmediate: this.timers.setImmediate,
    clearImmediate: this.timers.clearImmediate,
    uptime: () => (this.now() - this.bootTime) / 1000,
  };

  now(): number {
    return this.timers.now;
  }

  get timerCount(): number {
    return this.timers.countTimers();
  }

  after(delayMs: number, callback: () => void): void {
    this.timers.setTimeout(callback, delayMs);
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
    }
    return work;
  }

  /**
   * Waits for work that includes real I/O, such as a request. Time moves by `stepMs` for each turn of the event loop.
   * With 0, only the timers that are already due run, so that the fake time cannot race the I/O.
   */
  async waitFor<Result>(work: Promise<Result>, stepMs = 0): Promise<Result> {
    for (const isDone = watch(work); !isDone(); await new Promise(setImmediate)) await this.advance(stepMs);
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
