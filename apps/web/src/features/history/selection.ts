// A selection in history. It is kept as row numbers, because most of the selected rows may not be in the page.

import type { HistoryRow } from '@roam/protocol/history';

/** A place between two characters. `offset` counts UTF-16 code units of the row's text, and may be past its end. */
export interface Position {
  row: number;
  offset: number;
}

export interface RowRange {
  start: Position;
  end: Position;
}

/** The anchor is where the selection was begun, and the focus is the end that moves. */
export interface RowSelection {
  anchor: Position;
  focus: Position;
}

/** Returns a row, or undefined if it is not loaded. */
export type RowAt = (number: number) => HistoryRow | undefined;

export const ROW_END = Number.MAX_SAFE_INTEGER;

/** The characters that end a word. They are those of xterm, so a double click selects a whole path or URL. */
const WORD = /[^\s()[\]{}',"`]+/g;

export const compare = (a: Position, b: Position) => a.row - b.row || a.offset - b.offset;

const rowText = (row: HistoryRow | undefined) => row?.spans.map(({ text }) => text).join('') ?? '';

export function toRange({ anchor, focus }: RowSelection): RowRange {
  return compare(anchor, focus) <= 0 ? { start: anchor, end: focus } : { start: focus, end: anchor };
}

/** Returns the selection that covers both what a drag began with, and what the pointer is on now. */
export function extend(origin: RowRange, current: RowRange): RowSelection {
  return compare(current.start, origin.start) < 0
    ? { anchor: origin.end, focus: current.start }
    : { anchor: origin.start, focus: current.end };
}

/** Returns the line that a position is in, with all the rows that it wraps onto. */
export function lineAt({ row }: Position, rowAt: RowAt): RowRange {
  let [first, last] = [row, row];
  while (rowAt(first)?.wrapped && rowAt(first - 1)) first--;
  while (rowAt(last + 1)?.wrapped) last++;
  return { start: { row: first, offset: 0 }, end: { row: last, offset: ROW_END } };
}

/** Returns the word at a position, even if it wraps. Between words, the range is empty. */
export function wordAt(position: Position, rowAt: RowAt): RowRange {
  const line = lineAt(position, rowAt);
  const texts = rowsIn(line, rowAt).map(rowText);
  const index = texts.slice(0, position.row - line.start.row).join('').length + position.offset;
  const word = [...texts.join('').matchAll(WORD)].find((word) => word.index + word[0].length >= index);
  if (!word || word.index > index) return { start: position, end: position };

  const positionOf = (offset: number, at = 0): Position => {
    const { length } = texts[at] ?? '';
    return offset > length ? positionOf(offset - length, at + 1) : { row: line.start.row + at, offset };
  };
  return { start: positionOf(word.index), end: positionOf(word.index + word[0].length) };
}

const rowsIn = ({ start, end }: RowRange, rowAt: RowAt) =>
  Array.from({ length: end.row - start.row + 1 }, (_, index) => rowAt(start.row + index));

const trimLine = (line: string) => line.replace(/ +$/, '');

/** Returns the selected text, or undefined if some of its rows are not loaded. */
export function loadedText(range: RowRange, rowAt: RowAt): string | undefined {
  let lines = '';
  for (let number = range.start.row; number <= range.end.row; number++) {
    const row = rowAt(number);
    if (!row) return undefined;
    const isLineEnd = number === range.end.row || !rowAt(number + 1)?.wrapped;
    lines += isLineEnd ? `${trimLine(rowText(row))}\n` : rowText(row);
  }
  return cutToRange(lines, range, rowAt(range.end.row));
}

/** Cuts the selected text out of `lines`, which has the whole of each selected row, as `roam logs` prints them. */
export function cutToRange(lines: string, { start, end }: RowRange, lastRow: HistoryRow | undefined): string {
  const afterEnd = Math.max(trimLine(rowText(lastRow)).length - end.offset, 0);
  return lines.slice(Math.min(start.offset, lines.indexOf('\n')), -1 - afterEnd);
}
