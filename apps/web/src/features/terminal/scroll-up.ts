import type { Terminal } from '@xterm/xterm';
import type { ReadableAtom } from 'nanostores';
import { locateRows } from './locate-rows.ts';

/** How many rows one wheel step scrolls beyond the top of xterm's own scrollback. */
const STEP_ROWS = 3;

/**
 * Hands scrolling over to the history view. xterm first scrolls through its own scrollback, without delay. Then
 * `onScrolledUp` is called with the history row at which to continue. Returns a function that stops watching.
 */
export function watchScrollingUp(
  terminal: Terminal,
  frame: HTMLElement,
  { sessionId, offset }: { sessionId: string; offset: ReadableAtom<number | undefined> },
  onScrolledUp: (row: number) => void,
): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  let isPressed = false;
  let isLocating = false;

  async function handOver(extraRows: number): Promise<void> {
    const drawnOffset = offset.get();
    if (isLocating || drawnOffset === undefined) return;
    isLocating = true;
    // If the server is unreachable, the user simply stays in xterm's own scrollback.
    const location = await locateRows(terminal, sessionId, drawnOffset).catch(() => undefined);
    isLocating = false;
    if (location?.firstLineRow === undefined || signal.aborted || isPressed || frame.inert) return;
    const { viewportY, baseY } = terminal.buffer.active;
    if (location.first === location.screen || (viewportY === baseY && baseY > 0)) return;
    onScrolledUp(Math.min(location.firstLineRow + viewportY - extraRows, location.screen - 1));
  }

  const onScroll = () => {
    const { viewportY, baseY } = terminal.buffer.active;
    if (viewportY < baseY && !isPressed && !terminal.hasSelection() && !frame.inert) handOver(0);
  };
  const onStepUp = () => {
    const { type, viewportY } = terminal.buffer.active;
    const scrollsInBrowser = type === 'normal' && terminal.modes.mouseTrackingMode === 'none';
    if (scrollsInBrowser && viewportY === 0 && frame.scrollTop === 0) handOver(STEP_ROWS);
  };
  const onWheel = ({ deltaY }: WheelEvent) => {
    // A browser sends a whole wheel gesture to the element where it began, so forward it to the history view on top.
    if (frame.inert) frame.parentElement?.querySelector('.history')?.scrollBy(0, deltaY);
    else if (deltaY < 0) onStepUp();
  };
  const setPressed = (value: boolean) => () => {
    isPressed = value;
    onScroll();
  };

  terminal.onScroll(onScroll);
  frame.addEventListener('pointerdown', setPressed(true), { signal, capture: true });
  for (const type of ['pointerup', 'pointercancel']) addEventListener(type, setPressed(false), { signal });
  frame.addEventListener('wheel', onWheel, { signal, capture: true, passive: true });
  frame.addEventListener('keydown', ({ key, shiftKey }) => key === 'PageUp' && shiftKey && onStepUp(), {
    signal,
    capture: true,
  });
  return () => listening.abort();
}
