import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { readTranscript, type TranscriptFormat } from '@roam/agents/transcript';
import type { Entry } from '@roam/protocol/conversation';
import { MIB } from '@roam/protocol/limits';

export interface TranscriptQuery {
  path: string;
  format: TranscriptFormat;
  limit: number;
}

/** A transcript can have hundreds of megabytes, so only as much of its end is read as is needed. */
const TAILS = [MIB, 8 * MIB, 64 * MIB];

/** A page that is left open asks every few seconds. */
let last: { version: string; entries: Entry[] } | undefined;

/** More than `limit` entries, if there are. Nothing for a file that is not there, as before the first prompt. */
export function readTranscriptFile({ path, format, limit }: TranscriptQuery): Entry[] {
  let file: number;
  try {
    // An agent's hook names the path, and a pipe would block the thread.
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  } catch {
    return [];
  }
  try {
    const stats = fstatSync(file);
    const version = JSON.stringify([path, format, limit, stats.size, stats.mtimeMs]);
    if (last?.version === version) return last.entries;
    let entries: Entry[] = [];
    for (const tail of stats.isFile() ? TAILS : []) {
      const start = Math.max(stats.size - tail, 0);
      const bytes = Buffer.alloc(stats.size - start);
      entries = readTranscript(format, bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start)), start);
      if (start === 0 || entries.length > limit) break;
    }
    const end = entries.slice(-limit - 1);
    if (stats.size > MIB) last = { version, entries: end };
    return end;
  } finally {
    closeSync(file);
  }
}
