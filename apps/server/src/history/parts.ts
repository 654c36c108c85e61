import type { Size } from '@roam/protocol/terminal';
import { LRUCache } from 'lru-cache';
import type { Journal } from './journal.ts';
import { Replay, type ReplayOptions } from './replay.ts';

/** A piece of a journal that can be replayed alone: a segment, plus any segments after it whose own start is damaged. */
export interface Part extends Size {
  offset: number;
  time: number;
  firstRow: number;
  /** The part starts a run other than the first. */
  startsRun: boolean;
  /** Where the next part starts, if there is one. */
  next?: { offset: number; time: number; firstRow: number };
}

/** Each journal's parts, by journal key and offset. A segment's start never changes, so it has to be read only once. */
const cache = new LRUCache<string, Map<number, Part>>({ max: 16 });

/** `known` has parts whose starts the caller has already, by offset. */
export function listParts(journal: Journal, known?: Map<number, Part>): Part[] {
  const cached = cache.get(journal.key);
  // Two links that were made at the same offset share a key, but each view starts at the time of its own link.
  cached?.delete(journal.origin);
  const starts = journal
    .segments()
    .flatMap((offset) => cached?.get(offset) ?? known?.get(offset) ?? readStart(journal, offset));
  cache.set(journal.key, new Map(starts.map((start) => [start.offset, start])));
  return starts.map((start, index) => ({ ...start, next: starts[index + 1] }));
}

function readStart(journal: Journal, offset: number): Part[] {
  const start = journal.readStart(offset);
  if (!start) return [];
  const { time, firstRow, cols, rows, fresh, run } = start;
  return [{ offset, time, firstRow, cols, rows, startsRun: fresh && run > 1 }];
}

/** Returns the part that has the output just before this offset, or else the oldest part. */
export const partBefore = (parts: Part[], offset: number) => parts.findLast((part) => part.offset < offset) ?? parts[0];

/** Returns the parts that have any of the rows from `from` up to, but not including, `end`. */
export function partsWithRows(parts: Part[], from: number, end: number): Part[] {
  return parts.filter(({ firstRow, next }) => firstRow < end && (!next || next.firstRow > from));
}

/** Calls `onRow` for each row of this part: its history, and the rows of its last screen that no later part takes over. */
export function playRows(journal: Journal, { offset, next }: Part, options: ReplayOptions): Replay {
  const onRow: ReplayOptions['onRow'] = (row, number) => {
    if (!next || number < next.firstRow) options.onRow?.(row, number);
  };
  const replay = new Replay(journal, offset, { ...options, until: next?.offset, onRow }).finish();
  for (const [y, row] of replay.emulator.normalScreen().entries()) onRow(row, replay.nextRow + y);
  return replay;
}

/** Returns how many bytes of output before the oldest part were dropped at the size cap. */
export const droppedBytes = ({ origin }: Journal, [oldest]: Part[]) => (oldest?.offset ?? origin) - origin;
