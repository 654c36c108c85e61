import { existsSync } from 'node:fs';
import { open, readFile, rename, rm } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { compressedPath, listSegments, segmentPath } from './files.ts';

/** The fastest level. Compression has to keep up with a flood, and terminal output shrinks well at any level. */
const GZIP_LEVEL = 1;

/**
 * During a flood, compression would take a core from the program. So it waits until no segment has been closed for this
 * long, or until this many segments are waiting.
 */
const QUIET_MS = 300;
const MAX_WAITING_SEGMENTS = 64;

/** Compresses closed segments, and deletes the oldest ones at the size cap. The work runs in order, in the background. */
export class Archive {
  /** The end of the queue of steps. This is a plain promise chain, because each holder pays for what it loads. */
  private work: Promise<void> = Promise.resolve();
  /** The start offsets of the closed segments, oldest first. */
  private readonly closed: number[];
  /** The closed segments whose compression is not queued yet. */
  private readonly uncompressed: number[];
  private quietTimer: NodeJS.Timeout | undefined;
  private readonly folder: string;
  private readonly limitBytes: number;

  constructor(folder: string, limitBytes: number) {
    this.folder = folder;
    this.limitBytes = limitBytes;
    this.closed = listSegments(folder);
    // The previous run left its last segment uncompressed, and more of them if it was killed.
    this.uncompressed = this.closed.filter((offset) => existsSync(segmentPath(folder, offset)));
    this.compressAllBut(0);
  }

  /** Takes over a segment that has just been closed. The oldest one is deleted while the rest hold `limitBytes`. */
  add(offset: number, end: number): void {
    this.closed.push(offset);
    this.uncompressed.push(offset);
    this.compressAllBut(MAX_WAITING_SEGMENTS);
    clearTimeout(this.quietTimer);
    this.quietTimer = setTimeout(() => this.compressAllBut(0), QUIET_MS).unref();
    for (let oldest = this.closed[0]; oldest !== undefined; oldest = this.closed[0]) {
      if (end - (this.closed[1] ?? end) < this.limitBytes) break;
      this.closed.shift();
      for (const path of [segmentPath(this.folder, oldest), compressedPath(this.folder, oldest)]) {
        this.enqueue(() => rm(path, { force: true }));
      }
    }
  }

  /** Resolves when all closed segments have been compressed. */
  whenIdle(): Promise<void> {
    this.compressAllBut(0);
    return this.work;
  }

  private compressAllBut(count: number): void {
    for (const offset of this.uncompressed.splice(0, this.uncompressed.length - count))
      this.enqueue(() => this.compress(offset));
  }

  /** Errors are ignored: a failed step leaves the segment as it was, and readers accept it in either form. */
  private enqueue(step: () => Promise<void>): void {
    this.work = this.work.then(step).catch(() => {});
  }

  private async compress(offset: number): Promise<void> {
    const plain = segmentPath(this.folder, offset);
    const partial = `${plain}.tmp`;
    const compressed = await promisify(gzip)(await readFile(plain), { level: GZIP_LEVEL });
    const file = await open(partial, 'w', 0o600);
    try {
      await file.writeFile(compressed);
      await file.datasync();
      await rename(partial, compressedPath(this.folder, offset));
      await rm(plain);
    } finally {
      await file.close();
      await rm(partial, { force: true });
    }
  }
}
