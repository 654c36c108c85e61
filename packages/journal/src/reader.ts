import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from 'node:fs';
import { constants, inflateRawSync } from 'node:zlib';
import { KIB, MIB } from '@roam/protocol/limits';
import type { SessionEvent } from '@roam/protocol/session-events';
import { compressedPath, eventLogPath, ignoreMissingFile, segmentPath } from './files.ts';
import { decodeRecords, type JournalRecord } from './records.ts';

const GZIP_HEADER_BYTES = 10;
const EVENT_LOG_HEADER_BYTES = 128;
/** How much of the event log to read at a time. The server parses a batch in a few milliseconds. */
const EVENT_BATCH_BYTES = 128 * KIB;
/** How much to read to learn which event is at a position. */
const PROBE_BYTES = KIB;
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

/** Reads the events after the one with the number `after`, in batches, so that memory use does not grow with the log. */
export function* scanEvents(folder: string, after = 0): Generator<SessionEvent[]> {
  // Each batch is looked up by its number, because the holder may replace the file with a shorter one at any time.
  const readBatch = (last: number) =>
    ignoreMissingFile(() => withFile(eventLogPath(folder), (file) => readBatchAfter(file, last))) ?? [];
  for (let batch = readBatch(after); batch.length > 0; batch = readBatch(batch.at(-1)?.number ?? after)) yield batch;
}

function readBatchAfter(file: OpenFile, after: number): SessionEvent[] {
  // Decoding the header throws if the log has a later format.
  decodeRecords(file.read(0, EVENT_LOG_HEADER_BYTES));
  for (let from = seekEvent(file, after); from < file.size; ) {
    const { events, end } = readSomeEvents(file, from, EVENT_BATCH_BYTES);
    const later = events.filter(({ number }) => number > after);
    if (later.length > 0) return later;
    from = end;
  }
  return [];
}

/** Returns a position in the event log that is shortly before the first event after `after`. */
export const findEventPosition = (folder: string, after: number) =>
  withFile(eventLogPath(folder), (file) => seekEvent(file, after));

/** Returns the number and the exact position of the first event that starts at or after `position`. */
export function findEventAt(folder: string, position: number): { number: number; position: number } | undefined {
  const { events, start } = withFile(eventLogPath(folder), (file) => readSomeEvents(file, position, PROBE_BYTES));
  return events[0] && { number: events[0].number, position: start };
}

/** Returns a position shortly before the first event after `after`. It searches back from the end, and then bisects. */
function seekEvent(file: OpenFile, after: number): number {
  const isEarlyEnough = (position: number) => {
    const [first] = readSomeEvents(file, position, PROBE_BYTES).events;
    return first !== undefined && first.number <= after + 1;
  };
  let high = file.size;
  let low = Math.max(high - PROBE_BYTES, 0);
  while (low > 0 && !isEarlyEnough(low)) [low, high] = [Math.max(low - (high - low) * 4, 0), low];
  while (high - low > 4 * PROBE_BYTES) {
    const middle = Math.floor((low + high) / 2);
    if (isEarlyEnough(middle)) low = middle;
    else high = middle;
  }
  return low;
}

/** Some events, and the positions in the log between which they lie. */
interface EventRange {
  events: SessionEvent[];
  start: number;
  end: number;
}

/** Reads the events in `length` bytes, or in more if those hold no whole event. */
function readSomeEvents(file: OpenFile, from: number, length: number): EventRange {
  const { records, start, end } = decodeRecords(file.read(from, length));
  const events = extractEvents(records);
  if (events.length > 0) return { events, start: from + start, end: from + end };
  return from + length < file.size ? readSomeEvents(file, from, length * 4) : { events, start: from, end: file.size };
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

interface OpenFile {
  size: number;
  read(position: number, maxLength: number): Buffer;
}

function withFile<Result>(path: string, use: (file: OpenFile) => Result): Result {
  const descriptor = openSync(path, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const read = (position: number, maxLength: number) => {
      const data = Buffer.allocUnsafe(Math.min(Math.max(size - position, 0), maxLength));
      return data.subarray(0, readSync(descriptor, data, 0, data.length, position));
    };
    return use({ size, read });
  } finally {
    closeSync(descriptor);
  }
}

export const readFrom = (path: string, position: number, maxLength = Number.POSITIVE_INFINITY) =>
  withFile(path, (file) => file.read(position, maxLength));

/** Skips gzip's own checksum, which would reject the whole file for a little damage. Each record has its own checksum. */
function decompress(compressed: Buffer): Buffer {
  try {
    return inflateRawSync(compressed.subarray(GZIP_HEADER_BYTES), { finishFlush: constants.Z_SYNC_FLUSH });
  } catch {
    return NOTHING;
  }
}
