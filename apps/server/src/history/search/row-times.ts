import type { Emulator, Row } from '@roam/terminal/emulator';

/**
 * When a row got its text, in milliseconds since 1970. A negative value means that the row was already on the screen when
 * its part began, so only the part before knows the time: -1 stands for the top row of that screen, -2 for the next.
 */
export type RowTime = number;

interface SeenRow extends Row {
  time: RowTime;
}

/** Follows the screen during a replay, because a row may become history days after it was printed. */
export class RowTimes {
  /** The time of the output that the emulator is given. */
  now = 0;
  /** The rows of the normal screen, and of the alternate screen if it is showing, as they were last seen. */
  normal: SeenRow[] = [];
  alternate: SeenRow[] = [];

  private top = 0;
  /** During a resize: the time of each line of the old screen, and the line that the latest row belongs to. */
  private reflow: { times: RowTime[]; line: number } | undefined;

  /** Call this with a part's first screen. `top` is the number of the screen's top row. */
  begin(emulator: Emulator, top: number): void {
    this.top = top;
    this.normal = emulator.normalScreen().map((row, y) => ({ ...row, time: -1 - y }));
    const first = -1 - this.normal.length;
    this.alternate = emulator.alternateScreen().map((row, y) => ({ ...row, time: first - y }));
  }

  /** Call this after each batch of output. */
  look(emulator: Emulator, top: number): void {
    const seen = ({ text, wrapped }: Row, time: RowTime) => ({ text, wrapped, time });
    this.normal = emulator.normalScreen().map((row, y) => seen(row, this.timeOf(row, top + y)));
    this.alternate = emulator.alternateScreen().map((row, y) => seen(row, this.timeIfSame(row, this.alternate[y])));
    this.top = top;
  }

  /** A resize wraps the screen's lines afresh, so their times are carried over by line. `resize` must end with a `look`. */
  duringResize(resize: () => void): void {
    const times = this.normal.filter(({ wrapped }, y) => y === 0 || !wrapped).map(({ time }) => time);
    this.reflow = { times, line: -1 };
    resize();
    this.reflow = undefined;
  }

  /** Call this for each row that becomes history, in order. */
  timeOf(row: Row, number: number): RowTime {
    const { reflow } = this;
    if (!reflow) return this.timeIfSame(row, this.normal[number - this.top]);
    if (reflow.line < 0 || !row.wrapped) reflow.line++;
    return reflow.times[reflow.line] ?? this.now;
  }

  private timeIfSame({ text }: Row, before: SeenRow | undefined): RowTime {
    return before?.text === text ? before.time : this.now;
  }
}
