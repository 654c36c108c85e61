// Decides when a line's echoes prove that more keys may be shown there. A mistake here would show a password.

import { isPasswordPrompt } from '@roam/protocol/password-prompt';
import type { CellStyle, InputLine } from '../input-line.ts';
import type { Edit } from './edits.ts';

/** Only the echo of a letter or a digit shows that a program echoes. Password fields print `*`, `•`, `x` and the like. */
const CONVINCING = /^(?![xX])[\p{L}\p{N}]/u;

/** One letter may be the answer to a yes-or-no question, or the one that a password field shows for a moment. */
const LETTERS_NEEDED = 2;

/** What the echoes in one line have shown. It is dropped when a key or some output does the unexpected. */
export class Confirmation {
  /** The column of the first echo. What is to the left of that may be a prompt, which no key can erase. */
  startX: number;
  style: CellStyle;

  private missingLetters: number;
  private isAtPasswordPrompt = false;

  /** `line` is the line before the first echo. `isWrap` says that it continues a line that was confirmed. */
  constructor(line: InputLine, isWrap: boolean) {
    this.startX = line.before.length;
    this.style = line.style;
    this.missingLetters = isWrap ? 1 : LETTERS_NEEDED;
  }

  /** Notes that these edits were echoed, and that `line` is the result. */
  record(line: InputLine, echoed: Edit[]): void {
    const typed = echoed.flatMap((edit) => (edit.type === 'insert' ? edit.cells : []));
    const letters = typed.filter((cell) => CONVINCING.test(cell)).length;
    this.missingLetters -= letters;
    if (letters > 0) this.style = line.style;
    this.startX = Math.min(this.startX, line.before.length);
    this.isAtPasswordPrompt ||= isPasswordPrompt(line.before.slice(0, this.startX).join(''));
  }

  /** Whether keys may be shown in this line before their echo. */
  holdsFor(line: InputLine): boolean {
    // With no line editor it is the terminal that echoes, and a program can turn that off without printing anything.
    return line.hasEditor && this.missingLetters <= 0 && !this.isAtPasswordPrompt;
  }

  /** Whether this still counts when typing goes on after all earlier keys have been echoed. */
  outlastsPause(line: InputLine): boolean {
    // An empty field cannot be told from the next field of a form.
    const isEmpty = line.before.length <= this.startX && line.after.length === 0;
    return line.hasEditor && !isEmpty;
  }
}
