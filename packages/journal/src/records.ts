// The record, which both segments and the event log are made of. docs/journal.md has the layout.

import { crc32 } from 'node:zlib';
import { RoamError } from '@roam/protocol/errors';
import { decodeFrame, encodeFrame, toBytes, toText } from '@roam/protocol/frames';
import type { SessionEvent } from '@roam/protocol/session-events';
import type { Size } from '@roam/protocol/terminal';

export const JOURNAL_VERSION = 1;

export interface SegmentStart extends Size {
  /** The number of the next row to become history. */
  firstRow: number;
  run: number;
  /** Draws the screen as it was when the segment began. */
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

/** Payloads are UTF-8, where these bytes never occur, so output cannot imitate a record. */
const MARKER = Buffer.from([0xff, 0x52, 0x4a, 0xfe]);
const AT = { checksum: 4, type: 8, length: 9, offset: 13, time: 19, payload: 25 };

/** Where the next record begins. A resize and a new run each take one offset, so a client can tell if it saw them. */
export function offsetAfter(record: JournalRecord): number {
  if (record.type === 'output') return record.offset + record.bytes.length;
  if (record.type === 'gap') return record.offset + record.length;
  return record.offset + (record.type === 'resize' || (record.type === 'segment' && record.fresh) ? 1 : 0);
}

/** How much was lost between `offset` and this record. A run that follows an empty segment passes over one offset. */
export function missingBefore(record: JournalRecord, offset: number): number {
  const missing = record.offset - offset;
  return missing === 1 && record.type === 'segment' && record.fresh ? 0 : missing;
}

export function encodeRecord(record: JournalRecord): Buffer {
  const payload = payloadOf(record);
  const encoded = Buffer.allocUnsafe(AT.payload + payload.length);
  encoded.set(MARKER);
  encoded.writeUInt8(TYPES.indexOf(record.type) + 1, AT.type);
  encoded.writeUInt32BE(payload.length, AT.length);
  encoded.writeUIntBE(record.offset, AT.offset, 6);
  encoded.writeUIntBE(record.time, AT.time, 6);
  encoded.set(payload, AT.payload);
  encoded.writeUInt32BE(crc32(encoded.subarray(AT.type)), AT.checksum);
  return encoded;
}

function payloadOf({ offset: _offset, time: _time, ...content }: JournalRecord): Uint8Array {
  if (content.type === 'output') return content.bytes;
  if (content.type !== 'segment') return toBytes(JSON.stringify(content));
  const { snapshot, ...header } = content;
  return encodeFrame(header, snapshot);
}

/** Reads every sound record, skipping damage and unknown types. `end` is where the last sound one stops. */
export function decodeRecords(data: Buffer): { records: JournalRecord[]; end: number } {
  const records: JournalRecord[] = [];
  let end = 0;
  for (let at = data.indexOf(MARKER); at >= 0 && at + AT.payload <= data.length; ) {
    const stop = at + AT.payload + data.readUInt32BE(at + AT.length);
    const isSound =
      stop <= data.length && crc32(data.subarray(at + AT.type, stop)) === data.readUInt32BE(at + AT.checksum);
    if (isSound) {
      const record = decodeRecord(data.subarray(at, stop));
      if (record) records.push(record);
      end = stop;
    }
    at = data.indexOf(MARKER, isSound ? stop : at + 1);
  }
  return { records, end };
}

function decodeRecord(encoded: Buffer): JournalRecord | undefined {
  const type = TYPES[encoded.readUInt8(AT.type) - 1];
  if (!type) return undefined;
  const offset = encoded.readUIntBE(AT.offset, 6);
  const time = encoded.readUIntBE(AT.time, 6);
  const payload = encoded.subarray(AT.payload);
  if (type === 'output') return { type, offset, time, bytes: payload };

  let content: Content;
  if (type === 'segment') {
    const frame = decodeFrame<Extract<Content, { type: 'segment' }>>(payload);
    content = { ...frame.header, snapshot: frame.payload };
  } else {
    content = JSON.parse(toText(payload));
  }
  if ('version' in content && content.version > JOURNAL_VERSION) {
    throw new RoamError(
      'unsupported-version',
      `This journal has format ${content.version}, and this roam reads up to ${JOURNAL_VERSION}.`,
      'Upgrade roam.',
    );
  }
  return { ...content, offset, time };
}
