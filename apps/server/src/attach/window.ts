import { KIB, MIB } from '@roam/protocol/limits';

const SMALLEST_BYTES = 32 * KIB;
const LARGEST_BYTES = MIB;

/** How much longer than the link's best round trip output may wait on its way. Ctrl+C shows this much later. */
const QUEUE_MS = 200;

/** How much may be on its way to a client, undrawn. It grows while the client answers promptly, and shrinks when not. */
export class SendWindow {
  undrawnBytes = 0;

  private size = SMALLEST_BYTES;
  private bestMs = Number.POSITIVE_INFINITY;
  private readonly sent: { bytes: number; time: number }[] = [];

  get isOpen(): boolean {
    return this.undrawnBytes < this.size;
  }

  add(bytes: number, time: number): void {
    if (bytes > 0) this.sent.push({ bytes, time });
    this.undrawnBytes += bytes;
  }

  drawn(bytes: number, time: number): void {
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

    this.bestMs = Math.min(this.bestMs, time - sentAt);
    if (time - sentAt > this.bestMs + QUEUE_MS) this.size = Math.max(this.size - count / 2, SMALLEST_BYTES);
    else if (wasFull) this.size = Math.min(this.size + count, LARGEST_BYTES);
  }
}
