import type { Terminal } from '@xterm/xterm';
import { watchGestures } from './gestures.ts';
import type { Viewport } from './viewport.ts';

/** Whether the program scrolls by itself, and so wants the wheel. */
export const takesWheel = ({ modes, buffer }: Terminal) =>
  modes.mouseTrackingMode !== 'none' || buffer.active.type === 'alternate';

/** One step of the wheel, which xterm encodes as the program has asked. Without a place, it is at the middle. */
export function turnWheel({ element }: Terminal, direction: number, at?: Touch): void {
  const screen = element?.querySelector('.xterm-screen');
  if (!screen) return;
  const { left, top, width, height } = screen.getBoundingClientRect();
  const { clientX, clientY } = at ?? { clientX: left + width / 2, clientY: top + height / 2 };
  const step = { deltaY: direction, deltaMode: WheelEvent.DOM_DELTA_LINE, clientX, clientY };
  screen.dispatchEvent(new WheelEvent('wheel', { ...step, bubbles: true, cancelable: true }));
}

/** Lets a finger pan, pinch and select in a terminal, and never brings up the keyboard for it. */
export function makeTouchable(terminal: Terminal, frame: HTMLElement, viewport: Viewport): () => void {
  terminal.textarea?.setAttribute('inputmode', 'none');
  // xterm would move the focus at a long press, and so drop the selection.
  terminal.element?.addEventListener('contextmenu', (event) => event.stopImmediatePropagation(), true);
  return watchGestures(frame, {
    onPinch: (x, y) => viewport.beginPinch(x, y),
    onOverswipe(direction, touch) {
      if (takesWheel(terminal) || terminal.buffer.active.baseY === 0) turnWheel(terminal, direction, touch);
      else terminal.scrollLines(direction);
    },
  });
}
