// Turns rows of cells back into text and escape sequences.

import { type Core, cellsOf, type Line, type ScreenBuffer, screenLine } from './internals.ts';
import { backgroundOf, isErased, Pen } from './pen.ts';
import { spansOf } from './spans.ts';

/** A cell's text, kept from spilling over `end`. */
function glyph(line: Line, x: number, end: number): string {
  return line.hasContent(x) && x + line.getWidth(x) <= end ? line.getString(x) : ' ';
}

/** Rows come as plain text, as text with escape sequences for colours and links, or as plain text and spans. */
export type RowFormat = 'plain' | 'ansi' | 'spans';

export function rowOf(core: Core, line: Line, format: RowFormat = 'plain') {
  const text = format === 'ansi' ? flowRow(line, new Pen(core)) : line.translateToString(true);
  const wrapped = line.isWrapped;
  return format === 'spans' ? { text, wrapped, spans: spansOf(core, line) } : { text, wrapped };
}

/** A row's text with its attributes and no cursor movement, so that it suits a terminal of any width. */
function flowRow(line: Line, pen: Pen): string {
  const end = Math.min(line.getTrimmedLength(), line.length);
  // Joined, as a string that is built by adding keeps every piece in memory.
  const parts: string[] = [];
  for (let x = 0; x < end; x += cellsOf(line, x)) parts.push(pen.toCell(line, x), line.getString(x) || ' ');
  parts.push(pen.reset());
  return parts.join('');
}

/** Draws the cells from `start` to `end` on a blank row, from the cursor on. Empty cells stay empty. */
export function paintCells(line: Line, pen: Pen, start: number, end: number): string {
  let out = '';
  let skipped = 0;
  for (let x = start; x < end; ) {
    const move = skipped > 0 ? `\x1b[${skipped}C` : '';
    if (!isErased(line, x)) {
      out += move + pen.toCell(line, x) + glyph(line, x, end);
      skipped = 0;
      x += cellsOf(line, x);
      continue;
    }
    const background = backgroundOf(line, x);
    let run = 1;
    while (x + run < end && isErased(line, x + run) && backgroundOf(line, x + run) === background) run++;
    if (background === 0) {
      skipped += run;
    } else {
      out += `${move}${pen.toBackground(background)}\x1b[${run}X`;
      skipped = run;
    }
    x += run;
  }
  return out;
}

/** Goes to the next row by running over the right edge, which alone marks that row as wrapped. */
function wrapFrom(above: Line | undefined, pen: Pen, cols: number): string {
  const last = cols - 1;
  if (above && (above.hasContent(last) || above.getWidth(last) === 0)) return `${pen.reset()} \r\x1b[X`;
  // A wide character that does not fit leaves the last cell empty, with its own attributes.
  if (above && !isErased(above, last))
    return `\x1b[${cols}G${pen.toCell(above, last)}\u3000${pen.reset()}\r\x1b[${cols}X`;
  const overTheEdge = `${pen.reset()}\x1b[${cols}G  \r\x1b[X`;
  const erase = `${pen.toBackground(above ? backgroundOf(above, last) : 0)}\x1b[X${pen.reset()}`;
  return `${overTheEdge}\x1b[A\x1b[${cols}G${erase}\x1b[B\r`;
}

/** Draws a whole screen, row by row, from the start of a blank row at the top or the bottom of the terminal. */
export function paintScreen(buffer: ScreenBuffer, pen: Pen, cols: number, rows: number): string {
  let out = '';
  for (let y = 0; y < rows; y++) {
    const line = screenLine(buffer, y);
    if (y > 0) out += line.isWrapped ? wrapFrom(screenLine(buffer, y - 1), pen, cols) : `${pen.reset()}\r\n`;
    out += paintCells(line, pen, 0, cols);
  }
  return out + pen.reset();
}

/** Marks the cursor's blank row as wrapped, leaving the rows above it alone. */
export function markWrapped(pen: Pen, cols: number): string {
  return `${wrapFrom(undefined, pen, cols)}\x1b[A\x1b[M`;
}
