import type { Size } from '@roam/protocol/terminal';

/**
 * Matches every escape sequence that changes lasting terminal state, in the forms that a holder's output filter lets
 * through.
 */
const STATEFUL_SEQUENCE =
  /\x1b(?:\[(?:\?([\d;]+)([hl])|([<=>])([\d;]*)([um])|[\d;]*( q|"q|[gh])|0*3(?:;[\d;]*)?J|\?0*3J)|\]([47]|1[012]);|([cH=]))/g;

const ALTERNATE_SCREENS = [47, 1047, 1049];
const SET_BY_DEFAULT = [7, 25];
const ORIGIN_MODE = 6;

/** Clears the screen without `ESC[2J`, which makes many terminals copy the screen into their scrollback. */
export const CLEAR_SCREEN = '\x1b[H\x1b[2K\x1b[B\x1b[J\x1b[H';

/**
 * Resets text attributes, the hyperlink and the character sets. These are not tracked, because resetting them is always
 * harmless.
 */
const RESET_TEXT_STYLE = '\x1b[0m\x1b]8;;\x1b\\\x1b(B\x0f';

/** Tracks the modes that a session's output sets in the user's terminal, so that exactly those modes can be undone. */
export class ModeTracker {
  /** The folder is no mode, so `undo` leaves it alone: a program that resets its terminal stays in its folder. */
  hasReportedFolder = false;

  private modes = new Map<number, boolean>();
  private alternateScreen: number | undefined;
  /** The kitty keyboard protocol keeps a stack for each screen. */
  private keyboards = [newKeyboard(), newKeyboard()] as const;
  private undoSequences = new Set<string>();
  private readonly size: () => Size;

  constructor(size: () => Size) {
    this.size = size;
  }

  /**
   * Records the modes that `output` changes, and returns the output to write. Both strings are latin1, one character
   * for each byte.
   */
  track(output: string): string {
    return output.replace(
      STATEFUL_SEQUENCE,
      (sequence, modes, setting, prefix, parameters, final, control, osc, escaped) => {
        // A session must not erase the user's scrollback. A full reset (`ESC c`) clears only the screen, and `ESC[3J` is
        // dropped.
        if (escaped === 'c') return this.undo() + CLEAR_SCREEN;
        if (sequence.endsWith('J')) return '';

        if (modes) for (const mode of modes.split(';')) this.setMode(Number(mode), setting === 'h');
        if (final === 'u') this.setKeyboard(prefix, Number.parseInt(parameters, 10) || 1);
        if (final === 'm') this.undoSequences.add('\x1b[>4m');
        if (osc === '7') this.hasReportedFolder = true;
        else if (osc) this.undoSequences.add(`\x1b]${Number(osc) + 100}\x07`);
        if (control === ' q') this.undoSequences.add('\x1b[0 q');
        if (control === '"q') this.undoSequences.add('\x1b[0"q');
        if (control === 'h') this.undoSequences.add('\x1b[4l\x1b[20l');
        if (control === 'g' || escaped === 'H') this.undoSequences.add(this.defaultTabs());
        if (escaped === '=') this.undoSequences.add('\x1b>');
        return sequence;
      },
    );
  }

  /**
   * Returns the sequences that restore the terminal's modes. They leave the text in place, and the cursor too where
   * possible.
   */
  undo(): string {
    const [normal, alternate] = this.keyboards;
    let out = '';
    if (this.alternateScreen) out += `${undoKeyboard(alternate)}\x1b[?${this.alternateScreen}l`;
    else if (undoKeyboard(alternate)) out += `\x1b[?1047h${undoKeyboard(alternate)}\x1b[?1047l`;
    out += undoKeyboard(normal);

    for (const [mode, isSet] of this.modes) {
      const isDefault = isSet === SET_BY_DEFAULT.includes(mode);
      if (!isDefault) out += `\x1b[?${mode}${isSet ? 'l' : 'h'}`;
      // Leaving origin mode moves the cursor to the top, where later output would overwrite the text. Move it to the
      // bottom.
      if (!isDefault && mode === ORIGIN_MODE) out += `\x1b[${this.size().rows}H`;
    }
    out += `${[...this.undoSequences].join('')}${RESET_TEXT_STYLE}\x1b7\x1b[r\x1b8`;

    this.modes = new Map();
    this.alternateScreen = undefined;
    this.keyboards = [newKeyboard(), newKeyboard()];
    this.undoSequences = new Set();
    return out;
  }

  private setMode(mode: number, isSet: boolean): void {
    if (ALTERNATE_SCREENS.includes(mode)) this.alternateScreen = isSet ? mode : undefined;
    // Mode 1048 only saves or restores the cursor, so there is nothing to undo.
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
