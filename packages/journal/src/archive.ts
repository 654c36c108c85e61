import { open, readFile, rename, rm } from 'node:fs/promises';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { compressedPath, listSegments, segmentPath } from './files.ts';

/** The fastest level: a flood must not wait for compression, and logs shrink well at any. */
const GZIP_LEVEL = 1;

/** Compresses closed segments and drops those past the size cap, one at a time, off the holder's main thread. */
export class Archive {
  private work: Promise<void> = Promise.resolve();
  private readonly closed: number[];
  private readonly folder: string;
  private readonly limitBytes: number;

  constructor(folder: string, limitBytes: number) {
    this.folder = folder;
    this.limitBytes = limitBytes;
    this.closed = listSegments(folder);
    // An earlier run leaves its last segment open.
    for (const offset of this.closed.slice(-1)) this.later(() => this.compress(offset));
  }

  add(offset: number, end: number): void {
    this.closed.push(offset);
    this.later(() => this.compress(offset));
    for (let oldest = this.closed[0]; oldest !== undefined; oldest = this.closed[0]) {
      if (end - (this.closed[1] ?? end) < this.limitBytes) break;
      this.closed.shift();
      for (const path of [segmentPath(this.folder, oldest), compressedPath(this.folder, oldest)]) {
        this.later(() => rm(path, { force: true }));
      }
    }
  }

  settled(): Promise<void> {
    return this.work;
  }

  /** A step that fails leaves a segment as it was, which readers handle. */
  private later(step: () => Promise<void>): void {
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
