/** Returns true on a device whose only pointer is a finger. The style sheets use the same media query. */
export const isPhone = () => matchMedia('(pointer: coarse) and (hover: none)').matches;

/**
 * Keeps the page's height equal to the area above the on-screen keyboard. Other browsers shorten the page themselves,
 * but Safari lays the keyboard over the page and slides the page up.
 */
export function fitPageAboveKeyboard(): void {
  const { style } = document.documentElement;
  const fit = () => {
    const { height = innerHeight, scale = 1 } = visualViewport ?? {};
    // Zooming in also shrinks the visible area, and that must not resize the page.
    if (scale > 1.01) return;
    style.setProperty('--visible-height', `${height}px`);
    if (document.querySelector('.full-page, .session-page')) scrollTo(0, 0);
  };
  for (const type of ['resize', 'scroll']) visualViewport?.addEventListener(type, fit);
}
