// A snapshot is a string of escape sequences. It brings a reset terminal of the same size into this terminal's state.

import type { Span } from '@roam/protocol/history';
import { folderReport } from './folder.ts';
import { type Charset, type Core, cellBefore, type ScreenBuffer, screenLine } from './internals.ts';
import { ambientState, type ExtraState } from './modes.ts';
import { markWrapped, moveInCursorRow, moveTo, paintScreen } from './paint.ts';
import { Pen } from './pen.ts';
import { placeCursor } from './pending-wrap.ts';

/** A row as text. `wrapped` means that the row continues the line of the row above. */
export interface Row {
  text: string;
  wrapped: boolean;
  spans?: Span[];
}

const TAB_WIDTH = 8;
const DESIGNATORS = ['(', ')', '*', '+'];
const SHIFTS = ['\x0f', '\x0e', '\x1bn', '\x1bo'];

export const showsAlternateScreen = (snapshot: string) => snapshot.includes('\x1b[?1049h');

export function writeSnapshot(core: Core, extra: ExtraState, scrollback: Row[]): string {
  const { normal, alt, active } = core.buffers;
  const { flags, mainFlags, altFlags, mainStack, altStack } = core.coreService.kittyKeyboard;
  const pen = new Pen(core);

  let out = scrollback.map((row, index) => (index > 0 && !row.wrapped ? '\r\n' : '') + row.text).join('');
  if (scrollback.length > 0) out += '\r\n';
  out += screenContent(core, normal, pen) + tabStops(normal, core.cols);
  out += keyboardStack(mainStack, active === normal ? flags : mainFlags);

  if (active === alt) {
    // Switching screens with mode 1049 also saves the cursor. So the saved cursor is set up first and restored just before
    // the switch. The scroll region is set in between, because setting it moves the cursor.
    out += withSavedCursor(normal, pen, '\x1b7') + scrollRegion(core, normal);
    out += `\x1b8\x1b[?1049h${leaveSavedCursorState(normal, pen, true)}${scrollRegion(core, normal) && '\x1b[r'}`;
    out += `\x1b[2J\x1b[H${screenContent(core, alt, pen)}${alternateState(core, pen, flags)}`;
  } else {
    const hasAlternateState = altStack.length > 0 || altFlags > 0 || hasSavedCursor(alt) || tabStops(alt, core.cols);
    if (hasAlternateState) out += `\x1b[?1047h${alternateState(core, pen, altFlags)}\x1b[?1047l`;
    out += savedCursor(normal, pen);
  }

  const title = core._inputHandler._windowTitle;
  if (title) out += `\x1b]2;${title}\x07`;
  if (extra.folder) out += folderReport(extra.folder);
  return out + ambientState(core, extra) + scrollRegion(core, active) + cursorAndModes(core, pen);
}

function screenContent(core: Core, buffer: ScreenBuffer, pen: Pen): string {
  const wrapMark = screenLine(buffer, 0).isWrapped ? markWrapped(pen, core.cols) : '';
  return wrapMark + paintScreen(buffer, pen, core.cols, core.rows);
}

/** Restores the state that the alternate screen keeps even while it is not shown. */
function alternateState(core: Core, pen: Pen, keyboardFlags: number): string {
  const { alt } = core.buffers;
  const keyboard = keyboardStack(core.coreService.kittyKeyboard.altStack, keyboardFlags);
  return tabStops(alt, core.cols) + keyboard + savedCursor(alt, pen);
}

function tabStops(buffer: ScreenBuffer, cols: number): string {
  let stops = '';
  let isDefault = true;
  for (let x = 0; x < cols; x++) {
    if (buffer.tabs[x]) stops += `\x1b[${x + 1}G\x1bH`;
    if (x > 0 && Boolean(buffer.tabs[x]) !== (x % TAB_WIDTH === 0)) isDefault = false;
  }
  return isDefault ? '' : `\x1b[3g${stops}`;
}

/** Restores the kitty keyboard protocol's flags. Each push puts the previous flags on the stack. */
function keyboardStack(stack: number[], current: number): string {
  const [bottom, ...pushed] = [...stack, current];
  return (bottom ? `\x1b[=${bottom};1u` : '') + pushed.map((flags) => `\x1b[>${flags}u`).join('');
}

