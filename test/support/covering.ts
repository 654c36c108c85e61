// Checks by geometry that nothing on a page lies over a control or over a terminal's text.

import { expect } from './expect.ts';

/** Runs in the page. It compares boxes, because hit testing misses whatever ignores the pointer. */
function findOverlaps(): string[] {
  const CONTROLS = 'a[href], button, input, textarea, select, summary, label.option';
  const SCREENS = '.terminal-frame, .history, .reading';
  const { clientWidth, clientHeight, scrollHeight } = document.documentElement;
  const WINDOW = { left: 0, top: 0, right: clientWidth, bottom: clientHeight };
  const intersect = (a, b) => ({
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = ({ left, top, right, bottom }) => right - left > 1.5 && bottom - top > 1.5;
  const name = (element) =>
    `<${element.className || element.localName}> ${(element.ariaLabel ?? element.textContent).slice(0, 30)}`;

  /** Returns the part of an element that its ancestors do not clip, and whether scrolling can bring the rest into view. */
  function measure(element) {
    let box = element.getBoundingClientRect();
    let scrolls = scrollHeight > clientHeight && !element.closest('.full-page, .session-page');
    for (
      let inner = element;
      inner.parentElement && getComputedStyle(inner).position !== 'fixed';
      inner = inner.parentElement
    ) {
      const { overflow } = getComputedStyle(inner.parentElement);
      if (overflow !== 'visible') box = intersect(box, inner.parentElement.getBoundingClientRect());
      scrolls ||= /auto|scroll/.test(overflow);
    }
    return { element, box: intersect(box, WINDOW), scrolls };
  }

  function isPainted(element) {
    const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    return hasText || element.matches(CONTROLS) || getComputedStyle(element).backgroundColor !== 'rgba(0, 0, 0, 0)';
  }

  // A dialog covers its page on purpose, and so does the history view its terminal.
  const layers = document.querySelector('.modal') ? '.modal *, .toasts *' : '#root *';
  const shown = [...document.querySelectorAll(layers)]
    .filter((element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true }))
    .filter((element) => !element.closest('.terminal-frame[inert]:not(.watched), .visually-hidden'))
    .filter((element) => getComputedStyle(element).clipPath === 'none' && !element.parentElement.closest(SCREENS))
    .map(measure);
  const painted = shown.filter(({ element }) => isPainted(element));

  return shown
    .filter(({ element }) => element.matches(`${CONTROLS}, ${SCREENS}`))
    .flatMap(({ element, box, scrolls }) => {
      const { width, height } = element.getBoundingClientRect();
      const isCutOff = !scrolls && (box.right - box.left < width - 1.5 || box.bottom - box.top < height - 1.5);
      const spills = element.matches('.button') && element.scrollWidth > element.clientWidth + 1;
      const over = painted.filter(
        (other) =>
          !other.element.contains(element) && !element.contains(other.element) && hasArea(intersect(box, other.box)),
      );
      return [
        ...(isCutOff && !element.closest('.truncated') ? [`${name(element)} is cut off`] : []),
        ...(spills ? [`${name(element)} is too narrow for its text`] : []),
        ...over.slice(0, 1).map((other) => `${name(other.element)} overlaps ${name(element)}`),
      ];
    });
}

export async function expectNothingCovered(page, screen: string) {
  await expect
    .configure({ soft: true })
    .poll(() => page.evaluate(findOverlaps), { message: screen, timeout: 5000 })
    .toEqual([]);
}

/** Sets the browser's default font size, as a user does in its settings. The usual size is 16 px. */
export async function setTextSize(page, pixels: number) {
  const browser = await page.context().newCDPSession(page);
  await browser.send('Page.enable');
  await browser.send('Page.setFontSizes', { fontSizes: { standard: pixels, fixed: pixels } });
}
