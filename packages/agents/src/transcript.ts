// Each built-in agent keeps a transcript of its own, as lines of JSON. None of the formats is documented.

import type { Entry } from '@roam/protocol/conversation';
import { EntryLog } from './adapter-api/entry-log.ts';
import { parseJson } from './adapter-api/lenient.ts';
import { claude } from './adapters/claude/transcript.ts';
import { codex } from './adapters/codex/transcript.ts';
import { gemini } from './adapters/gemini/transcript.ts';

/** By the profile's `hooks`. Hooks of one's own have Claude Code's form, and so does their transcript. */
const READERS = { claude, codex, gemini, own: claude };

export type TranscriptFormat = keyof typeof READERS;

/** `start` is where the bytes begin in their file. A line that is cut off, or is of an unknown kind, is passed over. */
export function readTranscript(format: TranscriptFormat, bytes: Buffer, start: number): Entry[] {
  const log = new EntryLog();
  for (let from = 0; from < bytes.length; ) {
    const end = bytes.indexOf(10, from) + 1 || bytes.length;
    READERS[format](parseJson(bytes.toString('utf8', from, end)), log, `${start + from}`);
    from = end;
  }
  return log.entries;
}
