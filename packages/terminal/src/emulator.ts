import { SCROLLBACK_ROWS } from '@roam/protocol/limits';
import type { Size } from '@roam/protocol/terminal';
import xterm from '@xterm/headless';
import { alignTerminal, FULL_RESET, SHARED_OPTIONS } from './align.ts';
import { trackExtraState } from './extra-state.ts';
import { type Core, coreOf, type Line, type ScreenBuffer, screenLine } from './internals.ts';
import { ambientState, cursorShape, type ExtraState, privateModes } from './modes.ts';
import { flowRow, paintCells } from './paint.ts';
import { Pen, sgrParameters } from './pen.ts';
import { type Row, writeSnapshot } from './snapshot.ts';

export type { Row };

export interface EmulatorOptions {
  /** Whether rows are given with their colours and links. */
  ansi?: boolean;
  /** Gets each row as it becomes history. Without it, rows are only counted, which is twice as fast. */
  onHistory?: (row: Row) => void;
}

/** A terminal with no display. It expects output that a holder has filtered. */
export class Emulator {
  /** How many rows have left the normal screen, by scrolling, a full clear or a resize. */
  historyRows = 0;

  private readonly terminal: xterm.Terminal;
  private readonly core: Core;
  private readonly extra: ExtraState;
  private readonly options: EmulatorOptions;
  /** Scrollback from before the last resize, which xterm must not reflow. */
  private setAside: Row[] = [];
  private isRedrawing = false;

  constructor({ cols, rows }: Size, options: EmulatorOptions = {}) {
    this.terminal = new xterm.Terminal({ ...SHARED_OPTIONS, cols, rows, scrollback: SCROLLBACK_ROWS });
    this.core = coreOf(this.terminal);
    this.options = options;
    this.extra = trackExtraState(this.terminal.parser);
    alignTerminal(this.terminal);
    this.watchHistory();
  }

  get size(): Size {
    return { cols: this.core.cols, rows: this.core.rows };
  }

  get cursor(): { x: number; y: number } {
    const { x, y } = this.core.buffers.active;
    return { x: Math.min(x, this.core.cols - 1), y };
  }

  get isAlternate(): boolean {
    return this.core.buffers.active === this.core.buffers.alt;
  }

  /** Parses at once, where xterm's own `write` would queue. */
  write(output: Uint8Array | string): void {
    this.core._inputHandler.parse(output);
  }

  /**
   * Reflows the screen alone. No row comes back from history, so each is numbered once, and the result does not
   * depend on how much scrollback this emulator happens to have.
   */
  resize({ cols, rows }: Size): void {
    this.setScrollbackAside();
    this.redraw();
    const { normal } = this.core.buffers;
    this.terminal.options.scrollback = Math.max(SCROLLBACK_ROWS, this.core.rows * this.core.cols);
    this.terminal.resize(cols, rows);
    for (let index = 0; index < normal.ybase; index++) this.addToHistory(normal.lines.get(index));
    normal.savedY = Math.max(normal.savedY - normal.ybase, 0);
    this.setScrollbackAside();
    this.terminal.options.scrollback = SCROLLBACK_ROWS;
    this.redraw();
  }

  snapshot(scrollbackRows: number): string {
    return writeSnapshot(this.core, this.extra, this.scrollback(scrollbackRows));
  }

  /** Every row of the screen that is shown. */
  screen(): Row[] {
    return this.rowsOf(this.core.buffers.active, this.core.rows);
  }

  /** The rows that would become history if the normal screen were cleared now. */
  normalScreen(): Row[] {
    return this.rowsOf(this.core.buffers.normal, this.usedRows());
  }

  /** Draws a part of one row, for a view that is smaller than the screen. */
  paintRow(y: number, left: number, width: number): string {
    const pen = new Pen(this.core);
    const end = Math.min(left + width, this.core.cols);
    return paintCells(screenLine(this.core.buffers.active, y), pen, left, end) + pen.reset();
  }

  /** Makes a reset terminal send keys and show colours as this one does, whatever its size. */
  ambientState(): string {
    const flags = this.core.coreService.kittyKeyboard.flags;
    return ambientState(this.core, this.extra) + (flags ? `\x1b[>${flags}u` : '');
  }

