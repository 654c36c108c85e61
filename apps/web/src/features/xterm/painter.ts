import { toBytes } from '@roam/protocol/frames';
import type { Size } from '@roam/protocol/terminal';
import { FULL_RESET } from '@roam/terminal/align';
import type { Terminal } from '@xterm/xterm';
import pLimit from 'p-limit';
import { writeAndWait } from './create-terminal.ts';
import type { Viewport } from './viewport.ts';

const RESET = toBytes(FULL_RESET);

type View = Pick<Viewport, 'fit' | 'revealCursor'>;

/** Draws a session's snapshots and output in the order in which they arrived. */
export class Painter {
  isRestoring = false;

  private readonly terminal: Terminal;
  private readonly viewport: View;
  /**
   * The queue of drawing steps. xterm queues writes but resizes at once, so a snapshot must wait here for earlier
   * output.
   */
  private readonly inOrder = pLimit(1);
  private isClosed = false;

  constructor(terminal: Terminal, viewport: View) {
    this.terminal = terminal;
    this.viewport = viewport;
  }

  output(bytes: Uint8Array, drawn: () => void): void {
    this.enqueue(() => this.terminal.write(bytes, drawn));
  }

  snapshot({ cols, rows }: Size, snapshot: Uint8Array, drawn: () => void): void {
    this.enqueue(async () => {
      await writeAndWait(this.terminal, '');
      if (this.isClosed) return;
      this.terminal.resize(cols, rows);
      this.viewport.fit();

      // Write the reset and the snapshot together, so that no blank frame is shown between them.
      const combined = new Uint8Array(RESET.length + snapshot.length);
      combined.set(RESET);
      combined.set(snapshot, RESET.length);
      this.isRestoring = true;
      await writeAndWait(this.terminal, combined);
      this.isRestoring = false;
      this.viewport.revealCursor();
      drawn();
    });
  }

  close(): void {
    this.isClosed = true;
  }

  private enqueue(step: () => void | Promise<void>): void {
    void this.inOrder(() => (this.isClosed ? undefined : step()));
  }
}
