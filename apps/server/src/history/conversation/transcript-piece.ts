// What the readers of transcript files and of transcript databases have in common.

import { EntryLog, type RecordReader, type ToolResult } from '@roam/agents/adapter-api/entry-log';
import { tryParseJson } from '@roam/agents/adapter-api/lenient';
import type { EntryContent } from '@roam/protocol/conversation';
import * as z from 'zod';

/** An entry's `id` is its name within the transcript. A result is that of a call in an earlier record. */
export type TranscriptItem = EntryContent | ({ type: 'result' } & ToolResult);

/** How far a transcript has been read. `check` shows whether what was read is still there. */
export const bookmarkSchema = z.object({ offset: z.int(), check: z.string() });
export type Bookmark = z.infer<typeof bookmarkSchema>;

export interface TranscriptPiece {
  items: TranscriptItem[];
  bookmark: Bookmark;
  /** The transcript has been rewritten, so this piece is from its start. */
  isRestarted: boolean;
  /** Why the piece ends: nothing more is saved, the next record is too late, or the piece is long enough. */
  end: 'all' | 'time' | 'size';
}

export function parseRecord(readRecord: RecordReader, json: string, position: string): TranscriptItem[] {
  const log = new EntryLog();
  readRecord(tryParseJson(json), log, position);
  return [...log.entries, ...log.otherResults.map((result) => ({ type: 'result' as const, ...result }))];
}

export const isAfter = (items: TranscriptItem[], time: number | undefined) =>
  time !== undefined && items.some((item) => item.type !== 'result' && Date.parse(item.time) > time);
