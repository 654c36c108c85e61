import type { RecordReader } from '@roam/agents/adapter-api/entry-log';
import type { ConversationDatabase } from '../../host/conversations/database.ts';
import { type Bookmark, isAfter, parseRecord, type TranscriptItem, type TranscriptPiece } from './transcript-piece.ts';

const PIECE_RECORDS = 200;
/** The CLI changes its records while a turn goes on. So the last few are read again, and so is any with an open call. */
const CHANGING_RECORDS = 4;

const isOpenCall = (item: TranscriptItem) => item.type === 'tool' && item.output === null;

/** Like `readTranscriptFile`, for an agent CLI that saves its conversations in a database. */
export function readTranscriptDatabase(
  database: ConversationDatabase,
  id: string,
  readRecord: RecordReader,
  from?: Bookmark,
  until?: number,
): TranscriptPiece | undefined {
  let records = database.recordsFrom(id, from?.offset ?? 0, PIECE_RECORDS);
  const isRestarted = from !== undefined && records[0]?.position !== from.check;
  if (isRestarted) records = database.recordsFrom(id, 0, PIECE_RECORDS);

  const parsed = records.map((record) => ({ ...record, items: parseRecord(readRecord, record.json, record.position) }));
  const late = parsed.findIndex(({ items }) => isAfter(items, until));
  const taken = late < 0 ? parsed : parsed.slice(0, late);
  const isFull = taken.length === PIECE_RECORDS;
  const mayChange = ({ items }: (typeof taken)[number], index: number) =>
    index >= taken.length - CHANGING_RECORDS || (!isFull && items.some(isOpenCall));
  const next = taken.find(mayChange) ?? parsed[0];
  if (!next) return undefined;
  return {
    items: taken.flatMap(({ items }) => items),
    bookmark: { offset: next.number, check: next.position },
    isRestarted,
    end: late >= 0 ? 'time' : isFull ? 'size' : 'all',
  };
}
