import { NO_BYTES } from '@roam/protocol/frames';
import { DEFAULT_DRAWING } from '@roam/terminal/default-drawing';
import type { Emulator } from '@roam/terminal/emulator';
import type { PredictedScreen } from '@roam/terminal/input-line';
import { moveTo } from '@roam/terminal/paint';
import { NO_OVERLAY, type Overlay, type Patch, paintPatches, type View } from './overlay.ts';
import type { ScreenCopy } from './screen-copy.ts';
import type { UserTerminal } from './user-terminal.ts';

const BEGIN_FRAME = '\x1b[?2026h';
const END_FRAME = '\x1b[?2026l';

/**
 * Shows a session in a terminal of the same size, by passing its output through unchanged. The overlay is taken away
 * before each piece of output and drawn again after it. So the output finds the terminal exactly as the program left it,
 * and no overlay scrolls into the user's scrollback.
 */
export class DirectView implements View {
  private covered: Patch[] = [];
  private readonly copy: ScreenCopy;
  private readonly terminal: Pick<UserTerminal, 'draw'>;

  constructor(terminal: Pick<UserTerminal, 'draw'>, copy: ScreenCopy) {
    this.terminal = terminal;
    this.copy = copy;
  }

  get isExact(): boolean {
    return this.copy.isExact;
  }

  get predictedScreen(): PredictedScreen | undefined {
    return this.copy.read()?.predictedScreen;
  }

  write(output: Uint8Array, overlay: () => Overlay): void {
    const uncover = this.uncover();
    if (output.length > 0) this.copy.add(output);
    const next = overlay();
    const emulator = (uncover || next.patches.length > 0) && this.copy.read();
    if (emulator)
      this.terminal.draw(Buffer.concat([Buffer.from(uncover), output, Buffer.from(this.cover(emulator, next))]));
    else if (output.length > 0) this.terminal.draw(output);
  }

  close(): void {
    this.write(NO_BYTES, () => NO_OVERLAY);
  }

  /** This begins a synchronized frame, so that the overlay does not flicker. `cover` ends it. */
  private uncover(): string {
    const emulator = this.covered.length > 0 && this.copy.read();
    if (!emulator) return '';
    // Repaint to the end of each row, since the terminal may have drawn a patch wider than roam measured it.
    const starts = new Map<number, number>();
    for (const { x, y } of this.covered) starts.set(y, Math.min(x, starts.get(y) ?? x));
    const cells = [...starts].map(([y, x]) => emulator.repaintCells(x, y, emulator.size.cols - x)).join('');
    return BEGIN_FRAME + DEFAULT_DRAWING + cells + emulator.resumeDrawing();
  }

  private cover(emulator: Emulator, { patches, cursor }: Overlay): string {
    this.covered = patches;
    const drawing = DEFAULT_DRAWING + paintPatches(patches);
    const endFrame = emulator.isMidFrame ? '' : END_FRAME;
    if (patches.length === 0) return drawing + endFrame + emulator.resumeDrawing();
    // The rest of the program's state comes back in `uncover`. Restoring it now could print over the overlay.
    const { x, y } = cursor ?? emulator.cursor;
    return `${drawing}${moveTo(x, y)}${cursor ? '\x1b[?25h' : ''}${endFrame}`;
  }
}
