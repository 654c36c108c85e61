// Predicts the echo of typed keys, by mosh's method. A client draws the prediction over its terminal, and never in it.

import { isPasswordPrompt } from '@roam/protocol/password-prompt';
import type { CellStyle, InputLine, LineText, PredictedScreen } from '../input-line.ts';
import { applyEdits, type Edit, findEchoed, hasSameStart, readEdits } from './edits.ts';
import { Latency } from './latency.ts';

/** How long a program may take to echo a key that it has received. A busy agent needs a few hundred milliseconds. */
const ECHO_MS = 500;

/** With more edits than this waiting for their echo, the input is a paste or a held key, and nothing is predicted. */
const MAX_PENDING = 100;

/** Only the echo of a letter or a digit shows that a program echoes. Password fields print `*`, `•`, `x` and the like. */
const CONVINCING = /^(?![xX])[\p{L}\p{N}]/u;

/** Cells to draw over one row of the screen, from column `x` on. */
export interface Prediction {
  x: number;
  y: number;
  /** A wide character is followed by an empty string. */
  cells: string[];
  style: CellStyle;
  caret: InputLine['caret'];
  caretX: number;
}

/** What is known once the program has been seen to echo. It holds until a key or some output does the unexpected. */
interface Confirmation {
  /** The column of the first echo. What is to the left of that may be a prompt, which no key can erase. */
  startX: number;
  style: CellStyle;
}

/**
 * Every guess is checked against the real cells. Guesses are shown only after an earlier guess in the same line came
 * true, so nothing is shown at a prompt that does not echo.
 */
export class Predictor {
  private readonly latency = new Latency();
  /** The edits that have been typed, and whose echo has not been seen. */
  private pending: Edit[] = [];
  /** The line as the last echo left it. The pending edits apply to this line. */
  private anchor: InputLine | undefined;
  /** The line on the screen now. It differs from `anchor` during a redraw, and after a wrap or any other surprise. */
  private current: InputLine | undefined;
  private confirmation: Confirmation | undefined;
  private readonly onChange: () => void;

  /** `onChange` is called when the prediction changes with time, and not because of a call. */
  constructor(onChange: () => void) {
    this.onChange = onChange;
  }

  /** While this is false, `typed` does not look at its screen. */
  get needsScreen(): boolean {
    return this.latency.isSlow !== false;
  }

  /** While this is false, `observe` does not look at its screen. */
  get isWaiting(): boolean {
    return this.pending.length > 0;
  }

  /** Call this for each key or paste. `wasTyped` tells whether it reached the program. */
  typed(screen: PredictedScreen | undefined, keys: string, wasTyped: Promise<boolean>): void {
    const edits = screen && this.needsScreen ? readEdits(keys.slice(0, 4 * MAX_PENDING), screen.widthOf) : undefined;
    if (screen && edits && this.pending.length + edits.length <= MAX_PENDING) {
      if (!this.isWaiting) this.startFrom(screen.inputLine());
      this.pending.push(...edits);
    } else {
      this.forget();
    }

    const typedAt = Date.now();
    wasTyped.then((isTyped) => {
      if (isTyped) {
        this.latency.record(Date.now() - typedAt);
        if (edits) setTimeout(() => this.expire(edits), ECHO_MS);
      } else {
        this.forget();
      }
      if (edits) this.onChange();
    });
  }

  /** Call this after each piece of output has been drawn. */
  observe(screen: PredictedScreen): void {
    const line = this.isWaiting ? screen.inputLine() : undefined;
    if (!line) return;
    const { anchor, current } = this;
    this.current = line;
    if (anchor && hasSameStart(anchor, line)) return;
    for (const from of new Set([anchor, current])) {
      const echoed = from && !hasSameStart(from, line) && findEchoed(from, line, this.pending);
      if (!echoed) continue;
      // Keys before the echoed ones did something else. So the program may be at another prompt now.
      if (from !== anchor || echoed.start > 0) this.confirmation = undefined;
      this.confirm(from, line, this.pending.splice(0, echoed.end).slice(echoed.start));
      return;
    }
  }

  /** Drops all guesses, as when the connection is lost. */
  forget(): void {
    this.pending = [];
    this.anchor = undefined;
    this.confirmation = undefined;
  }

  get prediction(): Prediction | undefined {
    const { anchor, current, confirmation } = this;
    if (!this.latency.isSlow || !confirmation || !anchor || !current || !hasSameStart(anchor, current))
      return undefined;
    let predicted: LineText | undefined;
    let x = current.before.length;
    for (const line of applyEdits(current, this.pending)) {
      if (line.before.length < confirmation.startX || textEnd(line) >= current.edge) break;
      predicted = line;
      x = Math.min(x, line.before.length);
    }
    if (!predicted) return undefined;
    const text = [...predicted.before, ...predicted.after];
    // The cells also cover both carets, the real one and the predicted one.
    const end = Math.max(...[current, predicted].map((line) => Math.max(textEnd(line), line.before.length + 1)));
    const cells = Array.from({ length: end - x }, (_, index) => text[x + index] ?? ' ');
    return { x, y: current.y, cells, style: confirmation.style, caret: current.caret, caretX: predicted.before.length };
  }

  private startFrom(line: InputLine | undefined): void {
    this.current = line;
    if (line && this.anchor && hasSameStart(this.anchor, line)) return;
    this.anchor = line;
    this.confirmation = undefined;
  }

  private confirm(from: InputLine, line: InputLine, echoed: Edit[]): void {
    this.anchor = line;
    const startX = Math.min(this.confirmation?.startX ?? from.before.length, line.before.length);
    const isConvincing = echoed.some((edit) => edit.type === 'insert' && CONVINCING.test(edit.cells[0] ?? ''));
    if (isPasswordPrompt(line.before.slice(0, startX).join(''))) this.confirmation = undefined;
    else if (isConvincing) this.confirmation = { startX, style: line.style };
    else if (this.confirmation) this.confirmation.startX = startX;
  }

  /** These edits should have been echoed by now. If any is still pending, the guess was wrong. */
  private expire(edits: Edit[]): void {
    const count = this.pending.findLastIndex((edit) => edits.includes(edit)) + 1;
    if (count === 0) return;
    // Edits that cancel each other, such as a letter and a Backspace, may never show on the screen.
    const { anchor } = this;
    const lines = anchor ? [...applyEdits(anchor, this.pending)] : [];
    const cancelled = lines.findIndex((line, index) => index + 1 >= count && anchor && hasSameStart(anchor, line)) + 1;
    this.pending.splice(0, cancelled || count);
    if (!cancelled) this.confirmation = undefined;
    this.onChange();
  }
}

const textEnd = ({ before, after }: LineText) => before.length + after.length;
