// The files of a journal: segments of output, which are compressed once they are closed, and one event log.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode } from '@roam/protocol/errors';

const SEGMENT_NAME = /^(\d{16})\.seg(\.gz)?$/;

/** A segment is named after the offset at which it starts. */
export const segmentPath = (folder: string, offset: number) => join(folder, `${`${offset}`.padStart(16, '0')}.seg`);
export const compressedPath = (folder: string, offset: number) => `${segmentPath(folder, offset)}.gz`;
export const eventLogPath = (folder: string) => join(folder, 'events.log');

/** The starting offsets of a journal's segments, oldest first. */
export function listSegments(folder: string): number[] {
  const offsets = (ignoreMissingFile(() => readdirSync(folder)) ?? []).flatMap((name) => {
    const match = SEGMENT_NAME.exec(name);
    return match ? [Number(match[1])] : [];
  });
  return [...new Set(offsets)].sort((a, b) => a - b);
}

/** Returns undefined if the file is missing. Any file may be, because a holder compresses and deletes while others read. */
export function ignoreMissingFile<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw error;
  }
}
