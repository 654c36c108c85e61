import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import type { RecordReader } from '@roam/agents/adapter-api/entry-log';
import { tryParseJson } from '@roam/agents/adapter-api/lenient';
import { KIB, MIB } from '@roam/protocol/limits';
import { hashOf } from './text.ts';
import { type Bookmark, isAfter, parseRecord, type TranscriptItem, type TranscriptPiece } from './transcript-piece.ts';

/** A piece is read with the first of these sizes that holds a whole line. A still longer line is skipped. */
const PIECE_SIZES = [256 * KIB, 4 * MIB, 64 * MIB];
/** A file counts as only having grown if this much at its start, and just before the bookmark, is unchanged. */
const CHECKED_BYTES = KIB;
const NEWLINE = 0x0a;

type Read = (position: number, length: number) => Buffer;

function checkAt(read: Read, offset: number): string {
  const length = Math.min(offset, CHECKED_BYTES);
  return `${hashOf(Buffer.concat([read(0, length), read(offset - length, length)]))}`;
}

/** Returns whole lines. The file's last line needs no newline if it is whole JSON, and otherwise is still being written. */
function readLines(read: Read, start: number, size: number): Buffer {
  let bytes: Buffer = Buffer.alloc(0);
  for (const length of PIECE_SIZES) {
    bytes = read(start, length);
    const end = bytes.lastIndexOf(NEWLINE) + 1;
    const isLast = start + length >= size;
    if (isLast && tryParseJson(bytes.toString('utf8', end)) instanceof Object) return bytes;
    if (isLast || end > 0) return bytes.subarray(0, end);
  }
  return bytes;
}

function readPiece(read: Read, size: number, readRecord: RecordReader, from?: Bookmark, until?: number) {
  const isRestarted = from !== undefined && (from.offset > size || checkAt(read, from.offset) !== from.check);
  const start = isRestarted ? 0 : (from?.offset ?? 0);
  const bytes = readLines(read, start, size);
  const items: TranscriptItem[] = [];
  let end: TranscriptPiece['end'] = bytes.length > 0 && start + bytes.length < size ? 'size' : 'all';
  let length = 0;
  while (length < bytes.length) {
    const lineEnd = bytes.indexOf(NEWLINE, length) + 1 || bytes.length;
    const parsed = parseRecord(readRecord, bytes.toString('utf8', length, lineEnd), `${start + length}`);
    if (isAfter(parsed, until)) {
      end = 'time';
      break;
    }
    items.push(...parsed);
    length = lineEnd;
  }
  return { items, bookmark: { offset: start + length, check: checkAt(read, start + length) }, isRestarted, end };
}

/** Reads on from a bookmark, up to the time `until`. Returns undefined if the file is missing, as it is before the first prompt. */
export function readTranscriptFile(
  path: string,
  readRecord: RecordReader,
  from?: Bookmark,
  until?: number,
): TranscriptPiece | undefined {
  let file: number;
  try {
    // The path comes from an agent's hook and could name a pipe. Opening a pipe without O_NONBLOCK would hang the thread.
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  } catch {
    return undefined;
  }
  try {
    const stats = fstatSync(file);
    const read: Read = (position, length) => {
      const bytes = Buffer.allocUnsafe(Math.max(Math.min(length, stats.size - position), 0));
      return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, position));
    };
    return stats.isFile() ? readPiece(read, stats.size, readRecord, from, until) : undefined;
  } finally {
    closeSync(file);
  }
}
