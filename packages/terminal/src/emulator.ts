import { toText } from '@roam/protocol/frames';
import { SCROLLBACK_ROWS } from '@roam/protocol/limits';
import type { ScreenText, Size } from '@roam/protocol/terminal';
import xterm from '@xterm/headless';
import { alignTerminal, FULL_RESET, SHARED_OPTIONS } from './align.ts';
import { DEFAULT_DRAWING } from './default-drawing.ts';
import { trackExtraState } from './extra-state.ts';
import { History, type HistoryOptions } from './history.ts';
import { type PredictedScreen, predictedScreen } from './input-line.ts';
import { type Core, getCore, type ScreenBuffer, screenLine } from './internals.ts';
import { ambientState, cursorShape, type ExtraState, privateModes } from './modes.ts';
import { moveTo, paintCells, type RowFormat, readRow } from './paint.ts';
import { Pen, sgrParameters } from './pen.ts';
import { isWrapPending } from './pending-wrap.ts';
import { parseSkippingFloods } from './skip-floods.ts';
import { cursorAndModes, type Row, writeSnapshot } from './snapshot.ts';
import { readSpans, readText } from './spans.ts';

export type { Row, RowFormat };

const SPACE = 0x20;

export interface EmulatorOptions extends HistoryOptions {
  /** How many rows to keep above the screen, for snapshots. */
  scrollback?: number;
}

/** A terminal with no display. It expects output that a holder has filtered. */
export class Emulator {
  private readonly terminal: xterm.Terminal;
  private readonly core: Core;
  private readonly extra: ExtraState;
  private readonly history: History;
  private readonly format: RowFormat | undefined;
  private readonly scrollbackRows: number;
  /**
   * Older scrollback, kept as text outside xterm. xterm would reflow it, and would need ten times the memory for it.
   * After a flood, this is a function that draws those rows when they are first needed.
   */
  private compactedRows: Row[] | (() => Row[]) = [];
  /**
   * The value of `history.scrolls` when a flood was last skipped. xterm's scrollback from before then is out of date. It
   * stays so that xterm reuses its lines, because new ones would grow the C heap, which does not shrink again.
   */
  private scrollsAtSkip = Number.NEGATIVE_INFINITY;

  constructor({ cols, rows }: Size, options: EmulatorOptions = {}) {
    this.scrollbackRows = options.scrollback ?? SCROLLBACK_ROWS;
    this.terminal = new xterm.Terminal({ ...SHARED_OPTIONS, cols, rows, scrollback: this.scrollbackRows });
    this.core = getCore(this.terminal);
    this.format = options.format;
    this.extra = trackExtraState(this.terminal.parser);
    alignTerminal(this.terminal);
    this.history = new History(this.core, this.terminal.parser, {
      ...options,
      onChapter: () => {
        this.compactedRows = [];
        options.onChapter?.();
      },
    });
    this.terminal.parser.registerEscHandler({ final: 'c' }, () => {
      this.compactedRows = [];
      return false;
    });
  }

  /** How many rows have left the normal screen, by scrolling, a full clear or a resize. */
  get historyRows(): number {
    return this.history.rows;
  }

  get size(): Size {
    return { cols: this.core.cols, rows: this.core.rows };
  }

  get cursor(): { x: number; y: number } {
    const { x, y } = this.core.buffers.active;
    return { x: Math.min(x, this.core.cols - 1), y };
  }

  /** Whether the program has begun a synchronized frame (mode 2026), and not yet ended it. */
  get isMidFrame(): boolean {
    return this.core.coreService.decPrivateModes.synchronizedOutput;
  }

  get predictedScreen(): PredictedScreen {
    return predictedScreen(this.terminal);
  }

  get isAlternate(): boolean {
    return this.core.buffers.active === this.core.buffers.alt;
  }

