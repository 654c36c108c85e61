// Each built-in agent CLI saves a transcript of its conversation, as lines of JSON. None of the formats is documented.

import type { EntryContent } from '@roam/protocol/conversation';
import * as z from 'zod';
import { EntryLog } from './adapter-api/entry-log.ts';
import { tryParseJson } from './adapter-api/lenient.ts';
import { findAdapter, OWN_HOOKS_FORMAT } from './adapters/find-adapter.ts';
import type { Profile } from './profile/schema.ts';

/** The `hooks` key of the agent's profile. */
export type TranscriptFormat = NonNullable<Profile['hooks']>;

/**
 * Parses a transcript, or the end of one. `fileOffset` is the position of `bytes` in the file, which keeps the
 * entries' ids the same however much is read. Lines that are incomplete or of an unknown kind are skipped.
 */
export function readTranscript(format: TranscriptFormat, bytes: Buffer, fileOffset: number): EntryContent[] {
  const { readTranscriptRecord } = findAdapter({ hooks: format }) ?? OWN_HOOKS_FORMAT;
  const log = new EntryLog();
  let lineStart = 0;
  while (lineStart < bytes.length) {
    const newline = bytes.indexOf(0x0a, lineStart);
    const lineEnd = newline < 0 ? bytes.length : newline + 1;
    readTranscriptRecord(tryParseJson(bytes.toString('utf8', lineStart, lineEnd)), log, `${fileOffset + lineStart}`);
    lineStart = lineEnd;
  }
  return log.entries;
}

const timedSchema = z.object({ timestamp: z.coerce.date() });

/** Parses the records at the end of a transcript that were written since `time`, newest first. */
export function recordsSince(transcript: string, time: number): unknown[] {
  const records: unknown[] = [];
  for (const line of transcript.split('\n').reverse()) {
    const record = tryParseJson(line);
    const written = timedSchema.safeParse(record).data?.timestamp.getTime();
    if (written !== undefined && written < time) break;
    if (written !== undefined) records.push(record);
  }
  return records;
}
