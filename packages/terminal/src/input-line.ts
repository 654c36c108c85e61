// Finds the line in which the user is typing, on the screen of a shell, an editor or an agent.

import { isPasswordPrompt } from '@roam/protocol/password-prompt';
import { type Core, cellWidth, getCore, HAS_EXTENDED, type Line, screenLine } from './internals.ts';
import { INVERSE } from './pen.ts';

/** A cell's attributes, packed as xterm packs them. */
export interface CellStyle {
  fg: number;
  bg: number;
}

/** The text on both sides of the caret, cell by cell. A wide character is followed by an empty string. */
export interface LineText {
  /** The whole row up to the caret, so its length is the caret's column. */
  before: string[];
  /** The typed text from the caret on, which an insertion would move to the right. */
  after: string[];
}

export interface InputLine extends LineText {
  y: number;
  /** The first column that text cannot take: that of a box's border, or the last column. */
  edge: number;
  /** The caret is the terminal's cursor, or a cell that the program draws in inverse video, or is not shown. */
  caret: 'cursor' | 'inverse' | 'hidden';
  /** The style of the character before the caret. */
  style: CellStyle;
  /** A line editor reads the keys. Those of shells and agents show it by turning bracketed paste on. */
  hasEditor: boolean;
}

/** What the predictor needs to know of a terminal. */
export interface PredictedScreen {
  /** Returns undefined while the program is in the middle of a synchronized frame. */
  inputLine(): InputLine | undefined;
  widthOf(code: number): number;
}

const BORDER = /^[\u2500-\u259f]$/;

/** `terminal` is an xterm, headless or in a browser. */
export function predictedScreen(terminal: object): PredictedScreen {
  const core = getCore(terminal);
  return { inputLine: () => readInputLine(core), widthOf: (code) => core.unicodeService.wcwidth(code) };
}

function readInputLine(core: Core): InputLine | undefined {
  const { synchronizedOutput, bracketedPasteMode: hasEditor } = core.coreService.decPrivateModes;
  if (synchronizedOutput) return undefined;
  const { x, y, caret } = findCaret(core);
  const line = screenLine(core.buffers.active, y);
  const cells = Array.from({ length: core.cols }, (_, at) =>
    line.getWidth(at) === 0 ? '' : line.getString(at) || ' ',
  );
  const styleAt = (at: number) => ({
    fg: at === x && caret === 'inverse' ? line.getFg(at) & ~INVERSE : line.getFg(at),
    bg: line.getBg(at) & ~HAS_EXTENDED,
  });
  const style = styleAt(Math.max(x - 1, 0));
  const border = cells.findIndex((cell, at) => at >= x && BORDER.test(cell));
  const edge = border < 0 ? core.cols - 1 : border;

  // Typed text ends at a gap, or where another style shows that a hint or a suggestion begins.
  let end = x;
  for (let at = x; at < edge && at < end + 2; at++) {
    if (cells[at] === ' ') continue;
    if (styleAt(at).fg !== style.fg || styleAt(at).bg !== style.bg) break;
    end = at + 1;
  }
  return { y, before: cells.slice(0, x), after: cells.slice(x, end), edge, caret, style, hasEditor };
}

/** Some agents hide the terminal's cursor, leave it somewhere else, and draw a caret of their own. */
function findCaret(core: Core): Pick<InputLine, 'y' | 'caret'> & { x: number } {
  const buffer = core.buffers.active;
  const cursor = { x: buffer.x, y: buffer.y };
  if (isDrawnCaret(screenLine(buffer, cursor.y), cursor.x)) return { ...cursor, caret: 'inverse' };
  if (!core.coreService.isCursorHidden) return { ...cursor, caret: 'cursor' };
  // A command that an agent runs, such as sudo, prints its prompt at the cursor, and leaves the agent's caret in place.
  if (isPasswordPrompt(screenLine(buffer, cursor.y).translateToString(false, 0, cursor.x)))
    return { ...cursor, caret: 'hidden' };
  for (let y = core.rows - 1; y >= 0; y--) {
    const line = screenLine(buffer, y);
    for (let x = 0; x < core.cols; x++) if (isDrawnCaret(line, x)) return { x, y, caret: 'inverse' };
  }
  return { ...cursor, caret: 'hidden' };
}

/** Whether this is a single character in inverse video. */
function isDrawnCaret(line: Line, x: number): boolean {
  const isInverse = (at: number) => at >= 0 && at < line.length && (line.getFg(at) & INVERSE) !== 0;
  return isInverse(x) && !isInverse(x - 1) && !isInverse(x + cellWidth(line, x));
}
