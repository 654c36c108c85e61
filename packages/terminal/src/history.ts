import type { IParser } from '@xterm/headless';
import { type Core, type Line, screenLine } from './internals.ts';
import { type RowFormat, readRow } from './paint.ts';
import { forEachPlainRow, type Layout } from './plain-lines.ts';
import type { Row } from './snapshot.ts';

export interface HistoryOptions {
  format?: RowFormat;
  /** Receives each row as it becomes history. Without this callback rows are only counted, which is faster. */
  onHistory?: (row: Row) => void;
  /** Called before each row is built. Returning false skips the row, for a caller that needs only a few. */
  wantsRow?: () => boolean;
  /** Called when the program erases the scrollback with `ESC[3J`. History keeps the rows, and starts a new chapter. */
  onChapter?: () => void;
}

/** Counts and reports the rows that become history: those that leave the normal screen by scrolling or a full clear. */
export class History {
  rows = 0;
  /** How many rows xterm has scrolled into its own scrollback. */
  scrolls = 0;
  /** Set during a redraw, which clears the screen without making any history. */
  isPaused = false;

  /** How many rows at the top of the screen are already counted, and must not be counted again when they scroll off. */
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
      if (scrollsFromTop()) {
        this.scrolls++;
        this.addScreen(1);
      }
      scroll.call(service, erase, isWrapped);
    };
    // These handlers run before xterm's own, and return false so that xterm's still run.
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
    parser.registerCsiHandler({ prefix: '?', final: 'J' }, ([part]) => {
      if (isNormal() && part === 3) options.onChapter?.();
      return false;
    });
    parser.registerEscHandler({ final: 'c' }, () => {
      this.addScreen(this.usedRows());
      return false;
    });
  }

  /** Whether floods may be skipped. They may not if the caller wants rows with colours, which only drawing can give. */
  get canSkipFloods(): boolean {
    const { format = 'plain', onHistory } = this.options;
    return format === 'plain' || !onHistory;
  }

  /** Returns the number of rows of the normal screen, down to the last row that is not empty. */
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
      if (wantsRow?.() !== false) onHistory?.(readRow(this.core, line, format));
    }
  }

  /** Adds lines that were skipped and not drawn. The cursor is on the bottom row, so the rows above it come first. */
  addPlainLines(lines: Uint8Array, rows: number, layout: Layout): void {
    const { onHistory } = this.options;
    this.addScreen(this.core.rows - 1);
    this.countedEarly = this.core.rows - 1;
    if (!onHistory) {
      this.rows += rows;
      return;
    }
    forEachPlainRow(lines, layout, (row) => {
      this.rows++;
      onHistory(row);
    });
  }

  private addScreen(rows: number): void {
    for (let y = 0; y < rows; y++) this.add(screenLine(this.core.buffers.normal, y));
  }
}
