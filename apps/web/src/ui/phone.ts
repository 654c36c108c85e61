/** A device whose only pointer is a finger. The style sheets ask the same. */
export const isPhone = () => matchMedia('(pointer: coarse) and (hover: none)').matches;

/** Safari lays its keyboard over the page and slides that up, where other browsers make the page shorter. */
export function followKeyboard(): void {
  const { style } = document.documentElement;
  const follow = () => {
    const { height = innerHeight, scale = 1 } = visualViewport ?? {};
    // Zoomed in, the visible part is small for another reason.
    if (scale > 1.01) return;
    style.setProperty('--visible-height', `${height}px`);
    if (document.querySelector('.full-page, .session-page')) scrollTo(0, 0);
  };
  for (const type of ['resize', 'scroll']) visualViewport?.addEventListener(type, follow);
}
