import type { Row } from '@roam/terminal/emulator';
import type { Replay } from './replay.ts';

type EmitRow = (row: Row, number: number) => void;

/**
 * Decides when to send each row to a reader that follows live output. A row is sent early, while it is still on the
 * screen. When it leaves the screen it is sent again, but only if its text has changed.
 */
export class EarlyRows {
  /** The text of the rows that were sent early, by row number. */
  private readonly sent = new Map<number, string>();
  /** During a resize, this collects the rows that the resize pushes off the screen. */
  private pushedOff: Row[] | undefined;
  /** The reader already has all rows before this row number. */
  private from: number;
  private readonly emit: EmitRow;

  constructor(from: number, emit: EmitRow) {
    this.from = from;
    this.emit = emit;
  }

  /** Handles a row that will not change any more. */
  addFinalRow(row: Row, number: number): void {
    if (this.pushedOff) {
      this.pushedOff.push(row);
      return;
    }
    if (!this.readerHas(row, number)) this.emit(row, number);
    this.sent.delete(number);
  }

  /** Sends the new rows above the line that the cursor is in. Returns whether there are any rows above that line. */
  sendRowsAboveCursor({ emulator, nextRow }: Replay): boolean {
    if (emulator.isAlternate) return false;
    const rows = emulator.screen();
    let end = emulator.cursor.y;
    while (end > 0 && rows[end]?.wrapped) end--;
    for (const [y, row] of rows.slice(0, end).entries()) {
      if (this.readerHas(row, nextRow + y) || this.sent.get(nextRow + y)) continue;
      this.emit(row, nextRow + y);
      this.sent.set(nextRow + y, row.text);
    }
    return end > 0;
  }

  /**
   * Runs `resize`, which wraps the screen's lines afresh and so renumbers its rows. What the reader has is therefore
   * carried over by line, and not by row. Returns the number after the last row that the reader has.
   */
  trackResize(resize: () => void, replay: Replay): number {
    const { emulator, nextRow: top } = replay;
    const screen = () => (emulator.isAlternate ? emulator.normalScreen() : emulator.screen());
    const hasLine: boolean[] = [];
    for (const [y, row] of screen().entries()) {
      if (y === 0 || !row.wrapped) hasLine.push(this.readerHas(row, top + y));
    }

    const pushedOff: Row[] = [];
    this.pushedOff = pushedOff;
    resize();
    this.pushedOff = undefined;
    this.sent.clear();
    this.from = Math.min(this.from, top);

    let line = -1;
    let next = top;
    for (const [y, row] of [...pushedOff, ...screen()].entries()) {
      if (y === 0 || !row.wrapped) line++;
      if (hasLine[line]) this.sent.set(top + y, row.text);
      if (hasLine[line] || y < pushedOff.length) next = top + y + 1;
      if (y < pushedOff.length) this.addFinalRow(row, top + y);
    }
    return next;
  }

  private readerHas(row: Row, number: number): boolean {
    return number < this.from || this.sent.get(number) === row.text;
  }
}
