import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { readTranscript, type TranscriptFormat } from '@roam/agents/transcript';
import type { Entry } from '@roam/protocol/conversation';
import { MIB } from '@roam/protocol/limits';

export interface TranscriptQuery {
  path: string;
  format: TranscriptFormat;
  limit: number;
}

/** A transcript can be hundreds of megabytes, so ever larger pieces of its end are read until there are enough entries. */
const TAIL_SIZES = [MIB, 8 * MIB, 64 * MIB];

/** The last result for a large file. An open page asks for the same transcript every few seconds. */
let cached: { version: unknown[]; entries: Entry[] } | undefined;

/**
 * Returns the last `limit` entries, and one more if there is one, so that the caller can tell that there are earlier
 * entries. Returns no entries if the file is missing, as it is before the first prompt.
 */
export function readTranscriptFile({ path, format, limit }: TranscriptQuery): Entry[] {
  let file: number;
  try {
    // The path comes from an agent's hook and could name a pipe. Opening a pipe without O_NONBLOCK would hang the thread.
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  } catch {
    return [];
  }
  try {
    const stats = fstatSync(file);
    const version = [path, format, limit, stats.size, stats.mtimeMs];
    if (cached && isDeepStrictEqual(cached.version, version)) return cached.entries;
    let entries: Entry[] = [];
    for (const tail of stats.isFile() ? TAIL_SIZES : []) {
      const start = Math.max(stats.size - tail, 0);
      const bytes = Buffer.alloc(stats.size - start);
      entries = readTranscript(
        format,
        bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start)),
        start,
      ) as Entry[];
      if (start === 0 || entries.length > limit) break;
    }
    const end = entries.slice(-limit - 1);
    if (stats.size > MIB) cached = { version, entries: end };
    return end;
  } finally {
    closeSync(file);
  }
}
