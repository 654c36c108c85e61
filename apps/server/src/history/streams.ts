// The requests that the history thread answers as a stream. The server pulls one piece at a time, so that streams take
// turns on the thread, and memory use does not grow with the answer.

import { asciicast } from './asciicast.ts';
import type { HistoryCutoff } from './journal.ts';
import { readLines } from './lines.ts';
import { timeline } from './timeline.ts';

/**
 * Besides its pieces, a stream can yield two special values. `undefined` only lets other requests have a turn. `null`
 * means that the stream has caught up with a live journal: it is resumed when there is more to read, and the `yield`
 * then returns whether the program has ended.
 */
export const streams = { lines: readLines, asciicast, timeline };

export type StreamName = keyof typeof streams;
export type StreamQuery<Name extends StreamName> = Parameters<(typeof streams)[Name]>[1];
export type StreamPiece<Name extends StreamName> =
  ReturnType<(typeof streams)[Name]> extends Generator<infer Yielded> ? NonNullable<Yielded> : never;

export interface StreamControl {
  signal: AbortSignal;
  cutoff?: HistoryCutoff;
  /** Needed only by a stream that follows live output. It resolves when the program has ended. */
  ended?: Promise<unknown>;
}
