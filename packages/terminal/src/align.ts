import { Unicode11Addon } from '@xterm/addon-unicode11';
import { coreOf } from './internals.ts';

/** Options that every xterm showing a session must have. */
export const SHARED_OPTIONS = {
  allowProposedApi: true,
  logLevel: 'off',
  vtExtensions: { kittyKeyboard: true },
} as const;

/** Makes a terminal new again. xterm's own reset keeps the cursor's visibility, newline mode and changed colours. */
export const FULL_RESET = '\x1bc\x1b[?25h\x1b[20l\x1b]104\x07\x1b]110\x07\x1b]111\x07\x1b]112\x07';

interface Alignable {
  loadAddon(addon: Unicode11Addon): void;
  unicode: { activeVersion: string };
}

/** Makes an xterm, headless or in a browser, draw the same screen from the same bytes as every other. */
export function alignTerminal(terminal: Alignable): void {
  terminal.loadAddon(new Unicode11Addon());
  terminal.unicode.activeVersion = '11';
  saveCursorByScreenRow(terminal);
}

export function usesKittyKeyboard(terminal: object): boolean {
  return coreOf(terminal).coreService.kittyKeyboard.flags !== 0;
}

/**
 * xterm saves the cursor's row counted from the top of the scrollback, so where it comes back depends on how full
 * that is. Other terminals count from the top of the screen, and restore all four character sets.
 */
function saveCursorByScreenRow(terminal: object): void {
  const { _inputHandler: handler, buffers } = coreOf(terminal);
  const { saveCursor, restoreCursor, softReset } = handler;

  handler.saveCursor = () => {
    saveCursor.call(handler);
    buffers.active.savedY = buffers.active.y;
    return true;
  };
  handler.restoreCursor = () => {
    const buffer = buffers.active;
    buffer.savedCharsets.length = 4;
    buffer.savedY += buffer.ybase;
    restoreCursor.call(handler);
    buffer.savedY -= buffer.ybase;
    return true;
  };
  handler.softReset = (params) => {
    softReset.call(handler, params);
    buffers.active.savedY = 0;
    return true;
  };
}
