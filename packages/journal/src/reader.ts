import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { constants, inflateRawSync } from 'node:zlib';
import { KIB } from '@roam/protocol/limits';
import type { SessionEvent } from '@roam/protocol/session-events';
import { compressedPath, eventLogPath, segmentPath, unlessMissing } from './files.ts';
import { decodeRecords, type JournalRecord } from './records.ts';

const GZIP_HEADER_BYTES = 10;
const NOTHING = Buffer.alloc(0);

/** Reads a segment's sound records from a byte position on. `position` is where to read again as it grows. */
export function readSegment(folder: string, offset: number, from = 0): { records: JournalRecord[]; position: number } {
  const data =
    unlessMissing(() => readFrom(segmentPath(folder, offset), from)) ??
    unlessMissing(() => decompress(readFileSync(compressedPath(folder, offset))).subarray(from));
  const { records, end } = decodeRecords(data ?? NOTHING);
  return { records, position: from + end };
}

/** Reads the events from a byte position on. */
export function readEvents(folder: string, from = 0): SessionEvent[] {
  const { records } = decodeRecords(unlessMissing(() => readFrom(eventLogPath(folder), from)) ?? NOTHING);
  return records.flatMap((record) => (record.type === 'event' ? [record.event] : []));
}

/** Reads no more of a long log than it must. */
export function readLastEvent(folder: string): SessionEvent | undefined {
  const size = unlessMissing(() => statSync(eventLogPath(folder)).size) ?? 0;
  for (let tail = 4 * KIB; ; tail *= 8) {
    const last = readEvents(folder, Math.max(size - tail, 0)).at(-1);
    if (last || tail >= size) return last;
  }
}

function readFrom(path: string, position: number): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    const data = Buffer.allocUnsafe(Math.max(fstatSync(descriptor).size - position, 0));
    return data.subarray(0, readSync(descriptor, data, 0, data.length, position));
  } finally {
    closeSync(descriptor);
  }
}

/** Passes over gzip's own checksum, which would reject the whole file: each record has one of its own. */
function decompress(compressed: Buffer): Buffer {
  try {
    return inflateRawSync(compressed.subarray(GZIP_HEADER_BYTES), { finishFlush: constants.Z_SYNC_FLUSH });
  } catch {
    return NOTHING;
  }
}
