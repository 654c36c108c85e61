import { toText } from '@roam/protocol/frames';
import { SCROLLBACK_ROWS } from '@roam/protocol/limits';
import type { Size } from '@roam/protocol/terminal';
import { onlyEffects } from '@roam/terminal/effects';
import { Emulator } from '@roam/terminal/emulator';
import { folderReport } from '@roam/terminal/folder';
import { moveTo } from '@roam/terminal/paint';
import { NO_OVERLAY, type Overlay, paintPatches, type View } from './overlay.ts';
import type { UserTerminal } from './user-terminal.ts';

const FRAME_MS = 16;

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
export class CroppedView implements View {
  readonly isExact = true;

  private readonly emulator: Emulator;
  private readonly terminal: UserTerminal;
  private painted: string[] = [];
  /** The sequences for the terminal modes that were last sent to the user's terminal. */
  private ambient = '';
  private title = '';
  private folder: string | undefined;
  private overlay = NO_OVERLAY;
  /** The rows that the last paint left under the overlay. */
  private coveredRows: number[] = [];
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

  write(output: Uint8Array, overlay: () => Overlay): void {
    this.emulator.write(output);
    this.overlay = overlay();
    this.terminal.draw(onlyEffects(toText(output)));
    // Do not paint in the middle of a synchronized frame. The holder ends any frame that a program leaves open.
    const isMidFrame = () => this.emulator.isMidFrame;
    this.timer ??= setTimeout(() => (isMidFrame() ? this.waitForFrameEnd() : this.paint()), FRAME_MS);
    if (this.isWaitingForFrameEnd && !isMidFrame()) this.paint();
  }

  close(): void {
    this.overlay = NO_OVERLAY;
    if (this.timer || this.coveredRows.length > 0) this.paint();
  }

  /** Only SGR reports are moved. */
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
    const { privateModes, title, folder } = emulator.state();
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
    if (folder && folder !== this.folder) out += folderReport(folder);
    this.folder = folder;

    for (let y = 0; y < rows; y++) {
      const row = y < size.rows ? emulator.paintRow(this.top + y, this.left, cols) : '';
      if (row !== this.painted[y] || this.coveredRows.includes(y)) out += `\x1b[${y + 1}H\x1b[2K${row}`;
      this.painted[y] = row;
    }
    const { patches, cursor: overlayCursor } = this.overlay;
    this.coveredRows = patches.map(({ y }) => y);
    const shownCursor = overlayCursor ?? { x: cursor.x - this.left, y: cursor.y - this.top };
    out += paintPatches(patches) + moveTo(shownCursor.x, shownCursor.y);
    terminal.draw(overlayCursor || privateModes.get(25) ? `${out}\x1b[?25h` : out);
  }
}
