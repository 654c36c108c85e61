import { closeSync, fdatasync, fstatSync, openSync, writeSync } from 'node:fs';

/** How long to leave a failing disk alone before trying it again. */
const RETRY_MS = 1000;

/** A power cut loses at most about this much of what was written. */
const SYNC_MS = 1000;

interface Append {
  path: string;
  bytes: Uint8Array;
  onWritten?: () => void;
}

/** Appends to files in order. What the disk refuses waits in memory, and goes on from the very byte that failed. */
export class AppendQueue {
  /** Bytes that the disk has not taken yet. */
  waitingBytes = 0;

  private readonly waiting: Append[] = [];
  private file: { path: string; descriptor: number } | undefined;
  private retry: NodeJS.Timeout | undefined;
  private syncTimer: NodeJS.Timeout | undefined;
  private readonly onRecovered: () => void;

  constructor(onRecovered: () => void = () => {}) {
    this.onRecovered = onRecovered;
  }

  append(path: string, bytes: Uint8Array, onWritten?: () => void): void {
    this.waiting.push({ path, bytes, onWritten });
    this.waitingBytes += bytes.length;
    if (!this.retry) this.flush();
  }

  /** Tries the disk now, and says whether everything is written. */
  flush(): boolean {
    const wasFailing = this.retry !== undefined;
    clearTimeout(this.retry);
    this.retry = undefined;
    try {
      for (let next = this.waiting[0]; next; next = this.waiting[0]) {
        const written = writeSync(this.descriptorOf(next.path), next.bytes);
        this.syncTimer ??= setTimeout(() => this.sync(), SYNC_MS).unref();
        this.waitingBytes -= written;
        next.bytes = next.bytes.subarray(written);
        if (next.bytes.length === 0) this.waiting.shift()?.onWritten?.();
      }
    } catch {
      this.retry = setTimeout(() => this.flush(), RETRY_MS).unref();
      return false;
    }
    if (wasFailing) this.onRecovered();
    return this.waitingBytes === 0;
  }

  /** Has the disk store what was written to the open file. That happens off the main thread, so no echo waits for it. */
  sync(): Promise<void> {
    const isDirty = this.syncTimer !== undefined;
    clearTimeout(this.syncTimer);
    this.syncTimer = undefined;
    return new Promise((resolve) => {
      if (!isDirty || !this.file) return resolve();
      fdatasync(this.file.descriptor, () => resolve());
      // A program's end is announced after this, and must not wait long for a busy disk.
      setTimeout(resolve, SYNC_MS).unref();
    });
  }

  /** Says whether the open file was deleted. If so, the next append makes a new one. */
  closeIfDeleted(): boolean {
    if (!this.file || fstatSync(this.file.descriptor).nlink > 0) return false;
    closeSync(this.file.descriptor);
    this.file = undefined;
    return true;
  }

  private descriptorOf(path: string): number {
    if (this.file?.path !== path) {
      const descriptor = openSync(path, 'a', 0o600);
      if (this.file) closeSync(this.file.descriptor);
      this.file = { path, descriptor };
    }
    return this.file.descriptor;
  }
}