  /** Parses synchronously, unlike xterm's own `write`. Larger pieces are faster, as more of a flood can be skipped. */
  write(output: Uint8Array | string): void {
    if (typeof output === 'string' || !this.history.canSkipFloods) this.core._inputHandler.parse(output);
    else
      parseSkippingFloods(this.core, this.history, { rows: this.scrollbackRows, defer: this.deferScrollback }, output);
  }

  private readonly deferScrollback = (lines: Uint8Array) => {
    if (this.scrollbackRows === 0) return () => {};
    const { size, scrollbackRows } = this;
    const screen = this.snapshot(0);
    const copy = new Uint8Array(lines);
    return () => {
      this.scrollsAtSkip = this.history.scrolls;
      this.compactedRows = () => {
        const rows: Row[] = [];
        const emulator = new Emulator(size, { scrollback: 0, format: 'ansi', onHistory: (row) => rows.push(row) });
        emulator.write(screen + toText(copy));
        return rows.slice(-scrollbackRows);
      };
    };
  };

  /**
   * Reflows only the screen, not the scrollback. No row returns from history to the screen, so each row is numbered
   * once, and the result does not depend on how much scrollback this emulator happens to have.
   */
  resize({ cols, rows }: Size): void {
    this.compactScrollback();
    this.redraw();
    const { normal } = this.core.buffers;
    this.terminal.options.scrollback = Math.max(this.scrollbackRows, this.core.rows * this.core.cols);
    this.terminal.resize(cols, rows);
    for (let index = 0; index < normal.ybase; index++) this.history.add(normal.lines.get(index));
    normal.savedY = Math.max(normal.savedY - normal.ybase, 0);
    this.compactScrollback();
    this.terminal.options.scrollback = this.scrollbackRows;
    this.redraw();
  }

  /**
   * Scrolls up as `CSI count S` does, through `write`. Many terminals, xterm among them, keep rows in their scrollback
   * only if line feeds scrolled them out. So where the rows become history, this writes line feeds instead.
   */
  scrollUp(count: number, write: (output: string) => void): void {
    const { core } = this;
    const { x, y, scrollTop, scrollBottom } = core.buffers.active;
    if (this.isAlternate || scrollTop > 0) {
      write(`\x1b[${count}S`);
      return;
    }
    const hadPendingWrap = isWrapPending(core);
    write(moveTo(0, scrollBottom) + '\x1bD'.repeat(Math.min(count, scrollBottom + 1)) + moveTo(x, y));
    if (!hadPendingWrap) return;
    core.buffers.active.x = x;
    write(DEFAULT_DRAWING + this.resumeDrawing());
  }

  /** Returns the sequences that undo `DEFAULT_DRAWING` and any moves of the cursor since. */
  resumeDrawing(): string {
    return cursorAndModes(this.core, new Pen(this.core));
  }

  /** Replaces the normal screen's text with spaces. Each line keeps its length, so it still wraps in the same way. */
  blankNormalScreen(): void {
    for (let y = 0; y < this.core.rows; y++) {
      const line = screenLine(this.core.buffers.normal, y);
      const length = line.getTrimmedLength();
      for (let x = 0; x < line.length; x++) line.setCellFromCodepoint(x, x < length ? SPACE : 0, 1, { fg: 0, bg: 0 });
    }
  }

  snapshot(scrollbackRows: number): string {
    return writeSnapshot(this.core, this.extra, this.scrollback(scrollbackRows));
  }

  /** Returns every row of the active screen, normal or alternate. */
  screen(): Row[] {
    return this.readRows(this.core.buffers.active, this.core.rows);
  }

  screenText(withSpans = false): ScreenText {
    const { core } = this;
    const rows = Array.from({ length: core.rows }, (_, y) => screenLine(core.buffers.active, y));
    const modes = privateModes(core, this.extra);
    return {
      lines: rows.map((line) => readText(line, true)),
      solid: rows.map((line) => readText(line, false)),
      ...(withSpans && { spans: rows.map((line) => readSpans(core, line)) }),
      cursor: this.cursor,
      showsCursor: modes.get(25) === true,
      bracketedPaste: modes.get(2004) === true,
      applicationCursor: modes.get(1) === true,
    };
  }

