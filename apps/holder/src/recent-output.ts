import { KIB, MIB } from '@roam/protocol/limits';

/**
 * Covers a server restart or a tunnel for most programs; a client that missed more gets a snapshot. It also holds a
 * whole segment of the journal, so a flood is parsed once for each.
 */
export const RECENT_BYTES = MIB + 128 * KIB;

/** The newest output, in a ring. */
export class RecentOutput {
  private readonly ring = Buffer.allocUnsafeSlow(RECENT_BYTES);
  private origin = 0;
  private length = 0;

  /** Forgets everything before `offset`. */
  restartAt(offset: number): void {
    this.origin = offset;
    this.length = 0;
  }

  add(bytes: Uint8Array): void {
    for (let rest = bytes; rest.length > 0; ) {
      const at = this.length % RECENT_BYTES;
      const part = rest.subarray(0, RECENT_BYTES - at);
      this.ring.set(part, at);
      this.length += part.length;
      rest = rest.subarray(part.length);
    }
  }

  since(offset: number): Uint8Array | undefined {
    const count = this.origin + this.length - offset;
    const isKept = Number.isInteger(count) && count >= 0 && count <= Math.min(this.length, RECENT_BYTES);
    return isKept ? Buffer.concat(this.last(count)) : undefined;
  }

  /** The parts are only lent, and may be cut anywhere. */
  last(count: number): Uint8Array[] {
    const first = this.ring.subarray((this.length - count) % RECENT_BYTES).subarray(0, count);
    return [first, this.ring.subarray(0, count - first.length)].filter((part) => part.length > 0);
  }
}
