interface Gestures {
  /**
   * Called with the midpoint when a pinch starts. The function that it returns is called with the scale as the fingers
   * move.
   */
  onPinch?(x: number, y: number): (scale: number) => void;
  /** Called for each step that a finger drags past the end of the scroll range. `direction` is -1 at the top, or 1. */
  onOverswipe?(direction: number, touch: Touch): void;
}

const STEP_PX = 20;

const spread = (a: Touch, b: Touch) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/**
 * Detects pinches, and swipes past the end of the scroll range. Normal scrolling and selection are left to the browser.
 * Returns a function that stops watching.
 */
export function watchGestures(element: HTMLElement, { onPinch, onOverswipe }: Gestures): () => void {
  let gesture = new AbortController();

  function pinch(a: Touch, b: Touch) {
    const zoom = onPinch?.((a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2);
    return (event: TouchEvent) => {
      const { 0: first, 1: second } = event.touches;
      if (!zoom || !first || !second) return;
      if (event.cancelable) event.preventDefault();
      zoom(spread(first, second) / spread(a, b));
    };
  }

  function swipe(start: Touch) {
    let lastY = start.clientY;
    return ({ touches: { 0: touch } }: TouchEvent) => {
      if (!touch || Math.abs(touch.clientX - start.clientX) > Math.abs(touch.clientY - start.clientY)) return;
      const direction = Math.sign(lastY - touch.clientY);
      const { scrollTop, scrollHeight, clientHeight } = element;
      const room = direction < 0 ? scrollTop : scrollHeight - clientHeight - scrollTop;
      if (room >= 1 || getSelection()?.type === 'Range') lastY = touch.clientY;
      for (; Math.abs(lastY - touch.clientY) >= STEP_PX; lastY -= direction * STEP_PX) onOverswipe?.(direction, touch);
    };
  }

  function begin(event: TouchEvent): void {
    // Stop the event here, because xterm listens on the document and would handle every touch itself.
    event.stopPropagation();
    gesture.abort();
    gesture = new AbortController();
    const { signal } = gesture;
    const { 0: first, 1: second } = event.touches;
    const follow = first && (second ? pinch(first, second) : swipe(first));
    // Listen on the touched node itself. Touch events keep going to that node even after a redraw has removed it.
    for (const { target } of follow ? Array.from(event.touches) : []) {
      target.addEventListener('touchmove', follow as EventListener, { signal, passive: !second });
      target.addEventListener('touchend', () => gesture.abort(), { signal });
    }
  }

  element.addEventListener('touchstart', begin, { passive: true });
  return () => {
    element.removeEventListener('touchstart', begin);
    gesture.abort();
  };
}
