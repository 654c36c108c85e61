import { EntryLog } from '@roam/agents/adapter-api/entry-log';
import { tryParseJson } from '@roam/agents/adapter-api/lenient';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import type { TranscriptFormat } from '@roam/agents/transcript';
import type { Entry } from '@roam/protocol/conversation';
import { ConversationDatabase, type StorePlace } from '../host/conversations/database.ts';

export interface DatabaseTranscriptQuery extends StorePlace {
  format: TranscriptFormat;
  id: string;
  limit: number;
}

/** Not every record makes an entry, so this many records are read for each entry that is wanted, until there are enough. */
const RECORDS_PER_ENTRY = [2, 16];

/** Like `readTranscriptFile`, for an agent CLI that saves its conversations in a database. */
export function readTranscriptDatabase({ format, id, limit, ...place }: DatabaseTranscriptQuery): Entry[] {
  const adapter = findAdapter({ hooks: format });
  if (adapter?.conversations.type !== 'database') return [];
  const database = new ConversationDatabase(adapter.conversations, place);
  let entries: Entry[] = [];
  for (const factor of RECORDS_PER_ENTRY) {
    const count = factor * (limit + 1);
    const records = database.records(id, count);
    const log = new EntryLog();
    for (const { position, json } of records) adapter.readTranscriptRecord(tryParseJson(json), log, position);
    entries = log.entries as Entry[];
    if (records.length < count || entries.length > limit) break;
  }
  return entries.slice(-limit - 1);
}
