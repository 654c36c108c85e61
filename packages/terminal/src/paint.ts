// Turns rows of cells back into text and escape sequences.

import { type Core, cellWidth, type Line, type ScreenBuffer, screenLine } from './internals.ts';
import { cellBackground, isErased, Pen } from './pen.ts';
import { readSpans } from './spans.ts';

export const moveTo = (x: number, y: number) => `\x1b[${y + 1};${x + 1}H`;

/** Moves to a column of the cursor's row. It names the row too, because in origin mode xterm would otherwise change rows. */
export function moveInCursorRow({ buffers: { active }, coreService }: Core, x: number): string {
  return moveTo(x, active.y - (coreService.decPrivateModes.origin ? active.scrollTop : 0));
}

/** Returns a cell's text, or a space if the cell is empty or a wide character would reach past `end`. */
function glyph(line: Line, x: number, end: number): string {
  return line.hasContent(x) && x + line.getWidth(x) <= end ? line.getString(x) : ' ';
}

/** `plain` is text alone, `ansi` is text with escape sequences for colours and links, and `spans` is text plus spans. */
export type RowFormat = 'plain' | 'ansi' | 'spans';

export function readRow(core: Core, line: Line, format: RowFormat = 'plain') {
  const text = format === 'ansi' ? paintRowWithoutMoves(line, new Pen(core)) : line.translateToString(true);
  const wrapped = line.isWrapped;
  return format === 'spans' ? { text, wrapped, spans: readSpans(core, line) } : { text, wrapped };
}

/** Returns a row's text with its attributes but no cursor movement, so that it suits a terminal of any width. */
function paintRowWithoutMoves(line: Line, pen: Pen): string {
  const end = Math.min(line.getTrimmedLength(), line.length);
  // The parts are joined at the end, because a string that is built with `+=` keeps every piece in memory.
  const parts: string[] = [];
  for (let x = 0; x < end; x += cellWidth(line, x)) parts.push(pen.toCell(line, x), line.getString(x) || ' ');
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
      x += cellWidth(line, x);
      continue;
    }
    const background = cellBackground(line, x);
    let run = 1;
    while (x + run < end && isErased(line, x + run) && cellBackground(line, x + run) === background) run++;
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

/** Moves to the next row by printing past the right edge, which is the only way to mark that row as wrapped. */
function wrapFrom(above: Line | undefined, pen: Pen, cols: number): string {
  const last = cols - 1;
  if (above && (above.hasContent(last) || above.getWidth(last) === 0)) return `${pen.reset()} \r\x1b[X`;
  // This wrap came from a wide character that did not fit, which left the last cell empty but with attributes.
  if (above && !isErased(above, last))
    return `\x1b[${cols}G${pen.toCell(above, last)}\u3000${pen.reset()}\r\x1b[${cols}X`;
  // The last cell has to stay empty, so it is printed to and then erased again.
  const overTheEdge = `${pen.reset()}\x1b[${cols}G  \r\x1b[X`;
  const erase = `${pen.toBackground(above ? cellBackground(above, last) : 0)}\x1b[X${pen.reset()}`;
  return `${overTheEdge}\x1b[A\x1b[${cols}G${erase}\x1b[B\r`;
}

/** Draws a whole screen, row by row. The cursor must be at the start of a blank row, at the terminal's top or bottom. */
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
