import type { Core } from './internals.ts';

/** State that real terminals keep and headless xterm does not. */
export interface ExtraState {
  modifyOtherKeys: number;
  alternateScroll: boolean | undefined;
  /** The colours that the program has changed. The key is the start of the OSC that sets one: `4;INDEX`, `10`, `11` or `12`. */
  colours: Map<string, string>;
  /** The URL in the program's last report of its folder. */
  folder?: string;
}

/** Returns every DEC private mode that a session's terminal supports, and whether it is set. */
export function privateModes(core: Core, extra: ExtraState): Map<number, boolean> {
  const { decPrivateModes: dec, isCursorHidden } = core.coreService;
  const { activeProtocol: mouse, activeEncoding } = core.mouseStateService;
  const isAlternate = core.buffers.active === core.buffers.alt;
  return new Map([
    [1, dec.applicationCursorKeys],
    [6, dec.origin],
    [7, dec.wraparound],
    [9, mouse === 'X10'],
    [25, !isCursorHidden],
    [45, dec.reverseWraparound],
    [47, isAlternate],
    [66, dec.applicationKeypad],
    [1000, mouse === 'VT200'],
    [1002, mouse === 'DRAG'],
    [1003, mouse === 'ANY'],
    [1004, dec.sendFocus],
    [1006, activeEncoding === 'SGR'],
    [1007, extra.alternateScroll === true],
    [1047, isAlternate],
    [1048, false],
    [1049, isAlternate],
    [2004, dec.bracketedPasteMode],
    [2026, dec.synchronizedOutput],
  ]);
}

const INPUT_MODES = [1, 9, 1000, 1002, 1003, 1004, 1006, 2004];
const CURSOR_SHAPES = { block: 2, underline: 4, bar: 6 };

/** Returns the parameter of DECSCUSR, the sequence that sets the cursor's shape. 0 is the user's default cursor. */
export function cursorShape(core: Core): number {
  const { cursorStyle, cursorBlink } = core.coreService.decPrivateModes;
  return cursorStyle ? CURSOR_SHAPES[cursorStyle] - (cursorBlink ? 1 : 0) : 0;
}

/** Returns the sequences that restore the state that does not affect layout: input modes, colours and the cursor's shape. */
export function ambientState(core: Core, extra: ExtraState): string {
  const modes = privateModes(core, extra);
  let out = '';
  for (const mode of INPUT_MODES) if (modes.get(mode)) out += `\x1b[?${mode}h`;
  if (modes.get(66)) out += '\x1b=';
  if (extra.alternateScroll !== undefined) out += `\x1b[?1007${extra.alternateScroll ? 'h' : 'l'}`;
  if (extra.modifyOtherKeys) out += `\x1b[>4;${extra.modifyOtherKeys}m`;
  if (cursorShape(core)) out += `\x1b[${cursorShape(core)} q`;
  for (const [slot, colour] of extra.colours) out += `\x1b]${slot};${colour}\x07`;
  return out;
}
