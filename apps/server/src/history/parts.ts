import type { Size } from '@roam/protocol/terminal';
import type { Journal } from './journal.ts';
import { Replay, type ReplayOptions } from './replay.ts';

/** A stretch of a journal that plays alone: a segment, with any after it whose own start is damaged. */
export interface Part extends Size {
  offset: number;
  time: number;
  firstRow: number;
  opensRun: boolean;
  /** Where the next part starts, if there is one. */
  next?: { offset: number; time: number; firstRow: number };
}

/** A segment's start never changes, so each is read once for each of the journals that were last asked about. */
const known = new Map<string, Map<number, Part>>();
const KNOWN_JOURNALS = 16;

export function listParts(journal: Journal): Part[] {
  const starts = journal
    .segments()
    .flatMap((offset) => known.get(journal.key)?.get(offset) ?? readStart(journal, offset));
  known.delete(journal.key);
  known.set(journal.key, new Map(starts.map((start) => [start.offset, start])));
  for (const oldest of [...known.keys()].slice(0, -KNOWN_JOURNALS)) known.delete(oldest);
  return starts.map((start, index) => ({ ...start, next: starts[index + 1] }));
}

function readStart(journal: Journal, offset: number): Part[] {
  const start = journal.readStart(offset);
  if (!start) return [];
  const { time, firstRow, cols, rows, fresh, run } = start;
  return [{ offset, time, firstRow, cols, rows, opensRun: fresh && run > 1 }];
}

/** The part that has the output just before this offset, or else the oldest. */
export const partBefore = (parts: Part[], offset: number) => parts.findLast((part) => part.offset < offset) ?? parts[0];

/** The parts that have any of the rows from `from` up to `end`. */
export function partsWithRows(parts: Part[], from: number, end: number): Part[] {
  return parts.filter(({ firstRow, next }) => firstRow < end && (!next || next.firstRow > from));
}

/** Gives each row whose number belongs to this part: its history, and its last screen if no later part carries that on. */
export function playRows(journal: Journal, { offset, next }: Part, options: ReplayOptions): Replay {
  const onRow: ReplayOptions['onRow'] = (row, number) => {
    if (!next || number < next.firstRow) options.onRow?.(row, number);
  };
  const replay = new Replay(journal, offset, { ...options, until: next?.offset, onRow }).finish();
  for (const [y, row] of replay.emulator.normalScreen().entries()) onRow(row, replay.nextRow + y);
  return replay;
}

/** How much output before the oldest part was dropped at the size cap. */
export const droppedBytes = ({ origin }: Journal, [oldest]: Part[]) => (oldest?.offset ?? origin) - origin;
