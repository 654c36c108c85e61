import { SCROLLBACK_ROWS } from '@roam/protocol/limits';
import type { ScreenText, Size } from '@roam/protocol/terminal';
import xterm from '@xterm/headless';
import { alignTerminal, FULL_RESET, SHARED_OPTIONS } from './align.ts';
import { trackExtraState } from './extra-state.ts';
import { History, type HistoryOptions } from './history.ts';
import { type Core, coreOf, type ScreenBuffer, screenLine } from './internals.ts';
import { ambientState, cursorShape, type ExtraState, privateModes } from './modes.ts';
import { paintCells, type RowFormat, rowOf } from './paint.ts';
import { parsePassingOver } from './pass-over.ts';
import { Pen, sgrParameters } from './pen.ts';
import { type Row, writeSnapshot } from './snapshot.ts';
import { textOf } from './spans.ts';

export type { Row, RowFormat };

const SPACE = 0x20;

export interface EmulatorOptions extends HistoryOptions {
  /** Rows to keep above the screen, for snapshots. */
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
  /** Older scrollback, as text. xterm must not reflow it, and takes ten times the memory for it. */
  private setAside: Row[] = [];

  constructor({ cols, rows }: Size, options: EmulatorOptions = {}) {
    this.scrollbackRows = options.scrollback ?? SCROLLBACK_ROWS;
    this.terminal = new xterm.Terminal({ ...SHARED_OPTIONS, cols, rows, scrollback: this.scrollbackRows });
    this.core = coreOf(this.terminal);
    this.format = options.format;
    this.extra = trackExtraState(this.terminal.parser);
    alignTerminal(this.terminal);
    this.history = new History(this.core, this.terminal.parser, {
      ...options,
      onChapter: () => {
        this.setAside = [];
        options.onChapter?.();
      },
    });
    this.terminal.parser.registerEscHandler({ final: 'c' }, () => {
      this.setAside = [];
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

  get isAlternate(): boolean {
    return this.core.buffers.active === this.core.buffers.alt;
  }

  /** Parses at once, where xterm's own `write` would queue. The more it is given at a time, the more it can pass over. */
  write(output: Uint8Array | string): void {
    if (typeof output === 'string' || !this.history.takesPlainLines) this.core._inputHandler.parse(output);
    else parsePassingOver(this.core, this.history, this.scrollbackRows, output);
  }

  /**
   * Reflows the screen alone. No row comes back from history, so each is numbered once, and the result does not
   * depend on how much scrollback this emulator happens to have.
   */
  resize({ cols, rows }: Size): void {
    this.setScrollbackAside();
    this.redraw();
    const { normal } = this.core.buffers;
    this.terminal.options.scrollback = Math.max(this.scrollbackRows, this.core.rows * this.core.cols);
    this.terminal.resize(cols, rows);
    for (let index = 0; index < normal.ybase; index++) this.history.add(normal.lines.get(index));
    normal.savedY = Math.max(normal.savedY - normal.ybase, 0);
    this.setScrollbackAside();
    this.terminal.options.scrollback = this.scrollbackRows;
    this.redraw();
  }

  /** Turns the normal screen's text into plain spaces. Its lines keep their lengths, so they wrap as they did. */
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

  /** Every row of the screen that is shown. */
  screen(): Row[] {
    return this.rowsOf(this.core.buffers.active, this.core.rows);
  }

  screenText(): ScreenText {
    const { core } = this;
    const rows = Array.from({ length: core.rows }, (_, y) => screenLine(core.buffers.active, y));
    const modes = privateModes(core, this.extra);
    return {
      lines: rows.map((line) => textOf(line, true)),
      solid: rows.map((line) => textOf(line, false)),
      cursor: this.cursor,
      showsCursor: modes.get(25) === true,
      bracketedPaste: modes.get(2004) === true,
      applicationCursor: modes.get(1) === true,
    };
  }

  /** The rows that would become history if the normal screen were cleared now. */
  normalScreen(): Row[] {
    return this.rowsOf(this.core.buffers.normal, this.history.usedRows());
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
    this.history.isPaused = true;
    this.write(FULL_RESET + this.snapshot(0));
    this.history.isPaused = false;
    this.setAside = setAside;
  }

  private rowsOf(buffer: ScreenBuffer, count: number): Row[] {
    return Array.from({ length: count }, (_, y) => rowOf(this.core, screenLine(buffer, y), this.format));
  }

  /** The newest rows above the screen, with their colours. */
  scrollback(most: number): Row[] {
    const { lines, ybase } = this.core.buffers.normal;
    const wanted = Math.min(most, this.scrollbackRows);
    const recent = Math.min(wanted, ybase);
    return [
      ...this.setAside.slice(Math.max(this.setAside.length - (wanted - recent), 0)),
      ...Array.from({ length: recent }, (_, index) => rowOf(this.core, lines.get(ybase - recent + index), 'ansi')),
    ];
  }

  /** Makes it smaller, and its snapshots quicker, at the cost of one snapshot now. */
  setScrollbackAside(): void {
    const { normal } = this.core.buffers;
    if (normal.ybase === 0) return;
    this.setAside = this.scrollback(this.scrollbackRows);
    normal.lines.trimStart(normal.ybase);
    normal.ybase = 0;
    normal.ydisp = 0;
    // The ring still holds the trimmed lines, until its size is set.
    normal.lines.maxLength++;
    normal.lines.maxLength--;
  }
}
