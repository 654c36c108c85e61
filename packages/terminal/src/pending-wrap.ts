// After a character in the last column, the cursor stays there, and the wrap is pending until the next character.

import type { IParser } from '@xterm/headless';
import { type Core, cellBefore, screenLine } from './internals.ts';
import { moveInCursorRow, paintCells } from './paint.ts';
import type { Pen } from './pen.ts';

/** roam's own sequence. It empties the cell in the last column, and leaves the wrap pending. Other terminals ignore it. */
const EMPTY_WRAP_CODE = 7502;

export const isWrapPending = ({ buffers, cols }: Core) => buffers.active.x >= cols;

/**
 * Returns the sequences that put the cursor in its place. The only way to get a pending wrap is to print in the last
 * column. If that cell has since been erased or scrolled away, a space stands in for it.
 */
export function placeCursor(core: Core, pen: Pen): string {
  const buffer = core.buffers.active;
  if (!isWrapPending(core)) return moveInCursorRow(core, buffer.x);
  const line = screenLine(buffer, buffer.y);
  const x = cellBefore(buffer);
  if (x !== undefined) return moveInCursorRow(core, x) + paintCells(line, pen, x, core.cols);
  const last = core.cols - 1;
  return `${moveInCursorRow(core, last)}${pen.toCell(line, last)} \x1b]${EMPTY_WRAP_CODE}\x07`;
}

export function understandEmptyWrap(core: Core, parser: Pick<IParser, 'registerOscHandler'>): void {
  parser.registerOscHandler(EMPTY_WRAP_CODE, () => {
    const buffer = core.buffers.active;
    screenLine(buffer, buffer.y).setCellFromCodepoint(core.cols - 1, 0, 1, core._inputHandler._curAttrData);
    return true;
  });
}
