// Times how long a change of state takes to be painted on each dashboard. `change(true)` must make a session ask "May I?".

import { setTimeout as delay } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { findChromium } from '../../scripts/programs.ts';
import { inTerminal } from './screen.ts';
import { timed } from './work.ts';

const CHANGES = 60;

export async function samples(count, pauseMs, trial) {
  const times = [];
  for (let round = 0; round < count; round++) {
    await delay(pauseMs);
    times.push(await trial(round));
  }
  return times;
}

/** `heading` shows once the whole list has arrived. */
export async function timeInTerminal(roam, heading, change) {
  const screen = inTerminal([...roam.program, 'agents'], roam.env);
  const lines = () =>
    Array.from({ length: screen.xterm.rows }, (_, y) => screen.xterm.buffer.active.getLine(y).translateToString());
  const has = (text) => lines().some((line) => line.includes(text));
  await screen.until(() => has(heading));
  const changes = await samples(CHANGES, 300, (round) => {
    const asks = round % 2 === 0;
    return timed(() => Promise.all([screen.until(() => has('May I?') === asks), change(asks)]));
  });
  return { screen, lines, changes };
}

/** Runs in the page. Returns the time of the first frame after `text` has appeared in the list, or has left it. */
function whenPainted([text, isThere]) {
  const list = document.querySelector('.session-list');
  globalThis.painted = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (list.textContent.includes(text) !== isThere) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    });
    observer.observe(list, { subtree: true, childList: true, characterData: true });
  });
}

export async function timeInBrowser(roam, heading, change) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu'] });
  roam.cleanUps.push(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto((await roam.json(['pair'])).url);
  await page.getByText(heading).waitFor();

  const changes = await samples(CHANGES, 300, async (round) => {
    const asks = round % 2 === 0;
    await page.evaluate(whenPainted, ['May I?', asks]);
    const start = Date.now();
    await change(asks);
    return (await page.evaluate('painted')) - start;
  });
  return { browser, page, changes };
}
