import { closeSync, fdatasync, fstatSync, openSync, writeSync } from 'node:fs';

/** How long to wait after a failed write before trying again. */
const RETRY_MS = 1000;

/** How often written data is synced to disk, and so about how much output a power cut can lose. */
const SYNC_MS = 1000;

interface Append {
  path: string;
  bytes: Uint8Array;
  onWritten?: () => void;
}

/** Appends to files in order. If a write fails, the data waits in memory, and the retry starts at the byte that failed. */
export class AppendQueue {
  /** The number of bytes that are not written yet. */
  waitingBytes = 0;

  private readonly waiting: Append[] = [];
  private file: { path: string; descriptor: number } | undefined;
  private retry: NodeJS.Timeout | undefined;
  private syncTimer: NodeJS.Timeout | undefined;
  private readonly onRecovered: () => void;

  constructor(onRecovered: () => void = () => {}) {
    this.onRecovered = onRecovered;
  }

  /** The caller may reuse `bytes` afterwards. */
  append(path: string, bytes: Uint8Array, onWritten?: () => void): void {
    const append = { path, bytes, onWritten };
    this.waiting.push(append);
    this.waitingBytes += bytes.length;
    if (!this.retry) this.flush();
    if (append.bytes.length > 0) append.bytes = Buffer.from(append.bytes);
  }

  /** Tries to write now, and returns whether everything is written. */
  flush(): boolean {
    const wasFailing = this.retry !== undefined;
    clearTimeout(this.retry);
    this.retry = undefined;
    try {
      for (let next = this.waiting[0]; next; next = this.waiting[0]) {
        const written = writeSync(this.openFile(next.path), next.bytes);
        this.syncTimer ??= setTimeout(() => this.sync(), SYNC_MS).unref();
        this.waitingBytes -= written;
        next.bytes = next.bytes.subarray(written);
        if (next.bytes.length > 0) continue;
        this.waiting.shift();
        next.onWritten?.();
      }
    } catch {
      this.retry = setTimeout(() => this.flush(), RETRY_MS).unref();
      return false;
    }
    if (wasFailing) this.onRecovered();
    return this.waitingBytes === 0;
  }

  /** Syncs the open file to disk. The sync runs off the main thread, so the echo of a key never waits for it. */
  sync(): Promise<void> {
    const isDirty = this.syncTimer !== undefined;
    clearTimeout(this.syncTimer);
    this.syncTimer = undefined;
    return new Promise((resolve) => {
      if (!isDirty || !this.file) return resolve();
      fdatasync(this.file.descriptor, () => resolve());
      // The holder announces a program's exit only after this, so a busy disk must not delay it for long.
      setTimeout(resolve, SYNC_MS).unref();
    });
  }

  /** Returns whether the open file was deleted. If it was, the next append creates a new file. */
  closeIfDeleted(): boolean {
    if (!this.file || fstatSync(this.file.descriptor).nlink > 0) return false;
    this.close();
    return true;
  }

  /** The next append opens its file again. */
  close(): void {
    if (this.file) closeSync(this.file.descriptor);
    this.file = undefined;
  }

  private openFile(path: string): number {
    if (this.file?.path !== path) {
      const descriptor = openSync(path, 'a', 0o600);
      if (this.file) closeSync(this.file.descriptor);
      this.file = { path, descriptor };
    }
    return this.file.descriptor;
  }
}
