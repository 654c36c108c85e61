import { FULL_RESET } from '@roam/terminal/align';
import { isPhone } from '../../ui/phone.ts';
import { createTerminal, drawWithWebGl, writeAndWait } from '../xterm/create-terminal.ts';
import { makeTouchable } from '../xterm/touch-support.ts';
import { Viewport } from '../xterm/viewport.ts';
import type { Screen } from './player.ts';

/** Creates a terminal that only displays output, and accepts no input. */
export function createReplayScreen(frame: HTMLElement): Screen & { close(): void } {
  const terminal = createTerminal(frame);
  terminal.options.disableStdin = true;
  terminal.attachCustomKeyEventHandler(() => false);
  const viewport = new Viewport(terminal, frame);
  const observer = new ResizeObserver(() => viewport.fit());
  observer.observe(frame, { box: 'border-box' });
  drawWithWebGl(terminal);
  const stopTouch = isPhone() ? makeTouchable(terminal, frame, viewport) : undefined;

  return {
    async draw(text, size) {
      if (size) {
        terminal.resize(size.cols, size.rows);
        viewport.fit();
      }
      await writeAndWait(terminal, size ? FULL_RESET + text : text);
    },
    close() {
      observer.disconnect();
      stopTouch?.();
      terminal.dispose();
    },
  };
}