  /** What a program can ask about. */
  state() {
    const { coreService, options, buffers, _inputHandler } = this.core;
    const { fg, bg, extended } = _inputHandler._curAttrData;
    return {
      privateModes: privateModes(this.core, this.extra),
      ansiModes: new Map([
        [4, coreService.modes.insertMode],
        [20, options.convertEol],
      ]),
      keyboardFlags: coreService.kittyKeyboard.flags,
      modifyOtherKeys: this.extra.modifyOtherKeys,
      colours: this.extra.colours,
      region: { top: buffers.active.scrollTop, bottom: buffers.active.scrollBottom },
      sgr: sgrParameters(fg, bg, extended._ext),
      cursorShape: cursorShape(this.core),
      title: _inputHandler._windowTitle,
    };
  }

  /** xterm keeps cells and tab stops past the edge, which a resize would bring back and no snapshot has. */
  private redraw(): void {
    const { setAside } = this;
    this.isRedrawing = true;
    this.write(FULL_RESET + this.snapshot(0));
    this.isRedrawing = false;
    this.setAside = setAside;
  }

  private watchHistory(): void {
    const { buffers, _bufferService: service } = this.core;
    const { parser } = this.terminal;
    const scrollsFromTop = () => !this.isAlternate && buffers.normal.scrollTop === 0;

    const scroll = service.scroll;
    service.scroll = (erase, isWrapped) => {
      if (scrollsFromTop()) this.addScreenToHistory(1);
      scroll.call(service, erase, isWrapped);
    };
    // These handlers run first and return false, which lets xterm's own go on.
    parser.registerCsiHandler({ final: 'S' }, ([count]) => {
      if (scrollsFromTop()) this.addScreenToHistory(Math.min(Number(count) || 1, buffers.normal.scrollBottom + 1));
      return false;
    });
    parser.registerCsiHandler({ final: 'J' }, ([part]) => {
      if (this.isAlternate) return false;
      const isHome = buffers.normal.x === 0 && buffers.normal.y === 0;
      if (part === 2 || (part === 0 && isHome)) this.addScreenToHistory(this.usedRows());
      if (part === 3) this.setAside = [];
      return false;
    });
    parser.registerEscHandler({ final: 'c' }, () => {
      this.addScreenToHistory(this.usedRows());
      this.setAside = [];
      return false;
    });
  }

  private addScreenToHistory(rows: number): void {
    for (let y = 0; y < rows; y++) this.addToHistory(screenLine(this.core.buffers.normal, y));
  }

  private addToHistory(line: Line): void {
    if (this.isRedrawing) return;
    this.historyRows++;
    this.options.onHistory?.(this.rowOf(line, this.options.ansi));
  }

  private usedRows(): number {
    let rows = this.core.rows;
    while (rows > 0 && screenLine(this.core.buffers.normal, rows - 1).getTrimmedLength() === 0) rows--;
    return rows;
  }

  private rowsOf(buffer: ScreenBuffer, count: number): Row[] {
    return Array.from({ length: count }, (_, y) => this.rowOf(screenLine(buffer, y), this.options.ansi));
  }

  private rowOf(line: Line, ansi = false): Row {
    return { text: ansi ? flowRow(line, new Pen(this.core)) : line.translateToString(true), wrapped: line.isWrapped };
  }

  private scrollback(most: number): Row[] {
    const { lines, ybase } = this.core.buffers.normal;
    const wanted = Math.min(most, SCROLLBACK_ROWS);
    const recent = Math.min(wanted, ybase);
    return [
      ...this.setAside.slice(Math.max(this.setAside.length - (wanted - recent), 0)),
      ...Array.from({ length: recent }, (_, index) => this.rowOf(lines.get(ybase - recent + index), true)),
    ];
  }

  private setScrollbackAside(): void {
    const { normal } = this.core.buffers;
    if (normal.ybase === 0) return;
    this.setAside = this.scrollback(SCROLLBACK_ROWS);
    normal.lines.trimStart(normal.ybase);
    normal.ybase = 0;
    normal.ydisp = 0;
  }
}
