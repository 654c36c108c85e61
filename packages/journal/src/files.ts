import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '@roam/protocol/errors';

const SEGMENT_NAME = /^(\d{16})\.seg(\.gz)?$/;

/** A segment is named after the offset at which it starts. */
export const segmentPath = (folder: string, offset: number) => join(folder, `${`${offset}`.padStart(16, '0')}.seg`);
export const compressedPath = (folder: string, offset: number) => `${segmentPath(folder, offset)}.gz`;
export const eventLogPath = (folder: string) => join(folder, 'events.log');

/** The starting offsets of a journal's segments, oldest first. */
export function listSegments(folder: string): number[] {
  const offsets = (unlessMissing(() => readdirSync(folder)) ?? []).flatMap((name) => {
    const match = SEGMENT_NAME.exec(name);
    return match ? [Number(match[1])] : [];
  });
  return [...new Set(offsets)].sort((a, b) => a - b);
}

/** A holder compresses and drops segments while others read, so any file may be gone. */
export function unlessMissing<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}
