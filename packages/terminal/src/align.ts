// Patches xterm so that the holder's emulator, the server's and the browser's all draw the same screen.

import { Unicode11Addon } from '@xterm/addon-unicode11';
import type { IParser } from '@xterm/headless';
import { type Attributes, type Core, getCore, type Line, screenLine } from './internals.ts';
import { keepLinksByCell } from './links.ts';
import { cellBackground } from './pen.ts';
import { understandEmptyWrap } from './pending-wrap.ts';
import { printByCells } from './print.ts';

/** Options that every xterm showing a session must have. */
export const SHARED_OPTIONS = {
  allowProposedApi: true,
  logLevel: 'off',
  vtExtensions: { kittyKeyboard: true },
} as const;

/** Resets a terminal completely. xterm's own reset keeps the cursor's visibility, newline mode, the title, the folder and the colours. */
export const FULL_RESET =
  '\x1bc\x1b[?25h\x1b[20l\x1b]2;\x07\x1b]7;\x07\x1b]104\x07\x1b]110\x07\x1b]111\x07\x1b]112\x07';

interface PatchableTerminal {
  loadAddon(addon: Unicode11Addon): void;
  unicode: { activeVersion: string };
  parser: Pick<IParser, 'registerOscHandler'>;
}

/**
 * Makes an xterm, headless or in a browser, draw the same screen from the same bytes as every other patched xterm. It
 * also keeps xterm out of a few states that other terminals do not have, and that a snapshot could not reproduce.
 */
export function alignTerminal(terminal: PatchableTerminal): void {
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = '11';
  const core = getCore(terminal);
  saveCursorByScreenRow(core);
  repairAfterEdits(core);
  unwrapByScreenRow(core);
  keepLinksByCell(core);
  swapKeyboardWithScreen(core);
  printByCells(core);
  understandEmptyWrap(core, terminal.parser);
}

export function usesKittyKeyboard(terminal: object): boolean {
  return getCore(terminal).coreService.kittyKeyboard.flags !== 0;
}

/**
 * Saves and restores the cursor as other terminals do: its row counts from the top of the screen, and the underline and
 * all four character sets come back too. xterm counts from the top of the scrollback, so the restored row would depend
 * on how full the scrollback is.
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

/** Copies the underline's style and colour but not the link, which is not part of a saved cursor. */
function copyUnderline(from: Attributes, to: Attributes): void {
  to.extended = to.extended.clone();
  to.extended._ext = from.extended._ext;
  to.updateExtended();
}

/**
 * After `ESC[1J` has erased a whole row, the next row no longer continues it. xterm counts that row from the top of the
 * scrollback, and so changes some old row instead.
 */
function unwrapByScreenRow(core: Core): void {
  const handler = core._inputHandler;
  const { eraseInDisplay } = handler;
  handler.eraseInDisplay = (params, isSelective) => {
    const buffer = core.buffers.active;
    const next = buffer.y + 1;
    const wasWrapped = next < buffer.ybase && buffer.lines.get(next).isWrapped;
    eraseInDisplay.call(handler, params, isSelective);
    if (params.params[0] !== 1 || buffer.x + 1 < core.cols) return true;
    if (wasWrapped) buffer.setWrapped(next, true);
    if (next < core.rows) buffer.setWrapped(buffer.ybase + next, false);
    return true;
  };
}

/** Each screen has its own kitty keyboard flags. Unpatched, xterm swaps them even if the screen does not change. */
function swapKeyboardWithScreen({ _inputHandler: handler, buffers, coreService }: Core): void {
  for (const name of ['setModePrivate', 'resetModePrivate'] as const) {
    const change = handler[name];
    handler[name] = (params) => {
      const screen = buffers.active;
      const { flags, mainFlags, altFlags } = coreService.kittyKeyboard;
      change.call(handler, params);
      let after = { flags, mainFlags, altFlags };
      if (buffers.active !== screen) {
        const leftAlternate = screen === buffers.alt;
        after = leftAlternate
          ? { flags: mainFlags, mainFlags, altFlags: flags }
          : { flags: altFlags, mainFlags: flags, altFlags };
      }
      Object.assign(coreService.kittyKeyboard, after);
      return true;
    };
  }
}

type Edit = keyof typeof EDITS;

/** xterm's handlers that can cut a wide character in two, and where. An erase can only if it is selective. */
const EDITS = {
  eraseInDisplay: 'none',
  eraseInLine: 'none',
  insertChars: 'row',
  deleteChars: 'row',
  scrollLeft: 'screen',
  scrollRight: 'screen',
  insertColumns: 'screen',
  deleteColumns: 'screen',
} as const;

/** After each edit, erases any half of a wide character. */
function repairAfterEdits(core: Core): void {
  const handler = core._inputHandler;
  for (const [name, affectedRows] of Object.entries(EDITS) as [Edit, string][]) {
    const edit = handler[name];
    handler[name] = (params, isSelective) => {
      edit.call(handler, params, isSelective);
      const buffer = core.buffers.active;
      if (affectedRows === 'row') eraseHalfCharacters(screenLine(buffer, buffer.y));
      if (affectedRows === 'screen' || isSelective)
        for (let y = 0; y < core.rows; y++) eraseHalfCharacters(screenLine(buffer, y));
      return true;
    };
  }
}

function eraseHalfCharacters(line: Line): void {
  for (let x = 0; x < line.length; x++) {
    const width = line.getWidth(x);
    if (width === 2 && x + 1 < line.length && line.getWidth(x + 1) === 0) x++;
    else if (width !== 1) line.setCellFromCodepoint(x, 0, 1, { fg: 0, bg: cellBackground(line, x) });
  }
}

/** Call this after the font changes. xterm keeps its scroll position in pixels, and does not recalculate it. */
export function rescaleScrolling(terminal: object): void {
  const { _viewport: viewport } = getCore(terminal);
  if (!viewport) return;
  viewport._latestYDisp = undefined;
  viewport._sync();
}
