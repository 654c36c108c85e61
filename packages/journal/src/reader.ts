import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { constants, inflateRawSync } from 'node:zlib';
import { KIB, MIB } from '@roam/protocol/limits';
import type { SessionEvent } from '@roam/protocol/session-events';
import { compressedPath, eventLogPath, ignoreMissingFile, segmentPath } from './files.ts';
import { decodeRecords, type JournalRecord } from './records.ts';

const GZIP_HEADER_BYTES = 10;
/** How much of the event log to read at a time. It exceeds the largest event: a hook's payload with every byte escaped. */
const EVENT_WINDOW_BYTES = 8 * MIB;
const NOTHING = Buffer.alloc(0);

/** Reads a segment's intact records from the byte position `from`. Pass `position` as `from` to read what is added later. */
export function readSegment(folder: string, offset: number, from = 0): { records: JournalRecord[]; position: number } {
  const data =
    ignoreMissingFile(() => readFrom(segmentPath(folder, offset), from)) ??
    ignoreMissingFile(() => decompress(readFileSync(compressedPath(folder, offset))).subarray(from));
  const { records, end } = decodeRecords(data ?? NOTHING);
  return { records, position: from + end };
}

/** Reads the record that starts a segment, and little more of the file. Returns undefined if that record is damaged. */
export function readSegmentStart(folder: string, offset: number): (JournalRecord & { type: 'segment' }) | undefined {
  for (let length = 2 * KIB; length <= 128 * MIB; length *= 16) {
    const data =
      ignoreMissingFile(() => readFrom(segmentPath(folder, offset), 0, length)) ??
      ignoreMissingFile(() => decompress(readFrom(compressedPath(folder, offset), 0, length)));
    const [first] = decodeRecords(data ?? NOTHING).records;
    if (first) return first.type === 'segment' ? first : undefined;
  }
  return undefined;
}

/** Reads a whole event log in batches, so that memory use does not grow with the log. */
export function* scanEvents(folder: string): Generator<SessionEvent[]> {
  for (let from = 0; ; ) {
    const data = ignoreMissingFile(() => readFrom(eventLogPath(folder), from, EVENT_WINDOW_BYTES)) ?? NOTHING;
    const { records, end } = decodeRecords(data);
    yield extractEvents(records);
    if (data.length < EVENT_WINDOW_BYTES) return;
    from += end || data.length;
  }
}

const extractEvents = (records: JournalRecord[]) =>
  records.flatMap((record) => (record.type === 'event' ? [record.event] : []));

/** Reads the events from the byte position `from` to the end. */
export function readEvents(folder: string, from = 0): SessionEvent[] {
  const { records } = decodeRecords(ignoreMissingFile(() => readFrom(eventLogPath(folder), from)) ?? NOTHING);
  return extractEvents(records);
}

/** Reads ever larger pieces of the log's end until it finds an event, so a long log is not read whole. */
export function readLastEvent(folder: string): SessionEvent | undefined {
  const size = ignoreMissingFile(() => statSync(eventLogPath(folder)).size) ?? 0;
  for (let tail = 4 * KIB; ; tail *= 8) {
    const last = readEvents(folder, Math.max(size - tail, 0)).at(-1);
    if (last || tail >= size) return last;
  }
}

function readFrom(path: string, position: number, maxLength = Number.POSITIVE_INFINITY): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    const data = Buffer.allocUnsafe(Math.min(Math.max(fstatSync(descriptor).size - position, 0), maxLength));
    return data.subarray(0, readSync(descriptor, data, 0, data.length, position));
  } finally {
    closeSync(descriptor);
  }
}

/** Skips gzip's own checksum, which would reject the whole file for a little damage. Each record has its own checksum. */
function decompress(compressed: Buffer): Buffer {
  try {
    return inflateRawSync(compressed.subarray(GZIP_HEADER_BYTES), { finishFlush: constants.Z_SYNC_FLUSH });
  } catch {
    return NOTHING;
  }
}
