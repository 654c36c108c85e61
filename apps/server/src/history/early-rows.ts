import type { Row } from '@roam/terminal/emulator';
import type { Replay } from './replay.ts';

type Give = (row: Row, number: number) => void;

/** A follower gets rows while they are still on the screen, and again on leaving it only if they have changed. */
export class EarlyRows {
  private readonly given = new Map<number, string>();
  /** Collects what a resize pushes off the screen. */
  private pushedOff: Row[] | undefined;
  /** The reader has all rows before this one. */
  private from: number;
  private readonly give: Give;

  constructor(from: number, give: Give) {
    this.from = from;
    this.give = give;
  }

  /** The row will not change any more. */
  settle(row: Row, number: number): void {
    if (this.pushedOff) return void this.pushedOff.push(row);
    if (!this.has(row, number)) this.give(row, number);
    this.given.delete(number);
  }

  /** Gives what is new above the line that the cursor is in, and says whether any row is there. */
  giveFinished({ emulator, nextRow }: Replay): boolean {
    if (emulator.isAlternate) return false;
    const rows = emulator.screen();
    let end = emulator.cursor.y;
    while (end > 0 && rows[end]?.wrapped) end--;
    for (const [y, row] of rows.slice(0, end).entries()) {
      if (this.has(row, nextRow + y) || this.given.get(nextRow + y)) continue;
      this.give(row, nextRow + y);
      this.given.set(nextRow + y, row.text);
    }
    return end > 0;
  }

  /** A resize renumbers the screen's rows and keeps its lines. Returns one past the last row that the reader has. */
  across(resize: () => void, replay: Replay): number {
    const { emulator, nextRow: top } = replay;
    const screen = () => (emulator.isAlternate ? emulator.normalScreen() : emulator.screen());
    const hasLine: boolean[] = [];
    for (const [y, row] of screen().entries()) if (y === 0 || !row.wrapped) hasLine.push(this.has(row, top + y));

    const pushedOff: Row[] = [];
    this.pushedOff = pushedOff;
    resize();
    this.pushedOff = undefined;
    this.given.clear();
    this.from = Math.min(this.from, top);

    let line = -1;
    let next = top;
    for (const [y, row] of [...pushedOff, ...screen()].entries()) {
      if (y === 0 || !row.wrapped) line++;
      if (hasLine[line]) this.given.set(top + y, row.text);
      if (hasLine[line] || y < pushedOff.length) next = top + y + 1;
      if (y < pushedOff.length) this.settle(row, top + y);
    }
    return next;
  }

  private has(row: Row, number: number): boolean {
    return number < this.from || this.given.get(number) === row.text;
  }
}
