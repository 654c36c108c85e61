import { MIB } from '@roam/protocol/limits';

/** Covers a server restart or a tunnel for most programs. A client that missed more gets a snapshot. */
const CAPACITY_BYTES = MIB;

/** The newest output, in a ring, for clients that come back. */
export class RecentOutput {
  private readonly ring = Buffer.allocUnsafeSlow(CAPACITY_BYTES);
  private origin = 0;
  private length = 0;

  /** Forgets everything before `offset`. */
  restartAt(offset: number): void {
    this.origin = offset;
    this.length = 0;
  }

  add(bytes: Uint8Array): void {
    for (let rest = bytes; rest.length > 0; ) {
      const at = this.length % CAPACITY_BYTES;
      const part = rest.subarray(0, CAPACITY_BYTES - at);
      this.ring.set(part, at);
      this.length += part.length;
      rest = rest.subarray(part.length);
    }
  }

  since(offset: number): Uint8Array | undefined {
    const start = offset - this.origin;
    const count = this.length - start;
    if (!Number.isInteger(start) || start < 0 || count < 0 || count > CAPACITY_BYTES) return undefined;
    const first = this.ring.subarray(start % CAPACITY_BYTES).subarray(0, count);
    return Buffer.concat([first, this.ring.subarray(0, count - first.length)]);
  }
}
