import { KIB, MIB } from '@roam/protocol/limits';

const MIN_WINDOW_BYTES = 32 * KIB;
const MAX_WINDOW_BYTES = MIB;

/**
 * The window shrinks when a round trip takes this much longer than the best one. It bounds how late the effect of
 * Ctrl+C shows.
 */
const MAX_QUEUE_DELAY_MS = 200;

/**
 * Limits how many bytes can be sent to a client before it acknowledges drawing them, like TCP's congestion window. The
 * limit grows while acknowledgements are prompt, and shrinks when they are late.
 */
export class SendWindow {
  undrawnBytes = 0;

  private size = MIN_WINDOW_BYTES;
  private bestRoundTripMs = Number.POSITIVE_INFINITY;
  private readonly sent: { bytes: number; time: number }[] = [];

  get isOpen(): boolean {
    return this.undrawnBytes < this.size;
  }

  onSent(bytes: number, time: number): void {
    if (bytes > 0) this.sent.push({ bytes, time });
    this.undrawnBytes += bytes;
  }

  onDrawn(bytes: number, time: number): void {
    const wasFull = !this.isOpen;
    const count = Math.min(bytes, this.undrawnBytes);
    this.undrawnBytes -= count;
    let sentAt = time;
    for (let left = count, oldest = this.sent[0]; left > 0 && oldest; oldest = this.sent[0]) {
      const part = Math.min(left, oldest.bytes);
      sentAt = oldest.time;
      left -= part;
      oldest.bytes -= part;
      if (oldest.bytes === 0) this.sent.shift();
    }
    if (count === 0) return;

    this.bestRoundTripMs = Math.min(this.bestRoundTripMs, time - sentAt);
    if (time - sentAt > this.bestRoundTripMs + MAX_QUEUE_DELAY_MS)
      this.size = Math.max(this.size - count / 2, MIN_WINDOW_BYTES);
    else if (wasFull) this.size = Math.min(this.size + count, MAX_WINDOW_BYTES);
  }
}
