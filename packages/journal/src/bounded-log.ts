// The log of a background process: a plain file of limited size that keeps the newest output. Once older output has
// been dropped, the first line (the heading) says how much.

import {
  closeSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { errorCode } from '@roam/protocol/errors';
import { KIB } from '@roam/protocol/limits';
import { droppedText } from '@roam/protocol/process-text';
import type { Output, OutputQuery } from '@roam/protocol/processes';

const HEADING = /^\[roam: (\d{1,15}) bytes of earlier output were dropped\]\n/;
const HEADING_BYTES = 80;

/** A cut moves forward to the start of the next line, if that is within this many bytes. */
const MAX_LINE_SEARCH_BYTES = 4 * KIB;

const isContinuationByte = (byte: number | undefined) => byte !== undefined && (byte & 0xc0) === 0x80;

/** For bytes that were cut out of a log, returns the index of the first whole line, or else of the first whole character. */
function findCleanStart(bytes: Buffer): number {
  const lineEnd = bytes.subarray(0, Math.min(MAX_LINE_SEARCH_BYTES, bytes.length / 2)).indexOf('\n');
  if (lineEnd >= 0) return lineEnd + 1;
  let start = 0;
  while (start < 3 && isContinuationByte(bytes[start])) start++;
  return start;
}

/** Returns the length of `bytes`, less any incomplete UTF-8 character at the end. */
function findCleanEnd(bytes: Buffer): number {
  for (let back = 1; back <= 3; back++) {
    const byte = bytes[bytes.length - back] ?? 0;
    if (isContinuationByte(byte)) continue;
    // The number of leading 1 bits in a character's first byte is the character's length.
    const characterLength = Math.clz32(~byte << 24);
    return characterLength > back ? bytes.length - back : bytes.length;
  }
  return bytes.length;
}

function readAt(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
}

/** Writing never throws. Output that cannot be written is counted, and a note about it is written once the disk recovers. */
export class BoundedLog {
  private descriptor: number;
  private size = 0;
  /** How many bytes of output came before those in the file. */
  private dropped = 0;
  private headingBytes = 0;
  /** How many bytes of output were lost since the last successful write. */
  private unwritten = 0;
  private readonly path: string;
  private readonly limit: number;

  constructor(path: string, limit: number) {
    this.path = path;
    this.limit = limit;
    this.descriptor = openSync(path, 'w+', 0o600);
  }

  /** Recreates the file if someone deleted it. Nothing is lost, because the open descriptor can still be read. */
  restoreIfDeleted(): void {
    if (fstatSync(this.descriptor).nlink > 0) return;
    writeFileSync(this.path, readAt(this.descriptor, 0, this.size), { mode: 0o600 });
    const restored = openSync(this.path, 'r+');
    closeSync(this.descriptor);
    this.descriptor = restored;
  }

  /** Writes the note about lost output, if one is due. */
  flush(): void {
    this.write(Buffer.alloc(0));
  }

  /** The chunk must be much smaller than the log's limit. */
  write(chunk: Buffer): void {
    const gap = this.unwritten ? `\n[roam: ${this.unwritten} bytes could not be written here]\n` : '';
    const bytes = gap ? Buffer.concat([Buffer.from(gap), chunk]) : chunk;
    try {
      if (this.size + bytes.length > this.limit) this.keepNewestHalf();
      if (writeSync(this.descriptor, bytes, 0, bytes.length, this.size) < bytes.length) {
        ftruncateSync(this.descriptor, this.size);
        throw new Error('the disk is full');
      }
      this.size += bytes.length;
      this.unwritten = 0;
    } catch {
      this.unwritten += chunk.length;
    }
  }

  /** Replaces the file by a rename, so that a reader sees either the old file or the new file, whole. */
  private keepNewestHalf(): void {
    const half = Math.floor(this.limit / 2);
    const end = readAt(this.descriptor, this.size - half, half);
    const kept = end.subarray(findCleanStart(end));
    const dropped = this.dropped + this.size - this.headingBytes - kept.length;
    const heading = `${droppedText(dropped)}\n`;
    const next = openSync(`${this.path}.new`, 'w+', 0o600);
    try {
      for (const part of [heading, kept]) writeFileSync(next, part);
      renameSync(`${this.path}.new`, this.path);
    } catch (error) {
      closeSync(next);
      rmSync(`${this.path}.new`, { force: true });
      throw error;
    }
    closeSync(this.descriptor);
    this.descriptor = next;
    this.dropped = dropped;
    this.headingBytes = heading.length;
    this.size = heading.length + kept.length;
  }
}

/**
 * Reads from the offset `from`, or else the last `limit` bytes. Offsets count dropped output too, so they stay valid when
 * the log is cut. `ended` says that the process has ended. A missing file reads as empty.
 */
export function readLog(path: string, { from, limit }: Omit<OutputQuery, 'stream'>, ended: boolean): Output {
  let descriptor: number;
  try {
    descriptor = openSync(path, 'r');
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return { text: '', from: 0, next: 0, dropped: 0, more: false, ended };
    throw error;
  }
  try {
    const [heading = '', count = 0] = HEADING.exec(readAt(descriptor, 0, HEADING_BYTES).toString('latin1')) ?? [];
    const dropped = Number(count);
    const end = dropped + fstatSync(descriptor).size - heading.length;
    const start = Math.min(Math.max(from ?? end - limit, dropped), end);
    const bytes = readAt(descriptor, start - dropped + heading.length, Math.min(limit, end - start));
    const more = start + bytes.length < end;
    const first = from === undefined && start > dropped ? findCleanStart(bytes) : 0;
    const last = more || !ended ? findCleanEnd(bytes) : bytes.length;
    return { text: bytes.toString('utf8', first, last), from: start + first, next: start + last, dropped, more, ended };
  } finally {
    closeSync(descriptor);
  }
}
