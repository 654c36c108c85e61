// Encodes and decodes records, of which both segments and the event log consist. docs/journal.md has the byte layout.

import { crc32 } from 'node:zlib';
import { RoamError } from '@roam/protocol/errors';
import { decodeFrame, encodeFrame, toBytes, toText } from '@roam/protocol/frames';
import type { SessionEvent } from '@roam/protocol/session-events';
import type { Size } from '@roam/protocol/terminal';

export const JOURNAL_VERSION = 1;
/** The version of an event log from which old events have been dropped. A reader of version 1 would assume that none were. */
export const TRIMMED_EVENT_LOG_VERSION = 2;

export interface SegmentStart extends Size {
  /** The number of the next row to become history. */
  firstRow: number;
  run: number;
  /** Escape sequences that draw the screen as it was when the segment began. */
  snapshot: Uint8Array;
  /** True when a run begins here, on a new terminal. */
  fresh: boolean;
}

type Content =
  | ({ type: 'segment'; version: number } & SegmentStart)
  | { type: 'output'; bytes: Uint8Array }
  | ({ type: 'resize' } & Size)
  /** Output that could not be written. */
  | { type: 'gap'; length: number }
  | { type: 'event-log'; version: number }
  | { type: 'event'; event: SessionEvent };

export type JournalRecord = Content & { offset: number; time: number };

const TYPES = ['segment', 'output', 'resize', 'gap', 'event-log', 'event'] as const;

/** Starts every record. Payloads are UTF-8, where 0xff and 0xfe never occur, so a program's output cannot imitate a record. */
const MARKER = Buffer.from([0xff, 0x52, 0x4a, 0xfe]);
const FIELD_OFFSET = { checksum: 4, type: 8, length: 9, offset: 13, time: 19, payload: 25 };

/** Returns the next record's offset. A resize and a new run each count as 1, so an offset shows if a client has seen them. */
export function offsetAfter(record: JournalRecord): number {
  if (record.type === 'output') return record.offset + record.bytes.length;
  if (record.type === 'gap') return record.offset + record.length;
  return record.offset + (record.type === 'resize' || (record.type === 'segment' && record.fresh) ? 1 : 0);
}

/**
 * Returns how many bytes were lost between `offset` and this record. A gap of 1 before a new run is not a loss: after an
 * empty segment, a run skips one offset so that its segment gets a file name of its own.
 */
export function missingBefore(record: JournalRecord, offset: number): number {
  const missing = record.offset - offset;
  return missing === 1 && record.type === 'segment' && record.fresh ? 0 : missing;
}

/** If the record fits in `scratch`, the result is a part of that buffer. */
export function encodeRecord(record: JournalRecord, scratch?: Buffer): Buffer {
  const payload = encodePayload(record);
  const length = FIELD_OFFSET.payload + payload.length;
  const encoded = scratch && length <= scratch.length ? scratch.subarray(0, length) : Buffer.allocUnsafe(length);
  encoded.set(MARKER);
  encoded.writeUInt8(TYPES.indexOf(record.type) + 1, FIELD_OFFSET.type);
  encoded.writeUInt32BE(payload.length, FIELD_OFFSET.length);
  encoded.writeUIntBE(record.offset, FIELD_OFFSET.offset, 6);
  encoded.writeUIntBE(record.time, FIELD_OFFSET.time, 6);
  encoded.set(payload, FIELD_OFFSET.payload);
  encoded.writeUInt32BE(crc32(encoded.subarray(FIELD_OFFSET.type)), FIELD_OFFSET.checksum);
  return encoded;
}

export const encodeEvent = (event: SessionEvent) =>
  encodeRecord({ type: 'event', event, offset: event.offset, time: event.time });

function encodePayload({ offset: _offset, time: _time, ...content }: JournalRecord): Uint8Array {
  if (content.type === 'output') return content.bytes;
  if (content.type !== 'segment') return toBytes(JSON.stringify(content));
  const { snapshot, ...header } = content;
  return encodeFrame(header, snapshot);
}

/**
 * Reads every intact record, and skips damage and unknown types. `start` is the position of the first record, and `end`
 * is the position after the last intact one.
 */
export function decodeRecords(data: Buffer): { records: JournalRecord[]; start: number; end: number } {
  const records: JournalRecord[] = [];
  let start = 0;
  let end = 0;
  for (let at = data.indexOf(MARKER); at >= 0 && at + FIELD_OFFSET.payload <= data.length; ) {
    const stop = at + FIELD_OFFSET.payload + data.readUInt32BE(at + FIELD_OFFSET.length);
    const isIntact =
      stop <= data.length &&
      crc32(data.subarray(at + FIELD_OFFSET.type, stop)) === data.readUInt32BE(at + FIELD_OFFSET.checksum);
    if (isIntact) {
      const record = decodeRecord(data.subarray(at, stop));
      if (records.length === 0) start = at;
      if (record) records.push(record);
      end = stop;
    }
    at = data.indexOf(MARKER, isIntact ? stop : at + 1);
  }
  return { records, start, end };
}

function decodeRecord(encoded: Buffer): JournalRecord | undefined {
  const type = TYPES[encoded.readUInt8(FIELD_OFFSET.type) - 1];
  if (!type) return undefined;
  const offset = encoded.readUIntBE(FIELD_OFFSET.offset, 6);
  const time = encoded.readUIntBE(FIELD_OFFSET.time, 6);
  const payload = encoded.subarray(FIELD_OFFSET.payload);
  if (type === 'output') return { type, offset, time, bytes: payload };

  let content: Content;
  if (type === 'segment') {
    const frame = decodeFrame<Extract<Content, { type: 'segment' }>>(payload);
    content = { ...frame.header, snapshot: frame.payload };
  } else {
    content = JSON.parse(toText(payload));
  }
  const latest = type === 'event-log' ? TRIMMED_EVENT_LOG_VERSION : JOURNAL_VERSION;
  if ('version' in content && content.version > latest) {
    throw new RoamError(
      'unsupported-version',
      `This journal has format ${content.version}, and this roam reads up to ${latest}.`,
      'Upgrade roam.',
    );
  }
  return { ...content, offset, time };
}
