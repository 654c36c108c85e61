import { clampSize, type Size } from '@roam/protocol/terminal';
import { rescaleScrolling } from '@roam/terminal/align';
import type { Terminal } from '@xterm/xterm';
import { isKeyboardOpen, isPhone } from '../../ui/phone.ts';
import { type CellMetrics, FONT_SIZE, SCROLLBAR_WIDTH, SMALLEST_FONT_SIZE } from './metrics.ts';

/** The range of font sizes that pinching can reach. */
const ZOOM_LIMITS = { least: 4, most: 24 };

/** A phone never asks for fewer rows than this, because an agent cannot draw a dialog in less. Its text shrinks instead. */
const FEWEST_PHONE_ROWS = 10;

/** When the view pans to the cursor, this much of the text before the cursor stays visible. */
const COLUMNS_BEFORE_CURSOR = 20;

/** Returns the scroll position closest to `scroll` at which the range from `start` to `start + length` is visible. */
const scrollToInclude = (scroll: number, start: number, length: number, visible: number) =>
  Math.max(Math.min(scroll, start), start + length - visible);

/**
 * Fits a terminal, which always has the session's size, into this window: first by shrinking the text, then by panning.
 */
export class Viewport {
  private readonly terminal: Terminal;
  /** The scrolling element that contains the terminal. The terminal may be larger than this element. */
  private readonly frame: HTMLElement;
  /** The font size that the user chose by pinching, if any. */
  private zoom: number | undefined;
  private readonly onCell: ((cell: CellMetrics) => void) | undefined;

  constructor(terminal: Terminal, frame: HTMLElement, onCell?: (cell: CellMetrics) => void) {
    this.onCell = onCell;
    this.terminal = terminal;
    this.frame = frame;
  }

  /** Returns the terminal size that would fill an element at the normal font size. */
  measure(area: HTMLElement): Size {
    const { fontSize } = this.terminal.options;
    this.terminal.options.fontSize = FONT_SIZE;
    const { cols, rows } = this.cellsThatFit(area);
    this.terminal.options.fontSize = fontSize;
    return clampSize({ cols, rows: isPhone() ? Math.max(rows, FEWEST_PHONE_ROWS) : rows });
  }

  fit(): void {
    const { terminal } = this;
    if (this.zoom) terminal.options.fontSize = this.zoom;
    for (let fontSize = FONT_SIZE; fontSize >= SMALLEST_FONT_SIZE && !this.zoom; fontSize--) {
      terminal.options.fontSize = fontSize;
      const { cols, rows } = this.cellsThatFit(this.frame);
      // The text does not shrink for a phone's keyboard. The view pans to the cursor instead.
      if (cols >= terminal.cols && (rows >= terminal.rows || isKeyboardOpen())) break;
    }
    rescaleScrolling(terminal);
    const width = (terminal.dimensions?.css.canvas.width ?? 0) + SCROLLBAR_WIDTH;
    terminal.element?.style.setProperty('min-width', `${width}px`);
    this.onCell?.({ ...this.cell(), fontSize: terminal.options.fontSize ?? FONT_SIZE });
  }

  /**
   * Starts a pinch at a point. Returns a function that zooms by a scale factor, and keeps that point under the fingers.
   */
  beginPinch(clientX: number, clientY: number): (scale: number) => void {
    const { frame } = this;
    const { fontSize = FONT_SIZE } = this.terminal.options;
    const { left, top } = frame.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    const column = (frame.scrollLeft + x) / this.cell().width;
    const row = (frame.scrollTop + y) / this.cell().height;
    return (scale) => {
      this.zoom = Math.min(Math.max(Math.round(2 * fontSize * scale) / 2, ZOOM_LIMITS.least), ZOOM_LIMITS.most);
      this.fit();
      frame.scrollTo(column * this.cell().width - x, row * this.cell().height - y);
    };
  }

  resetZoom(): void {
    this.zoom = undefined;
  }

  get showsCursorRow(): boolean {
    const { height } = this.cell();
    const top = this.terminal.buffer.active.cursorY * height - this.frame.scrollTop;
    return top > -height && top < this.frame.clientHeight;
  }

  revealCursor(): void {
    const { frame, terminal } = this;
    const { width } = this.cell();
    const start = Math.max(terminal.buffer.active.cursorX - COLUMNS_BEFORE_CURSOR, 0) * width;
    frame.scrollLeft = scrollToInclude(frame.scrollLeft, start, (COLUMNS_BEFORE_CURSOR + 2) * width, frame.clientWidth);
    this.revealCursorRow();
  }

  revealCursorRow(): void {
    const { frame, terminal } = this;
    const { height } = this.cell();
    frame.scrollTop = scrollToInclude(
      frame.scrollTop,
      terminal.buffer.active.cursorY * height,
      height,
      frame.clientHeight,
    );
  }

  private cellsThatFit(area: HTMLElement): Size {
    const { width, height } = this.cell();
    return {
      cols: Math.floor((area.offsetWidth - SCROLLBAR_WIDTH) / width),
      rows: Math.floor(area.offsetHeight / height),
    };
  }

  private cell(): { width: number; height: number } {
    const { width, height } = this.terminal.dimensions?.css.cell ?? {};
    return { width: width || 1, height: height || 1 };
  }
}
