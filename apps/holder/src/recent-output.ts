import { KIB, MIB } from '@roam/protocol/limits';

/**
 * For most programs, this holds the output of a server restart or a short network outage. A client that has missed more
 * gets a snapshot. It also exceeds a journal segment, so a flood has to be parsed only once per segment.
 */
export const RECENT_BYTES = MIB + 128 * KIB;

/** A ring buffer of the newest output. */
export class RecentOutput {
  private readonly ring = Buffer.allocUnsafeSlow(RECENT_BYTES);
  /** The session's offset at the last restart, and the number of bytes that were added since. */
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

  /** Returns a copy of the output from `offset` on, or undefined if the ring does not have all of that. */
  since(offset: number): Uint8Array | undefined {
    const count = this.origin + this.length - offset;
    const isKept = Number.isInteger(count) && count >= 0 && count <= Math.min(this.length, RECENT_BYTES);
    return isKept ? Buffer.concat(this.last(count)) : undefined;
  }

  /** Returns the last `count` bytes as views into the ring, not copies. They may be split in the middle of a character. */
  last(count: number): Uint8Array[] {
    const first = this.ring.subarray((this.length - count) % RECENT_BYTES).subarray(0, count);
    return [first, this.ring.subarray(0, count - first.length)].filter((part) => part.length > 0);
  }
}
