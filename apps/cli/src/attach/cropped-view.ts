import { toText } from '@roam/protocol/frames';
import { SCROLLBACK_ROWS } from '@roam/protocol/limits';
import type { Size } from '@roam/protocol/terminal';
import { onlyEffects } from '@roam/terminal/effects';
import { Emulator } from '@roam/terminal/emulator';
import type { UserTerminal } from './user-terminal.ts';

const FRAME_MS = 16;
const SYNCHRONIZED_OUTPUT_MODE = 2026;

/**
 * Scrolls a window of `length` cells, now at `start`, by the least amount that brings `cursor` into view. Returns the
 * new start.
 */
function scrollToCursor(start: number, length: number, cursor: number, total: number): number {
  return Math.max(Math.min(Math.max(start, cursor - length + 1), cursor, total - length), 0);
}

/**
 * Shows a session in a terminal of a different size. It keeps the session's screen in an emulator, and paints the part
 * around the cursor.
 */
export class CroppedView {
  private readonly emulator: Emulator;
  private readonly terminal: UserTerminal;
  private painted: string[] = [];
  /** The sequences for the terminal modes that were last sent to the user's terminal. */
  private ambient = '';
  private title = '';
  private top = 0;
  private left = 0;
  private isWaitingForFrameEnd = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(terminal: UserTerminal, size: Size, snapshot: Uint8Array) {
    this.terminal = terminal;
    this.emulator = new Emulator(size);
    this.emulator.write(snapshot);
  }

  /** Returns the scrollback that came with the snapshot. */
  history(): string {
    const rows = this.emulator.scrollback(SCROLLBACK_ROWS);
    return rows.map(({ text }, index) => (rows[index + 1]?.wrapped ? text : `${text}\n`)).join('');
  }

  write(output: Uint8Array): void {
    this.emulator.write(output);
    this.terminal.draw(onlyEffects(toText(output)));
    // Do not paint in the middle of a synchronized frame. The holder ends any frame that a program leaves open.
    const isMidFrame = () => this.emulator.state().privateModes.get(SYNCHRONIZED_OUTPUT_MODE);
    this.timer ??= setTimeout(() => (isMidFrame() ? this.waitForFrameEnd() : this.paint()), FRAME_MS);
    if (this.isWaitingForFrameEnd && !isMidFrame()) this.paint();
  }

  /** Paints any pending output now, so that no timer paints later. */
  close(): void {
    if (this.timer) this.paint();
  }

  /** Turns SGR mouse positions in the window into positions on the session's screen. */
  translateMouse(reports: Buffer): Buffer {
    const moved = reports
      .toString('latin1')
      .replace(
        /(\x1b\[<\d+);(\d+);(\d+)/g,
        (_, button, x, y) => `${button};${Number(x) + this.left};${Number(y) + this.top}`,
      );
    return Buffer.from(moved, 'latin1');
  }

  private waitForFrameEnd(): void {
    this.isWaitingForFrameEnd = true;
  }

  paint(): void {
    this.isWaitingForFrameEnd = false;
    clearTimeout(this.timer);
    this.timer = undefined;
    const { emulator, terminal } = this;
    const { cols, rows } = terminal.size;
    const { cursor, size } = emulator;
    const { privateModes, title } = emulator.state();
    this.top = scrollToCursor(this.top, rows, cursor.y, size.rows);
    this.left = scrollToCursor(cursor.x < cols ? 0 : this.left, cols, cursor.x, size.cols);

    let out = '\x1b[?25l';
    if (emulator.ambientState() !== this.ambient) {
      terminal.resetModes();
      this.ambient = emulator.ambientState();
      out += this.ambient;
    }
    if (title !== this.title) out += `\x1b]2;${title}\x07`;
    this.title = title;

    for (let y = 0; y < Math.min(rows, size.rows); y++) {
      const row = emulator.paintRow(this.top + y, this.left, cols);
      if (row !== this.painted[y]) out += `\x1b[${y + 1}H\x1b[2K${row}`;
      this.painted[y] = row;
    }
    out += `\x1b[${cursor.y - this.top + 1};${cursor.x - this.left + 1}H`;
    terminal.draw(privateModes.get(25) ? `${out}\x1b[?25h` : out);
  }
}
