/** Returns true on a device whose only pointer is a finger. The style sheets use the same media query. */
export const isPhone = () => matchMedia('(pointer: coarse) and (hover: none)').matches;

/** An on-screen keyboard is at least this tall. A browser's address bar, which also comes and goes, is shorter. */
const SHORTEST_KEYBOARD_PX = 140;

/** The height above the keyboard, and the greatest such height since the phone was last turned. */
let screenArea = { width: 0, height: 0, tallest: 0 };

/** Returns true while the on-screen keyboard is open. Browsers do not say so, but the visible area shrinks. */
export const isKeyboardOpen = () => screenArea.tallest - screenArea.height >= SHORTEST_KEYBOARD_PX;

/** The fields that bring up a keyboard. The terminal's own field has `inputmode="none"`. */
const TEXT_FIELDS = ':is(input, textarea):read-write:not([inputmode=none])';

/** Unless the user is typing, takes the window's height as its full height. It may have shrunk to share the screen. */
export function recheckKeyboard(): void {
  if (!document.activeElement?.matches(TEXT_FIELDS)) screenArea.tallest = screenArea.height;
}

/**
 * Keeps the page's height equal to the area above the on-screen keyboard. Other browsers shorten the page themselves,
 * but Safari lays the keyboard over the page and slides the page up.
 */
export function fitPageAboveKeyboard(): void {
  const { style } = document.documentElement;
  const fit = () => {
    const { width = innerWidth, height = innerHeight, scale = 1 } = visualViewport ?? {};
    // Zooming in also shrinks the visible area, and that must not resize the page.
    if (scale > 1.01) return;
    const isTurned = Math.abs(width - screenArea.width) > 10;
    const hasShrunk = height < screenArea.height;
    screenArea = { width, height, tallest: isTurned ? height : Math.max(height, screenArea.tallest) };
    // Only a shrink is rechecked, because a keyboard is still closing for a moment after its field has lost the focus.
    if (hasShrunk) recheckKeyboard();
    style.setProperty('--window-height', `${height}px`);
    if (document.querySelector('.full-page, .session-page')) scrollTo(0, 0);
  };
  for (const type of ['resize', 'scroll']) visualViewport?.addEventListener(type, fit);
  fit();
}
