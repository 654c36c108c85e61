import { Unicode11Addon } from '@xterm/addon-unicode11';
import { type Attributes, type Core, cellBefore, coreOf, type Line, screenLine } from './internals.ts';
import { keepLinksByCell } from './links.ts';
import { backgroundOf } from './pen.ts';
import { printByCells } from './print.ts';

/** Options that every xterm showing a session must have. */
export const SHARED_OPTIONS = {
  allowProposedApi: true,
  logLevel: 'off',
  vtExtensions: { kittyKeyboard: true },
} as const;

/** Makes a terminal new again. xterm's own reset keeps the cursor's visibility, newline mode, title and colours. */
export const FULL_RESET = '\x1bc\x1b[?25h\x1b[20l\x1b]2;\x07\x1b]104\x07\x1b]110\x07\x1b]111\x07\x1b]112\x07';

interface Alignable {
  loadAddon(addon: Unicode11Addon): void;
  unicode: { activeVersion: string };
}

/**
 * Makes an xterm, headless or in a browser, draw the same screen from the same bytes as every other. It also keeps
 * xterm out of the few states that other terminals do not have, and that no snapshot could describe.
 */
export function alignTerminal(terminal: Alignable): void {
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = '11';
  const core = coreOf(terminal);
  saveCursorByScreenRow(core);
  tidyAfterEdits(core);
  keepLinksByCell(core);
  swapKeyboardWithScreen(core);
  printByCells(core);
}

export function usesKittyKeyboard(terminal: object): boolean {
  return coreOf(terminal).coreService.kittyKeyboard.flags !== 0;
}

/**
 * xterm saves the cursor's row counted from the top of the scrollback, so where it comes back depends on how full
 * that is. Other terminals count from the top of the screen, and restore the underline and all four character sets.
 */
function saveCursorByScreenRow({ _inputHandler: handler, buffers }: Core): void {
  const { saveCursor, restoreCursor, softReset } = handler;

  handler.saveCursor = () => {
    saveCursor.call(handler);
    buffers.active.savedY = buffers.active.y;
    copyUnderline(handler._curAttrData, buffers.active.savedCurAttrData);
    return true;
  };
  handler.restoreCursor = () => {
    const buffer = buffers.active;
    buffer.savedCharsets.length = 4;
    buffer.savedY += buffer.ybase;
    restoreCursor.call(handler);
    buffer.savedY -= buffer.ybase;
    copyUnderline(buffer.savedCurAttrData, handler._curAttrData);
    return true;
  };
  handler.softReset = (params) => {
    softReset.call(handler, params);
    buffers.active.savedY = 0;
    copyUnderline(handler._curAttrData, buffers.active.savedCurAttrData);
    return true;
  };
}

/** A link is no part of the saved cursor. */
function copyUnderline(from: Attributes, to: Attributes): void {
  to.extended = to.extended.clone();
  to.extended._ext = from.extended._ext;
  to.updateExtended();
}

/** Each screen has its own keyboard flags. xterm swaps them even when asked for the screen that it already shows. */
function swapKeyboardWithScreen({ _inputHandler: handler, buffers, coreService }: Core): void {
  for (const name of ['setModePrivate', 'resetModePrivate'] as const) {
    const change = handler[name];
    handler[name] = (params) => {
      const screen = buffers.active;
      const { flags, mainFlags, altFlags } = coreService.kittyKeyboard;
      change.call(handler, params);
      const after =
        buffers.active === screen
          ? { flags, mainFlags, altFlags }
          : screen === buffers.alt
            ? { flags: mainFlags, mainFlags, altFlags: flags }
            : { flags: altFlags, mainFlags: flags, altFlags };
      Object.assign(coreService.kittyKeyboard, after);
      return true;
    };
  }
}

type Edit = keyof typeof EDITS;

/** Each edit, and the rows on which it can cut a wide character in two. */
const EDITS = {
  eraseInDisplay: 'none',
  eraseInLine: 'none',
  insertChars: 'row',
  deleteChars: 'row',
  scrollLeft: 'screen',
  scrollRight: 'screen',
  insertColumns: 'screen',
  deleteColumns: 'screen',
  scrollUp: 'none',
  scrollDown: 'none',
  setModePrivate: 'none',
  resetModePrivate: 'none',
} as const;

/** No half of a wide character is left, and a wrap is pending only while a character is in the last column. */
function tidyAfterEdits(core: Core): void {
  const handler = core._inputHandler;
  for (const [name, reach] of Object.entries(EDITS) as [Edit, string][]) {
    const edit = handler[name];
    handler[name] = (params, isSelective) => {
      edit.call(handler, params, isSelective);
      const buffer = core.buffers.active;
      if (reach === 'row') mendWideCells(screenLine(buffer, buffer.y));
      if (reach === 'screen' || isSelective) for (let y = 0; y < core.rows; y++) mendWideCells(screenLine(buffer, y));
      if (buffer.x >= core.cols && cellBefore(buffer) === undefined) buffer.x = core.cols - 1;
      return true;
    };
  }
}

function mendWideCells(line: Line): void {
  for (let x = 0; x < line.length; x++) {
    const width = line.getWidth(x);
    if (width === 2 && x + 1 < line.length && line.getWidth(x + 1) === 0) x++;
    else if (width !== 1) line.setCellFromCodepoint(x, 0, 1, { fg: 0, bg: backgroundOf(line, x) });
  }
}

/** xterm keeps its scroll position in pixels, and does not work that out again when the font changes. */
export function rescaleScrolling(terminal: object): void {
  const { _viewport: viewport } = coreOf(terminal);
  if (!viewport) return;
  viewport._latestYDisp = undefined;
  viewport._sync();
}
