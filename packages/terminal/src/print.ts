import { type Core, cellBefore, screenLine } from './internals.ts';

const SOFT_HYPHEN = 0xad;
const FIRST_MARK = 0x300;

/** Combining marks beyond this length are dropped. Otherwise a single cell could grow without limit. */
const MAX_CELL_LENGTH = 32;

/**
 * Makes the result of printing depend only on the cells on the screen. In xterm it also depends on where a read ended and
 * on the previous sequence, and it can leave a combining mark with no base character, or half of a wide character.
 */
export function printByCells(core: Core): void {
  const { _inputHandler: handler, unicodeService, coreService, buffers } = core;
  const { print, repeatPrecedingCharacter } = handler;

  const printRun = (data: Uint32Array, start: number, end: number) => {
    const buffer = buffers.active;
    if (coreService.decPrivateModes.wraparound || buffer.x + 2 * (end - start) <= core.cols) {
      if (end > start) print.call(handler, data, start, end);
      return;
    }
    // Wrapping is off and the text may reach the right edge, where a wide character that does not fit is dropped.
    for (let at = start; at < end; at++) {
      if (buffer.x >= core.cols - 1 && unicodeService.wcwidth(data[at] as number) === 2) continue;
      buffer.x = Math.min(buffer.x, core.cols - 1);
      print.call(handler, data, at, at + 1);
    }
  };

  const addMark = (code: number) => {
    const buffer = buffers.active;
    const line = screenLine(buffer, buffer.y);
    const x = cellBefore(buffer);
    if (x === undefined || line.getString(x).length >= MAX_CELL_LENGTH) return;
    line.addCodepointToCell(x, code, 0);
    handler._dirtyRowTracker.markDirty(buffer.y);
  };

  handler.print = (data, start, end) => {
    let runStart = start;
    for (let at = start; at < end; at++) {
      const code = data[at] as number;
      if (code < FIRST_MARK ? code !== SOFT_HYPHEN : unicodeService.wcwidth(code) !== 0) continue;
      printRun(data, runStart, at);
      if (code !== SOFT_HYPHEN) addMark(code);
      runStart = at + 1;
    }
    printRun(data, runStart, end);
  };

  handler.repeatPrecedingCharacter = (params) => {
    const buffer = buffers.active;
    const x = cellBefore(buffer);
    if (x === undefined || !handler._parser.precedingJoinState) return true;
    // xterm reads the character's width from here.
    handler._parser.precedingJoinState = (buffer.x - x) << 1;
    return repeatPrecedingCharacter.call(handler, params);
  };
}
