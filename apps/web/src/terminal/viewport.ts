import { clampSize, type Size } from '@roam/protocol/terminal';
import type { Terminal } from '@xterm/xterm';
import type { CellMetrics } from '../history/place.ts';
import { FONT_SIZE, SCROLLBAR_WIDTH, SMALLEST_FONT_SIZE } from './metrics.ts';

/** Fits a terminal, whose size is the session's, into this window: by smaller text, and then by panning. */
export class Viewport {
  private readonly terminal: Terminal;
  /** The scrolling element, which the terminal's own fills or overflows. */
  private readonly frame: HTMLElement;
  private readonly onCell: ((cell: CellMetrics) => void) | undefined;

  constructor(terminal: Terminal, frame: HTMLElement, onCell?: (cell: CellMetrics) => void) {
    this.onCell = onCell;
    this.terminal = terminal;
    this.frame = frame;
  }

  /** The size that would fill the frame with text of the usual size. */
  measure(): Size {
    const { fontSize } = this.terminal.options;
    this.terminal.options.fontSize = FONT_SIZE;
    const room = this.room();
    this.terminal.options.fontSize = fontSize;
    return clampSize(room);
  }

  fit(): void {
    const { terminal } = this;
    for (let fontSize = FONT_SIZE; fontSize >= SMALLEST_FONT_SIZE; fontSize--) {
      terminal.options.fontSize = fontSize;
      const { cols, rows } = this.room();
      if (cols >= terminal.cols && rows >= terminal.rows) break;
    }
    const width = (terminal.dimensions?.css.canvas.width ?? 0) + SCROLLBAR_WIDTH;
    terminal.element?.style.setProperty('min-width', `${width}px`);
    this.onCell?.({ ...this.cell(), fontSize: terminal.options.fontSize ?? FONT_SIZE });
  }

  revealCursor(): void {
    const { frame, terminal } = this;
    const { width, height } = this.cell();
    const { cursorX, cursorY } = terminal.buffer.active;
    const into = (scroll: number, start: number, length: number, visible: number) =>
      Math.max(Math.min(scroll, start), start + length - visible);
    frame.scrollLeft = into(frame.scrollLeft, Math.max(cursorX - 20, 0) * width, 22 * width, frame.clientWidth);
    frame.scrollTop = into(frame.scrollTop, cursorY * height, height, frame.clientHeight);
  }

  /** Shows the last row that has any text, from its start. */
  revealEnd(): void {
    const { frame, terminal } = this;
    const { active } = terminal.buffer;
    let rows = terminal.rows;
    while (rows > 1 && !active.getLine(active.baseY + rows - 1)?.translateToString(true)) rows--;
    frame.scrollTo(0, rows * this.cell().height - frame.clientHeight);
  }

  private room(): Size {
    const { width, height } = this.cell();
    return {
      cols: Math.floor((this.frame.offsetWidth - SCROLLBAR_WIDTH) / width),
      rows: Math.floor(this.frame.offsetHeight / height),
    };
  }

  private cell(): { width: number; height: number } {
    const { width, height } = this.terminal.dimensions?.css.cell ?? {};
    return { width: width || 1, height: height || 1 };
  }
}
