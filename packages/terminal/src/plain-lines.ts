// A flood consists mostly of plain lines: text, tabs and colours, ended by CR LF. The rows that such lines take can be
// calculated without drawing them.

import { toText } from '@roam/protocol/frames';
import type { Row } from './snapshot.ts';

export interface Layout {
  cols: number;
  tabs: Record<number, boolean | undefined>;
  unicodeService: { wcwidth(code: number): number };
}

const TAB = 0x09;
const LINE_FEED = 0x0a;
const RETURN = 0x0d;
const ESC = 0x1b;
const CSI = 0x5b;
const ERASE_LINE = 0x4b;
const SGR = 0x6d;
const SOFT_HYPHEN = 0xad;
const FIRST_WIDE = 0x1100;

const isPrintable = (byte: number) => byte >= 0x20 && byte < 0x7f;

function afterTab(x: number, { cols, tabs }: Layout): number {
  if (x >= cols - 1) return x;
  let stop = x + 1;
  while (stop < cols - 1 && !tabs[stop]) stop++;
  return stop;
}

/**
 * Scans whole plain lines from `start`, which must be at the start of a row, up to the first line that is not plain.
 * Returns where they end, how many there are, and how many rows they take. The data must be valid UTF-8.
 */
export function measureLines(data: Uint8Array, start: number, layout: Layout, maxLines = data.length) {
  const { cols } = layout;
  const limit = data.length;
  let end = start;
  let lines = 0;
  let rows = 0;
  let wraps = 0;
  let x = 0;
  for (let at = start; at < limit; ) {
    const byte = data[at++] as number;
    if (isPrintable(byte)) {
      const next = at;
      while (at < limit && isPrintable(data[at] as number)) at++;
      for (x += 1 + at - next; x > cols; x -= cols) wraps++;
    } else if (byte === ESC) {
      if (at + 1 >= limit || data[at++] !== CSI) break;
      const first = at;
      while (at < limit - 1 && (data[at] as number) >= 0x30 && (data[at] as number) <= 0x3b) at++;
      if (data[at] !== SGR && (data[at] !== ERASE_LINE || at > first)) break;
      at++;
    } else if (byte === RETURN) {
      while (at < limit && data[at] === RETURN) at++;
      if (at === limit || data[at++] !== LINE_FEED) break;
      end = at;
      rows += wraps + 1;
      if (++lines === maxLines) break;
      wraps = 0;
      x = 0;
    } else if (byte >= 0xc2) {
      const following = byte >= 0xf0 ? 3 : byte >= 0xe0 ? 2 : 1;
      if (at + following > limit) break;
      let code = byte & (0x3f >> following);
      for (const stop = at + following; at < stop; at++) code = (code << 6) | ((data[at] as number) & 0x3f);
      const width = code === SOFT_HYPHEN || code < 0xa0 ? 0 : layout.unicodeService.wcwidth(code);
      if (width === 0) break;
      x += width;
      if (x <= cols) continue;
      wraps++;
      x = width;
    } else if (byte === TAB) {
      x = afterTab(x, layout);
    } else {
      break;
    }
  }
  return { end, lines, rows };
}

/** Returns the start of the line that is `count` lines after the line at `start`. A negative `count` goes backwards. */
export function lineStart(data: Uint8Array, start: number, count: number): number {
  let at = start;
  for (let left = count; left > 0; left--) at = data.indexOf(LINE_FEED, at) + 1;
  for (let left = count; left < 0; left++) at = data.lastIndexOf(LINE_FEED, at - 2) + 1;
  return at;
}

/** Returns the SGR sequences that still affect the attributes after these lines: all of them from the last reset on. */
export function extractActiveColours(lines: Uint8Array): Uint8Array {
  const sequences: Uint8Array[] = [];
  for (let at = lines.lastIndexOf(ESC); at >= 0; at = at > 0 ? lines.lastIndexOf(ESC, at - 1) : -1) {
    if (lines[at + 2] === ERASE_LINE) continue;
    const sequence = lines.subarray(at, lines.indexOf(SGR, at) + 1);
    sequences.push(sequence);
    if (sequence.length === 3 || (sequence.length === 4 && sequence[2] === 0x30)) break;
  }
  const joined = new Uint8Array(sequences.reduce((sum, { length }) => sum + length, 0));
  let at = joined.length;
  for (const sequence of sequences) {
    at -= sequence.length;
    joined.set(sequence, at);
  }
  return joined;
}

/** Calls `onRow` with each row that these plain lines would take, without colours. */
export function forEachPlainRow(lines: Uint8Array, layout: Layout, onRow: (row: Row) => void): void {
  const texts = toText(lines)
    .replace(/\x1b\[[\d;:]*[mK]|\r/g, '')
    .split('\n');
  texts.pop();
  for (const text of texts) {
    if (surelyFits(text, layout.cols)) onRow({ text, wrapped: false });
    else wrapLine(text, layout, onRow);
  }
}

function surelyFits(text: string, cols: number): boolean {
  let width = text.length;
  for (let at = 0; at < text.length && width <= cols; at++) {
    const code = text.charCodeAt(at);
    if (code === TAB) return false;
    if (code >= FIRST_WIDE) width++;
  }
  return width <= cols;
}

function wrapLine(line: string, layout: Layout, onRow: (row: Row) => void): void {
  let row = { text: '', wrapped: false };
  let x = 0;
  let filled = 0;
  for (const character of line) {
    if (character === '\t') {
      x = afterTab(x, layout);
      continue;
    }
    const width = layout.unicodeService.wcwidth(character.codePointAt(0) as number);
    if (x + width > layout.cols) {
      onRow(row);
      row = { text: '', wrapped: true };
      x = filled = 0;
    }
    row.text += x > filled ? ' '.repeat(x - filled) + character : character;
    x = filled = x + width;
  }
  onRow(row);
}
