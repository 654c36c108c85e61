import type { IParser } from '@xterm/headless';
import { type Core, type Line, screenLine } from './internals.ts';
import { type RowFormat, rowOf } from './paint.ts';
import { type Layout, plainRows } from './plain-lines.ts';
import type { Row } from './snapshot.ts';

export interface HistoryOptions {
  format?: RowFormat;
  /** Gets each row as it becomes history. Without it, rows are only counted, which is faster. */
  onHistory?: (row: Row) => void;
  /** Asked before each row is made, if only a few are of use. */
  wantsRow?: () => boolean;
  /** `ESC[3J` asked for the scrollback to be erased. */
  onChapter?: () => void;
}

/** Counts the rows that leave the normal screen, by scrolling or a full clear. */
export class History {
  rows = 0;
  /** Set while the screen is only being drawn again. */
  isPaused = false;

  /** Rows at the top of the screen that were counted ahead of their scrolling. */
  private countedEarly = 0;
  private readonly core: Core;
  private readonly options: HistoryOptions;

  constructor(core: Core, parser: IParser, options: HistoryOptions) {
    this.core = core;
    this.options = options;
    const { buffers, _bufferService: service } = core;
    const isNormal = () => buffers.active === buffers.normal;
    const scrollsFromTop = () => isNormal() && buffers.normal.scrollTop === 0;

    const scroll = service.scroll;
    service.scroll = (erase, isWrapped) => {
      if (scrollsFromTop()) this.addScreen(1);
      scroll.call(service, erase, isWrapped);
    };
    // These handlers run first and return false, which lets xterm's own go on.
    parser.registerCsiHandler({ final: 'S' }, ([count]) => {
      if (scrollsFromTop()) this.addScreen(Math.min(Number(count) || 1, buffers.normal.scrollBottom + 1));
      return false;
    });
    parser.registerCsiHandler({ final: 'J' }, ([part]) => {
      if (!isNormal()) return false;
      const isHome = buffers.normal.x === 0 && buffers.normal.y === 0;
      if (part === 2 || (part === 0 && isHome)) this.addScreen(this.usedRows());
      if (part === 3) options.onChapter?.();
      return false;
    });
    parser.registerEscHandler({ final: 'c' }, () => {
      this.addScreen(this.usedRows());
      return false;
    });
  }

  /** Colours are known only by drawing. */
  get takesPlainLines(): boolean {
    const { format = 'plain', onHistory } = this.options;
    return format === 'plain' || !onHistory;
  }

  /** The normal screen's rows, down to the last that has anything on it. */
  usedRows(): number {
    let { rows } = this.core;
    while (rows > 0 && screenLine(this.core.buffers.normal, rows - 1).getTrimmedLength() === 0) rows--;
    return rows;
  }

  add(line: Line): void {
    if (this.isPaused) return;
    if (this.countedEarly > 0) {
      this.countedEarly--;
    } else {
      const { format, onHistory, wantsRow } = this.options;
      this.rows++;
      if (wantsRow?.() !== false) onHistory?.(rowOf(this.core, line, format));
    }
  }

  /** For lines that are not drawn, and would have come at the cursor, on the bottom row. */
  addPlainLines(lines: Uint8Array, rows: number, layout: Layout): void {
    const { onHistory } = this.options;
    this.addScreen(this.core.rows - 1);
    this.countedEarly = this.core.rows - 1;
    if (!onHistory) {
      this.rows += rows;
      return;
    }
    plainRows(lines, layout, (row) => {
      this.rows++;
      onHistory(row);
    });
  }

  private addScreen(rows: number): void {
    for (let y = 0; y < rows; y++) this.add(screenLine(this.core.buffers.normal, y));
  }
}
