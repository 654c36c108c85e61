import type { Holder, Reply } from '../host/holders/holder.ts';

const GLIMPSE_MS = 50;

/** Output at this rate or more, in bytes a millisecond, is still a flood. */
const FLOOD_RATE = 1000;

type Waiter = (screen: Reply<'snapshot'> | undefined, isFlooding: boolean) => void;

/** A flooding session's screen, at a steady pace. Clients share each one, so a crowd costs the holder no more than one does. */
export class FloodSnapshots {
  private waiters: Waiter[] = [];
  private last = { offset: 0, time: 0 };

  /** Notes how far the stream has come, which the next glimpse measures the rate from. */
  passed(offset: number): void {
    if (this.waiters.length === 0) this.last = { offset, time: performance.now() };
  }

  next(holder: Holder, waiter: Waiter): void {
    if (this.waiters.push(waiter) > 1) return;
    setTimeout(() => this.take(holder), Math.max(this.last.time + GLIMPSE_MS - performance.now(), 0));
  }

  private take(holder: Holder): void {
    holder.send('snapshot', { scrollback: 0 }, undefined, (screen) => {
      const { last, waiters } = this;
      const now = { offset: screen?.offset ?? 0, time: performance.now() };
      this.last = now;
      const isFlooding = now.offset - last.offset >= (now.time - last.time) * FLOOD_RATE;
      this.waiters = [];
      for (const waiter of waiters) waiter(screen, isFlooding);
    });
  }
}
