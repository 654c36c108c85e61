// How soon a typed character appears over a slow link, where the client predicts the echo.

import { setTimeout as delay } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { findChromium } from '../../scripts/programs.ts';
import { pairingThrough } from '../../test/support/bad-link.ts';
import { Roam } from '../../test/support/roam.ts';
import { inTerminal, SIZE } from './screen.ts';
import { percentile, using } from './work.ts';

const LINK = { delayMs: 150 };
const TARGET_MS = 30;
const PROMPT =
  'Find out why the login test fails on a slow machine, fix the cause, and add a test that would have caught it';

/** From 60 to 180 ms, which makes about 100 words a minute. */
const pauseAfter = (index) => 60 + ((index * 37) % 121);

/** Types the prompt. `shown` returns when the line first had each length. Spaces cannot be seen, so they do not count. */
async function typePrompt(press, shown) {
  const pressedAt = [];
  for (const [index, key] of [...PROMPT].entries()) {
    pressedAt.push(performance.timeOrigin + performance.now());
    await Promise.all([press(key), delay(pauseAfter(index))]);
  }
  await delay(1000);
  const shownAt = await shown();
  const times = pressedAt.map((time, index) => (shownAt[index] ?? Number.POSITIVE_INFINITY) - time);
  return percentile(
    times.filter((_, index) => PROMPT[index] !== ' '),
    0.9,
  );
}

function inAttach(roam) {
  return using(Promise.resolve(new Roam()), async (laptop) => {
    await roam.shell('terminal', { size: SIZE });
    await laptop.ok(['login', (await pairingThrough(roam, LINK)).url]);
    const screen = inTerminal([...laptop.program, 'attach', 'terminal'], laptop.env);
    await screen.shows('ready$');
    await delay(1000);
    const shownAt = [];
    screen.onDrawn = () => {
      while (shownAt.length < PROMPT.length && screen.has(`ready$ ${PROMPT.slice(0, shownAt.length + 1)}`))
        shownAt.push(performance.timeOrigin + performance.now());
    };
    return typePrompt(screen.type, () => shownAt).finally(screen.close);
  });
}

/** Runs in the page. At each frame, it reads the terminal's first row with the prediction laid over it. */
function watchFrames(line) {
  window.shownAt = [];
  const [row, overlay] = ['.xterm-rows > div', '.predicted-echo'].map((selector) => document.querySelector(selector));
  const look = () => {
    const cell = overlay.firstElementChild?.getBoundingClientRect();
    const column = cell ? Math.round((cell.left - row.getBoundingClientRect().left) / cell.width) : undefined;
    const text = (row.textContent.slice(0, column) + overlay.textContent).replaceAll('\u00a0', ' ');
    while (window.shownAt.length < line.length && text.startsWith(`ready$ ${line.slice(0, window.shownAt.length + 1)}`))
      window.shownAt.push(performance.timeOrigin + performance.now());
    requestAnimationFrame(look);
  };
  look();
}

async function inBrowser(roam) {
  const { id } = await roam.shell('browser');
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu'] });
  roam.cleanUps.push(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const { url } = await pairingThrough(roam, LINK);
  await page.goto(url);
  await page.getByRole('heading', { name: 'Sessions', exact: true }).waitFor();
  await page.goto(new URL(`/s/${id}`, url).href);
  await page.locator('.xterm-rows', { hasText: 'ready$' }).waitFor();
  await delay(1000);
  await page.evaluate(`const __name = (named) => named; (${watchFrames})(${JSON.stringify(PROMPT)})`);
  return typePrompt(
    (key) => page.keyboard.press(key),
    () => page.evaluate(() => window.shownAt),
  );
}

export function typing() {
  return using(Promise.resolve(new Roam()), async (roam) => {
    const target = ['the target', TARGET_MS, 1];
    return [
      ['A typed character appears in `roam attach`, at 300 ms round trip, p90', 'ms', await inAttach(roam), ...target],
      ['The same, in the browser', 'ms', await inBrowser(roam), ...target],
    ];
  });
}
