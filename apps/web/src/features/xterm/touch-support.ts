import type { Terminal } from '@xterm/xterm';
import { watchGestures } from './gestures.ts';
import type { Viewport } from './viewport.ts';

/** Returns true if the program does its own scrolling, and so should receive wheel events. */
export const wantsWheelEvents = ({ modes, buffer }: Terminal) =>
  modes.mouseTrackingMode !== 'none' || buffer.active.type === 'alternate';

/**
 * Simulates one step of the mouse wheel, which xterm encodes for the program. It happens at the touch, or else at the
 * centre of the screen.
 */
export function sendWheelStep({ element }: Terminal, direction: number, at?: Touch): void {
  const screen = element?.querySelector('.xterm-screen');
  if (!screen) return;
  const { left, top, width, height } = screen.getBoundingClientRect();
  const { clientX, clientY } = at ?? { clientX: left + width / 2, clientY: top + height / 2 };
  const step = { deltaY: direction, deltaMode: WheelEvent.DOM_DELTA_LINE, clientX, clientY };
  screen.dispatchEvent(new WheelEvent('wheel', { ...step, bubbles: true, cancelable: true }));
}

/**
 * Lets a finger pan, pinch and select in a terminal without opening the keyboard. Returns a function that stops this.
 */
export function makeTouchable(terminal: Terminal, frame: HTMLElement, viewport: Viewport): () => void {
  terminal.textarea?.setAttribute('inputmode', 'none');
  // On a long press xterm would move the focus, which clears the selection.
  terminal.element?.addEventListener('contextmenu', (event) => event.stopImmediatePropagation(), true);
  return watchGestures(frame, {
    onPinch: (x, y) => viewport.beginPinch(x, y),
    onOverswipe(direction, touch) {
      if (wantsWheelEvents(terminal) || terminal.buffer.active.baseY === 0) sendWheelStep(terminal, direction, touch);
      else terminal.scrollLines(direction);
    },
  });
}
