import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { constants, inflateRawSync } from 'node:zlib';
import { KIB, MIB } from '@roam/protocol/limits';
import type { SessionEvent } from '@roam/protocol/session-events';
import { compressedPath, eventLogPath, segmentPath, unlessMissing } from './files.ts';
import { decodeRecords, type JournalRecord } from './records.ts';

const GZIP_HEADER_BYTES = 10;
/** More than the largest event, a hook's payload with every byte escaped. */
const EVENT_WINDOW_BYTES = 8 * MIB;
const NOTHING = Buffer.alloc(0);

/** Reads a segment's sound records from a byte position on. `position` is where to read again as it grows. */
export function readSegment(folder: string, offset: number, from = 0): { records: JournalRecord[]; position: number } {
  const data =
    unlessMissing(() => readFrom(segmentPath(folder, offset), from)) ??
    unlessMissing(() => decompress(readFileSync(compressedPath(folder, offset))).subarray(from));
  const { records, end } = decodeRecords(data ?? NOTHING);
  return { records, position: from + end };
}

/** Reads the record that opens a segment, and little more of the file. Gives nothing if that record is damaged. */
export function readSegmentStart(folder: string, offset: number): (JournalRecord & { type: 'segment' }) | undefined {
  for (let length = 2 * KIB; length <= 128 * MIB; length *= 16) {
    const data =
      unlessMissing(() => readFrom(segmentPath(folder, offset), 0, length)) ??
      unlessMissing(() => decompress(readFrom(compressedPath(folder, offset), 0, length)));
    const [first] = decodeRecords(data ?? NOTHING).records;
    if (first) return first.type === 'segment' ? first : undefined;
  }
  return undefined;
}

/** Reads a whole event log in flat memory. */
export function* scanEvents(folder: string): Generator<SessionEvent[]> {
  for (let from = 0; ; ) {
    const data = unlessMissing(() => readFrom(eventLogPath(folder), from, EVENT_WINDOW_BYTES)) ?? NOTHING;
    const { records, end } = decodeRecords(data);
    yield eventsIn(records);
    if (data.length < EVENT_WINDOW_BYTES) return;
    from += end || data.length;
  }
}

const eventsIn = (records: JournalRecord[]) =>
  records.flatMap((record) => (record.type === 'event' ? [record.event] : []));

/** Reads the events from a byte position on. */
export function readEvents(folder: string, from = 0): SessionEvent[] {
  const { records } = decodeRecords(unlessMissing(() => readFrom(eventLogPath(folder), from)) ?? NOTHING);
  return eventsIn(records);
}

/** Reads no more of a long log than it must. */
export function readLastEvent(folder: string): SessionEvent | undefined {
  const size = unlessMissing(() => statSync(eventLogPath(folder)).size) ?? 0;
  for (let tail = 4 * KIB; ; tail *= 8) {
    const last = readEvents(folder, Math.max(size - tail, 0)).at(-1);
    if (last || tail >= size) return last;
  }
}

function readFrom(path: string, position: number, most = Number.POSITIVE_INFINITY): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    const data = Buffer.allocUnsafe(Math.min(Math.max(fstatSync(descriptor).size - position, 0), most));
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
