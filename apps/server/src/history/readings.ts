// Long answers from the history thread. Each is pulled a piece at a time, so they take turns and memory stays flat.

import { asciicast } from './asciicast.ts';
import type { Floor } from './journal.ts';
import { readLines } from './lines.ts';
import { search } from './search.ts';
import { timeline } from './timeline.ts';

/**
 * A reading yields `undefined` to give way, and `null` once it has caught up with a live journal. It is then told
 * whether the program has ended.
 */
export const readings = { lines: readLines, search, asciicast, timeline };

export type ReadingName = keyof typeof readings;
export type ReadingQuery<Name extends ReadingName> = Parameters<(typeof readings)[Name]>[1];
export type Piece<Name extends ReadingName> =
  ReturnType<(typeof readings)[Name]> extends Generator<infer Yielded> ? NonNullable<Yielded> : never;

export interface ReadingControl {
  signal: AbortSignal;
  floor?: Floor;
  /** For a reading that follows the journal: resolves when the program has ended. */
  ended?: Promise<unknown>;
}
