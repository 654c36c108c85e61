import type { Holder, Reply } from '../host/holders/holder.ts';
import type { Clock } from '../platform/clock.ts';

const SNAPSHOT_INTERVAL_MS = 50;

/** A flood lasts as long as output arrives at this rate or faster. */
const FLOOD_BYTES_PER_MS = 1000;

type Waiter = (screen: Reply<'snapshot'> | undefined, isFlooding: boolean) => void;

/**
 * Takes periodic snapshots of a session that floods its clients with output. All clients share each snapshot, so more
 * clients cause no more work for the holder.
 */
export class FloodSnapshots {
  private waiters: Waiter[] = [];
  private last = { offset: 0, time: 0 };
  private readonly clock: Clock;

  constructor(clock: Clock) {
    this.clock = clock;
  }

  /** Records the latest output offset. The next snapshot measures the output rate from there. */
  recordOffset(offset: number): void {
    if (this.waiters.length === 0) this.last = { offset, time: this.clock.monotonic() };
  }

  requestNext(holder: Holder, waiter: Waiter): void {
    if (this.waiters.push(waiter) > 1) return;
    this.clock.after(this.last.time + SNAPSHOT_INTERVAL_MS - this.clock.monotonic(), () => this.takeSnapshot(holder));
  }

  private takeSnapshot(holder: Holder): void {
    holder.send('snapshot', { scrollback: 0 }, undefined, (screen) => {
      const { last, waiters } = this;
      const now = { offset: screen?.offset ?? 0, time: this.clock.monotonic() };
      this.last = now;
      const isFlooding = now.offset - last.offset >= (now.time - last.time) * FLOOD_BYTES_PER_MS;
      this.waiters = [];
      for (const waiter of waiters) waiter(screen, isFlooding);
    });
  }
}
