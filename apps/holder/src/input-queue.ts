import { writeSync } from 'node:fs';
import { errorCode } from '@roam/protocol/errors';
import { MAX_INPUT_BYTES } from '@roam/protocol/limits';

/** How much input may be queued for a program that is not reading. */
const MAX_WAITING_BYTES = 4 * MAX_INPUT_BYTES;
const MAX_WAITING_WRITES = 100_000;

/** The wait between attempts doubles up to this limit, so a program that never reads costs almost no CPU. */
const MAX_BACK_OFF_MS = 50;

/** Writes to the PTY in order, without ever blocking the holder. */
export class InputQueue {
  private waiting: Uint8Array[] = [];
  private waitingBytes = 0;
  private backOffMs = 0;
  private readonly descriptor: number;

  constructor(descriptor: number) {
    this.descriptor = descriptor;
  }

  get isIdle(): boolean {
    return this.waiting.length === 0;
  }

  /** Queues all of the bytes, or returns false and queues none if the queue is full. */
  offer(bytes: Uint8Array): boolean {
    if (this.waitingBytes + bytes.length > MAX_WAITING_BYTES || this.waiting.length >= MAX_WAITING_WRITES) return false;
    this.waitingBytes += bytes.length;
    if (this.waiting.push(bytes) === 1) this.write();
    return true;
  }

  private write(): void {
    try {
      for (let next = this.waiting[0]; next; next = this.waiting[0]) {
        const written = writeSync(this.descriptor, next);
        this.waitingBytes -= written;
        this.backOffMs = 0;
        if (written === next.length) this.waiting.shift();
        else this.waiting[0] = next.subarray(written);
      }
    } catch (error) {
      if (errorCode(error) === 'EAGAIN') {
        setTimeout(() => this.write(), this.backOffMs);
        this.backOffMs = Math.min(this.backOffMs * 2 || 1, MAX_BACK_OFF_MS);
      } else {
        // The terminal has closed, so nothing will ever read this input.
        this.waiting = [];
        this.waitingBytes = 0;
      }
    }
  }
}
