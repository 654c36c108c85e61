import type { Size } from '@roam/protocol/terminal';

/** Every sequence that leaves something behind in a terminal, in the forms that a holder's filter passes. */
const LASTING =
  /\x1b(?:\[(?:\?([\d;]+)([hl])|([<=>])([\d;]*)([um])|[\d;]*( q|"q|[gh])|0*3(?:;[\d;]*)?J|\?0*3J)|\](4|1[012]);|([cH=]))/g;

const ALTERNATE_SCREENS = [47, 1047, 1049];
const SET_BY_DEFAULT = [7, 25];
const ORIGIN_MODE = 6;

/** Clears without `ESC[2J`, which many terminals answer by copying the screen into their scrollback. */
export const CLEAR_SCREEN = '\x1b[H\x1b[2K\x1b[B\x1b[J\x1b[H';

/** Cheap enough to undo every time: attributes, link, character sets. */
const PLAIN_TEXT = '\x1b[0m\x1b]8;;\x1b\\\x1b(B\x0f';

/** Follows what a session's output does to the user's own terminal, so that exactly that can be undone. */
export class BorrowedState {
  private modes = new Map<number, boolean>();
  private alternateScreen: number | undefined;
  /** The kitty keyboard protocol keeps a stack for each screen. */
  private keyboards = [newKeyboard(), newKeyboard()] as const;
  private undoings = new Set<string>();
  private readonly size: () => Size;

  constructor(size: () => Size) {
    this.size = size;
  }

  /** Notes what `output` changes, and returns it as it may be shown. Both have one byte to a character. */
  pass(output: string): string {
    return output.replace(LASTING, (sequence, modes, setting, prefix, parameters, final, control, colour, escaped) => {
      // The user's scrollback is theirs: a full reset clears only the screen, and `3J` nothing.
      if (escaped === 'c') return this.undo() + CLEAR_SCREEN;
      if (sequence.endsWith('J')) return '';

      if (modes) for (const mode of modes.split(';')) this.setMode(Number(mode), setting === 'h');
      if (final === 'u') this.setKeyboard(prefix, Number.parseInt(parameters, 10) || 1);
      if (final === 'm') this.undoings.add('\x1b[>4m');
      if (colour) this.undoings.add(`\x1b]${Number(colour) + 100}\x07`);
      if (control === ' q') this.undoings.add('\x1b[0 q');
      if (control === '"q') this.undoings.add('\x1b[0"q');
      if (control === 'h') this.undoings.add('\x1b[4l\x1b[20l');
      if (control === 'g' || escaped === 'H') this.undoings.add(this.defaultTabs());
      if (escaped === '=') this.undoings.add('\x1b>');
      return sequence;
    });
  }

  /** Puts the terminal back as it was found, leaving the text and, where it can, the cursor. */
  undo(): string {
    const [normal, alternate] = this.keyboards;
    let out = '';
    if (this.alternateScreen) out += `${undoKeyboard(alternate)}\x1b[?${this.alternateScreen}l`;
    else if (undoKeyboard(alternate)) out += `\x1b[?1047h${undoKeyboard(alternate)}\x1b[?1047l`;
    out += undoKeyboard(normal);

    for (const [mode, isSet] of this.modes) {
      const isDefault = isSet === SET_BY_DEFAULT.includes(mode);
      if (!isDefault) out += `\x1b[?${mode}${isSet ? 'l' : 'h'}`;
      // Leaving origin mode sends the cursor to the top, above text that should stay.
      if (!isDefault && mode === ORIGIN_MODE) out += `\x1b[${this.size().rows}H`;
    }
    out += `${[...this.undoings].join('')}${PLAIN_TEXT}\x1b7\x1b[r\x1b8`;

    this.modes = new Map();
    this.alternateScreen = undefined;
    this.keyboards = [newKeyboard(), newKeyboard()];
    this.undoings = new Set();
    return out;
  }

  private setMode(mode: number, isSet: boolean): void {
    if (ALTERNATE_SCREENS.includes(mode)) this.alternateScreen = isSet ? mode : undefined;
    else if (mode !== 1048) this.modes.set(mode, isSet);
  }

  private setKeyboard(prefix: string, count: number): void {
    const keyboard = this.keyboards[this.alternateScreen ? 1 : 0];
    if (prefix === '>') keyboard.pushes++;
    if (prefix === '<') keyboard.pushes = Math.max(keyboard.pushes - count, 0);
    if (prefix === '=' && keyboard.pushes === 0) keyboard.isBaseChanged = true;
  }

  private defaultTabs(): string {
    return `\x1b7\x1b[3g\r${'\x1b[8C\x1bH'.repeat(Math.floor((this.size().cols - 1) / 8))}\x1b8`;
  }
}

const newKeyboard = () => ({ pushes: 0, isBaseChanged: false });

function undoKeyboard({ pushes, isBaseChanged }: ReturnType<typeof newKeyboard>): string {
  return (pushes > 0 ? `\x1b[<${pushes}u` : '') + (isBaseChanged ? '\x1b[=0;1u' : '');
}
