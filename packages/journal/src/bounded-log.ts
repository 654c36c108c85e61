// A background process's log: a plain file with its newest output, whose first line says what was dropped.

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
import { codeOf } from '@roam/protocol/errors';
import { KIB } from '@roam/protocol/limits';
import { droppedText } from '@roam/protocol/process-view';
import type { Output, OutputQuery } from '@roam/protocol/processes';

const HEADING = /^\[roam: (\d{1,15}) bytes of earlier output were dropped\]\n/;
const HEADING_BYTES = 80;

/** A cut moves on to the next line, if that begins within this. */
const LINE_BYTES = 4 * KIB;

const isContinuation = (byte: number | undefined) => byte !== undefined && (byte & 0xc0) === 0x80;

/** Where to start in bytes that were cut out of the middle: at a line, or at least at a character. */
function cleanStart(bytes: Buffer): number {
  const lineEnd = bytes.subarray(0, Math.min(LINE_BYTES, bytes.length / 2)).indexOf('\n');
  return lineEnd >= 0 ? lineEnd + 1 : ([0, 1, 2].find((at) => !isContinuation(bytes[at])) ?? 3);
}

/** Leaves out a character whose end has not come. */
function cleanEnd(bytes: Buffer): number {
  for (let back = 1; back <= 3; back++) {
    const byte = bytes[bytes.length - back] ?? 0;
    if (!isContinuation(byte)) return Math.clz32(~byte << 24) > back ? bytes.length - back : bytes.length;
  }
  return bytes.length;
}

function readAt(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
}

/** Never throws once it is open: output that the disk refuses is counted, and the file says so when it can. */
export class BoundedLog {
  private descriptor: number;
  private size = 0;
  /** The bytes of output that came before those in the file, and the length of the line that says so. */
  private dropped = 0;
  private headingBytes = 0;
  private unwritten = 0;
  private readonly path: string;
  private readonly limit: number;

  constructor(path: string, limit: number) {
    this.path = path;
    this.limit = limit;
    this.descriptor = openSync(path, 'w+', 0o600);
  }

  /** The open file can still be read, so nothing is lost. */
  restoreIfDeleted(): void {
    if (fstatSync(this.descriptor).nlink > 0) return;
    writeFileSync(this.path, readAt(this.descriptor, 0, this.size), { mode: 0o600 });
    const restored = openSync(this.path, 'r+');
    closeSync(this.descriptor);
    this.descriptor = restored;
  }

  /** A chunk is far smaller than the limit. An empty one only mends a gap. */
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

  /** A reader sees the old file or the new, and never a part of either. */
  private keepNewestHalf(): void {
    const half = Math.floor(this.limit / 2);
    const end = readAt(this.descriptor, this.size - half, half);
    const kept = end.subarray(cleanStart(end));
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

/** Offsets count all of the output, so they stay true when the start is dropped. A missing file is an empty one. */
export function readLog(path: string, { from, limit }: Omit<OutputQuery, 'stream'>, ended: boolean): Output {
  let descriptor: number;
  try {
    descriptor = openSync(path, 'r');
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return { text: '', from: 0, next: 0, dropped: 0, more: false, ended };
    throw error;
  }
  try {
    const [heading = '', count = 0] = HEADING.exec(readAt(descriptor, 0, HEADING_BYTES).toString('latin1')) ?? [];
    const dropped = Number(count);
    const end = dropped + fstatSync(descriptor).size - heading.length;
    const start = Math.min(Math.max(from ?? end - limit, dropped), end);
    const bytes = readAt(descriptor, start - dropped + heading.length, Math.min(limit, end - start));
    const more = start + bytes.length < end;
    const first = from === undefined && start > dropped ? cleanStart(bytes) : 0;
    const last = more || !ended ? cleanEnd(bytes) : bytes.length;
    return { text: bytes.toString('utf8', first, last), from: start + first, next: start + last, dropped, more, ended };
  } finally {
    closeSync(descriptor);
  }
}