function scrollRegion(core: Core, { scrollTop, scrollBottom }: ScreenBuffer): string {
  return scrollTop === 0 && scrollBottom === core.rows - 1 ? '' : `\x1b[${scrollTop + 1};${scrollBottom + 1}r`;
}

/** The holder's filter passes only three character sets: ASCII, line drawing and British. */
function characterSets(sets: Charset[], level: number): string {
  const chosen = DESIGNATORS.map((designator, index) => {
    const set = sets[index];
    return set ? `\x1b${designator}${set.q ? '0' : 'A'}` : '';
  });
  return chosen.join('') + (level ? SHIFTS[level] : '');
}

function hasSavedCursor(buffer: ScreenBuffer): boolean {
  const { savedX, savedY, savedCurAttrData: attributes, savedOriginMode, savedWraparoundMode } = buffer;
  const sets = characterSets(buffer.savedCharsets, buffer.savedGlevel);
  return Boolean(savedX || savedY || attributes.fg || attributes.bg || sets || savedOriginMode || !savedWraparoundMode);
}

function savedCursor(buffer: ScreenBuffer, pen: Pen): string {
  return hasSavedCursor(buffer) ? withSavedCursor(buffer, pen, '\x1b7') : '';
}

/** Sets the cursor's state to that of the saved cursor, sends `save`, and then returns to the defaults. */
function withSavedCursor(buffer: ScreenBuffer, pen: Pen, save: string): string {
  return (
    (buffer.savedOriginMode ? '\x1b[?6h' : '') +
    (buffer.savedWraparoundMode ? '' : '\x1b[?7l') +
    moveTo(buffer.savedX, buffer.savedY) +
    pen.toAttributes(buffer.savedCurAttrData) +
    characterSets(buffer.savedCharsets, buffer.savedGlevel) +
    save +
    leaveSavedCursorState(buffer, pen, false)
  );
}

/** Returns from the saved cursor's state to the defaults. `wasRestored` says that `ESC 8` set that state, and not the pen. */
function leaveSavedCursorState(buffer: ScreenBuffer, pen: Pen, wasRestored: boolean): string {
  if (wasRestored) pen.toAttributes(buffer.savedCurAttrData);
  const hadSets = characterSets(buffer.savedCharsets, buffer.savedGlevel) !== '';
  return (
    pen.reset() +
    (hadSets ? `${DESIGNATORS.map((designator) => `\x1b${designator}B`).join('')}\x0f` : '') +
    (buffer.savedOriginMode ? '\x1b[?6l' : '') +
    (buffer.savedWraparoundMode ? '' : '\x1b[?7h')
  );
}

/**
 * Returns the sequences that bring back the cursor, the pen and the modes that change how text is drawn, in a terminal
 * that has the defaults for those. This goes last in a snapshot, after everything else has been drawn.
 */
export function cursorAndModes(core: Core, pen: Pen): string {
  const { decPrivateModes: dec, modes, isCursorHidden } = core.coreService;

  let out = (dec.origin ? '\x1b[?6h' : '') + placeCursor(core, pen);
  out += pen.toAttributes(core._inputHandler._curAttrData);
  out += characterSets(core._charsetService.charsets, core._charsetService.glevel);
  if (!dec.wraparound) out += '\x1b[?7l';
  if (dec.reverseWraparound) out += '\x1b[?45h';
  if (dec.synchronizedOutput) out += '\x1b[?2026h';
  if (modes.insertMode) out += '\x1b[4h';
  if (core.options.convertEol) out += '\x1b[20h';
  return `${out}\x1b[?25${isCursorHidden ? 'l' : 'h'}${lastCharacter(core)}`;
}

/**
 * If the last thing in the output was a character, prints that character again. A terminal can repeat a character, or add
 * a combining mark to it, only directly after it was printed.
 */
function lastCharacter(core: Core): string {
  const buffer = core.buffers.active;
  const x = cellBefore(buffer);
  if (x === undefined || !core._inputHandler._parser.precedingJoinState) return '';
  const line = screenLine(buffer, buffer.y);
  const { fg, bg } = core._inputHandler._curAttrData;
  // A resize may have left the cursor after another character.
  if (line.getFg(x) !== fg || line.getBg(x) !== bg) return '';
  const makeRoom = core.coreService.modes.insertMode ? `\x1b[${buffer.x - x}P` : '';
  return moveInCursorRow(core, x) + makeRoom + line.getString(x);
}
