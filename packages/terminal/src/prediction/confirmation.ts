// Decides when a line's echoes prove that more keys may be shown there. A mistake here would show a password.

import { isPasswordPrompt } from '@roam/protocol/password-prompt';
import type { CellStyle, InputLine } from '../input-line.ts';
import type { Edit } from './edits.ts';

/** Only the echo of a letter or a digit shows that a program echoes. Password fields print `*`, `•`, `x` and the like. */
const CONVINCING = /^(?![xX])[\p{L}\p{N}]/u;

/** One letter may be the answer to a yes-or-no question, or the one that a password field shows for a moment. */
const LETTERS_NEEDED = 2;

/** A line editor prints something when it stops reading. Any other program can turn echo off unseen during a pause. */
const PAUSE_MS = 1000;

/** What the echoes in one line have shown. It is dropped when a key or some output does the unexpected. */
export class Confirmation {
  /** The column of the first echo. What is to the left of that may be a prompt, which no key can erase. */
  startX: number;
  style: CellStyle;

  /** An echo has come late before, as it does through ssh. */
  private isSlowToEcho = false;
  private missingLetters: number;
  /**
   * Text with no prompt before it may be typed ahead of a password prompt, while the terminal still echoes. So its first
   * word is never predicted.
   */
  private needsSpace: boolean;
  private isAtPasswordPrompt = false;
  private lastEchoAt = Date.now();
  private readonly hasEditor: boolean;

  /** `line` is the line before the first echo. `isWrap` says that it continues a line that was confirmed. */
  constructor(line: InputLine, isWrap: boolean) {
    this.startX = line.before.length;
    this.style = line.style;
    this.hasEditor = line.hasEditor;
    this.missingLetters = isWrap ? 1 : LETTERS_NEEDED;
    this.needsSpace = !isWrap && !line.hasEditor && line.before.length === 0;
  }

  /** Notes that these edits were echoed, and that `line` is the result. */
  record(line: InputLine, echoed: Edit[], wasLate: boolean): void {
    const typed = echoed.flatMap((edit) => (edit.type === 'insert' ? edit.cells : []));
    const letters = typed.filter((cell) => CONVINCING.test(cell)).length;
    this.missingLetters -= letters;
    if (letters > 0) this.style = line.style;
    if (typed.includes(' ')) this.needsSpace = false;
    this.startX = Math.min(this.startX, line.before.length);
    this.isAtPasswordPrompt ||= isPasswordPrompt(line.before.slice(0, this.startX).join(''));
    this.isSlowToEcho ||= wasLate;
    this.lastEchoAt = Date.now();
  }

  /** Whether keys may be shown in this line before their echo. */
  holdsFor(line: InputLine, isEchoLate = false): boolean {
    // With no editor it is the terminal that echoes, and at once. So a late echo means that echo has been turned off.
    if (isEchoLate && !this.hasEditor && !this.isSlowToEcho) return false;
    return (
      this.missingLetters <= 0 && !this.needsSpace && !this.isAtPasswordPrompt && line.hasEditor === this.hasEditor
    );
  }

  /** Whether this still counts when typing goes on after all earlier keys have been echoed. */
  outlastsPause(line: InputLine): boolean {
    // An empty field cannot be told from the next field of a form.
    const isEmpty = line.before.length <= this.startX && line.after.length === 0;
    return !isEmpty && line.hasEditor === this.hasEditor && (this.hasEditor || Date.now() - this.lastEchoAt < PAUSE_MS);
  }
}