  /** Returns the rows that would become history if the normal screen were cleared now. */
  normalScreen(): Row[] {
    return this.readRows(this.core.buffers.normal, this.history.usedRows());
  }

  /** Returns the rows of the alternate screen, down to the last one with text. There are none unless it is showing. */
  alternateScreen(): Row[] {
    const rows = this.isAlternate ? this.screen() : [];
    return rows.slice(0, rows.findLastIndex(({ text }) => text !== '') + 1);
  }

  /** Returns the sequences that draw part of one row, for a view that is smaller than the screen. */
  paintRow(y: number, left: number, width: number): string {
    const pen = new Pen(this.core);
    const end = Math.min(left + width, this.core.cols);
    return paintCells(screenLine(this.core.buffers.active, y), pen, left, end) + pen.reset();
  }

  /** Returns the sequences that erase some cells of the user's terminal, and draw them as they are here. */
  repaintCells(x: number, y: number, width: number): string {
    if (y >= this.core.rows || x >= this.core.cols) return '';
    const line = screenLine(this.core.buffers.active, y);
    // A wide character at either end was damaged too, even if only half of it was covered.
    const start = x > 0 && line.getWidth(x) === 0 ? x - 1 : x;
    const end = x + width + (x + width < this.core.cols && line.getWidth(x + width) === 0 ? 1 : 0);
    return `${moveTo(start, y)}\x1b[${end - start}X${this.paintRow(y, start, end - start)}`;
  }

  /** Returns the sequences that make a reset terminal of any size send keys and show colours as this terminal does. */
  ambientState(): string {
    const flags = this.core.coreService.kittyKeyboard.flags;
    return ambientState(this.core, this.extra) + (flags ? `\x1b[>${flags}u` : '');
  }

  /** Returns the state that a program can query. */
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
      folder: this.extra.folder,
    };
  }

  /** Rebuilds the screen from a snapshot. That drops the cells and tab stops that xterm keeps beyond the right edge. */
  private redraw(): void {
    const { compactedRows } = this;
    this.history.isPaused = true;
    this.write(FULL_RESET + this.snapshot(0));
    this.history.isPaused = false;
    this.compactedRows = compactedRows;
  }

  private readRows(buffer: ScreenBuffer, count: number): Row[] {
    return Array.from({ length: count }, (_, y) => readRow(this.core, screenLine(buffer, y), this.format));
  }

  /** Returns the newest rows above the screen, with their colours. */
  scrollback(maxRows: number): Row[] {
    const { lines, ybase } = this.core.buffers.normal;
    const wanted = Math.min(maxRows, this.scrollbackRows);
    const recent = Math.min(wanted, ybase, this.history.scrolls - this.scrollsAtSkip);
    if (recent < wanted && typeof this.compactedRows === 'function') this.compactedRows = this.compactedRows();
    const older = Array.isArray(this.compactedRows) ? this.compactedRows : [];
    return [
      ...older.slice(Math.max(older.length - (wanted - recent), 0)),
      ...Array.from({ length: recent }, (_, index) => readRow(this.core, lines.get(ybase - recent + index), 'ansi')),
    ];
  }

  /** Moves the scrollback out of xterm, as text. That costs as much as one snapshot, saves memory and speeds up later ones. */
  compactScrollback(): void {
    this.compactedRows = this.scrollback(this.scrollbackRows);
    this.scrollsAtSkip = Number.NEGATIVE_INFINITY;
    const { normal } = this.core.buffers;
    if (normal.ybase === 0) return;
    normal.lines.trimStart(normal.ybase);
    normal.ybase = 0;
    normal.ydisp = 0;
    // xterm's ring buffer keeps references to the trimmed lines until its size is set.
    normal.lines.maxLength++;
    normal.lines.maxLength--;
  }
}
