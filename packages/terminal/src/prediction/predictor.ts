// Predicts the echo of typed keys, by mosh's method. A client draws the prediction over its terminal, and never in it.

import type { CellStyle, InputLine, LineText, PredictedScreen } from '../input-line.ts';
import { Confirmation } from './confirmation.ts';
import { applyEdits, type Edit, findEchoed, hasSameStart, readEdits } from './edits.ts';
import { Latency } from './latency.ts';

/** How long a program may take to echo a key that it has received. A busy agent needs a few hundred milliseconds. */
const ECHO_MS = 500;

/** With more edits than this waiting for their echo, the input is a paste or a held key, and nothing is predicted. */
const MAX_PENDING = 100;

/** An input box may wrap its text this many columns before its edge. */
const WRAP_MARGIN = 8;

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

/**
 * Every guess is checked against the real cells. Guesses are shown only after earlier guesses in the same line came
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
  /** Inputs are numbered from 1. `unknown` is the last one whose effect is not known, such as Enter. */
  private readonly lastInput = { typed: 0, unknown: 0, acknowledged: 0 };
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

  /** Call this for each key, paste or mouse event. `wasTyped` tells whether it reached the program. */
  typed(screen: PredictedScreen | undefined, keys: string, wasTyped: Promise<boolean>): void {
    const { lastInput } = this;
    const number = ++lastInput.typed;
    const edits = screen && this.needsScreen ? readEdits(keys.slice(0, 4 * MAX_PENDING), screen.widthOf) : undefined;
    if (screen && edits && this.pending.length + edits.length <= MAX_PENDING) {
      if (!this.isWaiting) this.startFrom(screen.inputLine());
      this.pending.push(...edits);
      if (edits.some(({ type }) => type === 'unknown')) lastInput.unknown = number;
    } else {
      this.forget();
    }

    const typedAt = Date.now();
    wasTyped.then((isTyped) => {
      lastInput.acknowledged = Math.max(lastInput.acknowledged, number);
      if (isTyped) this.latency.record(Date.now() - typedAt);
      else this.forget();
      if (!edits) return;
      setTimeout(() => this.expire(edits), ECHO_MS);
      this.onChange();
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
      const edits = this.pending.splice(0, echoed.end);
      // If keys before the echoed ones did something else, the program may be at another prompt now.
      if (from !== anchor || echoed.start > 0 || !this.confirmation) this.startConfirmation(from, edits);
      this.confirmation?.record(line, edits.slice(echoed.start));
      this.anchor = line;
      return;
    }
  }

  /** Drops all guesses, as when the connection is lost. */
  forget(): void {
    this.pending = [];
    this.anchor = undefined;
    this.confirmation = undefined;
    this.lastInput.unknown = this.lastInput.typed;
  }

  get prediction(): Prediction | undefined {
    const { anchor, current, confirmation, pending } = this;
    if (!this.latency.isSlow || !anchor || !current || !hasSameStart(anchor, current)) return undefined;
    if (!confirmation?.holdsFor(current)) return undefined;
    // After a character in the last column, the caret is beyond the screen. Drawing there would wrap, and might scroll.
    if (current.before.length > current.edge) return undefined;
    let predicted: LineText | undefined;
    let x = current.before.length;
    for (const line of applyEdits(current, pending)) {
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
    const isSameLine = line && this.anchor && hasSameStart(this.anchor, line);
    if (!isSameLine || !this.confirmation?.outlastsPause(line)) this.confirmation = undefined;
    this.anchor = line;
  }

  /** `edits` are those from the anchor up to the first echo in `line`. */
  private startConfirmation(line: InputLine, edits: Edit[]): void {
    const { anchor, confirmation, lastInput } = this;
    const filled = anchor && [...applyEdits(anchor, edits)][edits.length - 1];
    const isWrap = filled && confirmation?.holdsFor(anchor) && textEnd(filled) >= anchor.edge - WRAP_MARGIN;
    // What looks like an echo may be the effect of an unknown key that is not yet acknowledged, such as a completion.
    const isCertain = lastInput.acknowledged >= lastInput.unknown;
    this.confirmation = isCertain && line.hasEditor ? new Confirmation(line, isWrap === true) : undefined;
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
