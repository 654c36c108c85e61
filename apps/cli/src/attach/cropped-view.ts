import { toText } from '@roam/protocol/frames';
import { SCROLLBACK_ROWS } from '@roam/protocol/limits';
import type { Size } from '@roam/protocol/terminal';
import { onlyEffects } from '@roam/terminal/effects';
import { Emulator } from '@roam/terminal/emulator';
import type { OwnTerminal } from './user-terminal.ts';

const FRAME_MS = 16;
const SYNCHRONIZED = 2026;

/** The smallest move of a window of `length` cells, now at `start`, that has `cursor` in it. */
function follow(start: number, length: number, cursor: number, total: number): number {
  return Math.max(Math.min(Math.max(start, cursor - length + 1), cursor, total - length), 0);
}

/** Shows a session in a terminal of another size, by keeping its screen here and painting the part around the cursor. */
export class CroppedView {
  private readonly emulator: Emulator;
  private readonly terminal: OwnTerminal;
  private painted: string[] = [];
  private ambient = '';
  private title = '';
  private top = 0;
  private left = 0;
  private isHeld = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(terminal: OwnTerminal, size: Size, snapshot: Uint8Array) {
    this.terminal = terminal;
    this.emulator = new Emulator(size);
    this.emulator.write(snapshot);
  }

  /** The lines above the screen that the snapshot brought. */
  history(): string {
    const rows = this.emulator.scrollback(SCROLLBACK_ROWS);
    return rows.map(({ text }, index) => (rows[index + 1]?.wrapped ? text : `${text}\n`)).join('');
  }

  write(output: Uint8Array): void {
    this.emulator.write(output);
    this.terminal.draw(onlyEffects(toText(output)));
    // Half a frame is never shown. The holder closes one that a program leaves open.
    const isMidFrame = () => this.emulator.state().privateModes.get(SYNCHRONIZED);
    this.timer ??= setTimeout(() => (isMidFrame() ? this.hold() : this.paint()), FRAME_MS);
    if (this.isHeld && !isMidFrame()) this.paint();
  }

  /** Paints what is still due, and no more after that. */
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

  private hold(): void {
    this.isHeld = true;
  }

  paint(): void {
    this.isHeld = false;
    clearTimeout(this.timer);
    this.timer = undefined;
    const { emulator, terminal } = this;
    const { cols, rows } = terminal.size;
    const { cursor, size } = emulator;
    const { privateModes, title } = emulator.state();
    this.top = follow(this.top, rows, cursor.y, size.rows);
    this.left = follow(cursor.x < cols ? 0 : this.left, cols, cursor.x, size.cols);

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
