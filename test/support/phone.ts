// An emulated phone with a touch screen, and the gestures that tests make on it.

import { expect } from './expect.ts';
import { button } from './page.ts';

export const UPRIGHT = { width: 360, height: 740 };
export const SIDEWAYS = { width: 740, height: 360 };

/** The size that is left for the page when the keyboard is open. */
export const UPRIGHT_TYPING = { width: 360, height: 420 };
export const SIDEWAYS_TYPING = { width: 740, height: 170 };

const USER_AGENT =
  'Mozilla/5.0 (Linux; Android 15) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/150.0 Mobile Safari/537.36';

export async function newPhone(browser, options = {}) {
  const emulation = { viewport: UPRIGHT, isMobile: true, hasTouch: true, deviceScaleFactor: 2, userAgent: USER_AGENT };
  return (await browser.newContext({ ...emulation, ...options })).newPage();
}

/** The Playwright fixture that opens a page on an emulated phone. */
export async function phone({ browser }, use) {
  const page = await newPhone(browser);
  await use(page);
  await page.context().close();
}

export const tap = (page, name) => button(page, name).tap();
export const output = (page) => page.getByRole('region', { name: 'Output' });

export async function choose(page, menu, item) {
  await page.getByRole('button', { name: menu }).tap();
  await page.getByRole('menuitem', { name: item, exact: true }).tap();
}

/** Moves each finger from its first point to its second. It pauses before lifting, so that the page does not keep scrolling. */
async function drag(page, ...fingers: [from: number[], to: number[]][]) {
  const touch = await page.context().newCDPSession(page);
  const at = (share) =>
    fingers.map(([[x, y], [toX, toY]], id) => ({ id, x: x + (toX - x) * share, y: y + (toY - y) * share }));
  await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: at(0) });
  for (let step = 1; step <= 16; step++) {
    await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: at(Math.min(step / 12, 1)) });
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await touch.detach();
}

export const swipe = (page, from: number[], to: number[]) => drag(page, [from, to]);

/** Moves two fingers about the middle of the screen, from one distance apart to another. */
export function pinch(page, fromPx: number, toPx: number) {
  const finger = (side: number) => [fromPx, toPx].map((apart) => [UPRIGHT.width / 2 + (side * apart) / 2, 300]);
  return drag(page, finger(-1), finger(1));
}

/** Holds a finger down until something is selected. In Chromium, only a mouse that emulates touch can make a long press. */
export async function longPress(page, x, y) {
  const touch = await page.context().newCDPSession(page);
  await touch.send('Emulation.setEmitTouchEventsForMouse', { enabled: true });
  // Chromium never acknowledges these events, so they are not awaited.
  const send = (type) => void touch.send('Input.dispatchMouseEvent', { type, x, y, button: 'left' }).catch(() => {});
  await page.evaluate(() => {
    window.lifted = new Promise((resolve) => {
      // Only the touched node is sure to get the event: a redraw may remove that node from the page.
      const onTouch = ({ target }) => target.addEventListener('touchend', () => resolve(true));
      addEventListener('touchstart', onTouch, { capture: true, once: true });
    });
  });
  send('mousePressed');
  await page.waitForFunction(() => getSelection().type === 'Range');
  send('mouseReleased');
  await page.evaluate('lifted');
  await touch.send('Emulation.setEmitTouchEventsForMouse', { enabled: false });
}

/** Hides or shows the page, as when a phone locks or wakes. A headless page is otherwise always visible. */
export function setHidden(page, isHidden: boolean) {
  return page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, isHidden);
}

/** Checks that nothing overflows sideways, and that each control is at least 44 px wide and high. Inline links and line numbers are exempt. */
export async function expectThumbFit(page, screen: string) {
  const faults = () =>
    page.evaluate(() => {
      const layer = document.querySelector('.popover') ?? document.querySelector('.modal') ?? document;
      const controls = [...layer.querySelectorAll('a, button, input, textarea, select, summary, [role^=menuitem]')];
      const wrong = controls.flatMap((control) => {
        const { width, height, left, right } = (control.closest('label') ?? control).getBoundingClientRect();
        const isInText = control.closest(
          '.markdown, .reading, .history, .diff-gutter, .xterm, .row-name, .row-summary',
        );
        if (isInText || width <= 1 || !control.checkVisibility({ visibilityProperty: true })) return [];
        const isSound = width >= 43.9 && height >= 43.9 && left >= 0 && right <= innerWidth + 0.1;
        return isSound ? [] : `${control.ariaLabel ?? control.textContent}: ${width}x${height} at ${left}`;
      });
      return document.documentElement.scrollWidth > screen.width ? [...wrong, 'the page is too wide'] : wrong;
    });
  await expect.configure({ soft: true }).poll(faults, { message: screen, timeout: 5000 }).toEqual([]);
}
