// Measures both dashboards with 500 sessions listed.

import { setTimeout as delay } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { findChromium } from '../../scripts/programs.ts';
import { Roam } from '../../test/support/roam.ts';
import { inTerminal } from './screen.ts';
import { gate, percentile, timed, using } from './work.ts';

const SESSIONS = 500;
const BUSY = 20;
const CHANGES = 60;
const KEYS = 150;
const SCROLL_FRAMES = 300;
const TARGET_MS = 200;

const report = (state, more = '') => String.raw`printf '\033]7501;state=${state}${more}\007'`;
const ASKS = report('blocked', `:kind=question:msg=${btoa('May I?')}`);

/** Returns a function that makes one session need input, or go back to work. */
async function populate(roam) {
  const [ask, work] = [gate(), gate()];
  const scripts = {
    still: `${report('working')}; exec cat`,
    busy: `while sleep 1; do ${report('working', ':msg=%s')} $(echo Step $((++n)) | base64); done`,
    probe: `while :; do ${report('working')}; ${ask.scriptWaits}; ${ASKS}; ${work.scriptWaits}; done`,
  };
  const profile = ([name, line]) => `agents.${name}.command = ${JSON.stringify(['bash', '-c', line])}\n`;
  roam.write('state/config.toml', `max_sessions = ${SESSIONS}\n${Object.entries(scripts).map(profile).join('')}`);
  const { request } = await roam.device();
  for (let left = SESSIONS - 1; left >= 0; left--) {
    const agent = left > BUSY ? 'still' : left > 0 ? 'busy' : 'probe';
    const response = await request('POST', '/agents', { agent, name: `${agent}-${left}`, env: roam.env });
    if (!response.ok) throw new Error(await response.text());
  }
  return (asks) => (asks ? ask : work).open();
}

async function samples(count, pauseMs, trial) {
  const times = [];
  for (let round = 0; round < count; round++) {
    await delay(pauseMs);
    times.push(await trial(round));
  }
  return times;
}

async function inTheTerminal(roam, change) {
  const screen = inTerminal([...roam.program, 'agents'], roam.env);
  const lines = () =>
    Array.from({ length: screen.xterm.rows }, (_, y) => screen.xterm.buffer.active.getLine(y).translateToString());
  const has = (text) => lines().some((line) => line.includes(text));
  const selected = () => /^❯.*?(\w+-\d+)/m.exec(lines().join('\n'))?.[1];
  const after = (deed, holds) => timed(() => Promise.all([screen.until(holds), deed()]));

  await screen.until(() => has(`Working ${SESSIONS}`));
  const changes = await samples(CHANGES, 300, (round) => {
    const asks = round % 2 === 0;
    return after(
      () => change(asks),
      () => has('May I?') === asks,
    );
  });
  const keys = await samples(KEYS, 30, () => {
    const before = selected();
    return after(
      () => screen.type('\x1b[B'),
      () => selected() !== before,
    );
  });
  await screen.close();
  return { changes, keys };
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

async function scrollFrames(count) {
  let scroller = document.querySelector('.session-list');
  while (getComputedStyle(scroller).overflowY !== 'auto') scroller = scroller.parentElement;
  const frames = [];
  for (let last = await new Promise(requestAnimationFrame); frames.length < count; ) {
    scroller.scrollTop += 40;
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  return frames;
}

async function inTheBrowser(roam, change) {
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu'] });
  roam.cleanUps.push(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto((await roam.json(['pair'])).url);
  await page.getByText(`${SESSIONS} working`).waitFor();

  const changes = await samples(CHANGES, 300, async (round) => {
    const asks = round % 2 === 0;
    await page.evaluate(whenPainted, ['May I?', asks]);
    const start = Date.now();
    await change(asks);
    return (await page.evaluate('painted')) - start;
  });
  await page.evaluate(() =>
    addEventListener('keydown', ({ timeStamp }) => {
      globalThis.painted = new Promise(requestAnimationFrame)
        .then(() => new Promise((resolve) => setTimeout(resolve)))
        .then(() => performance.now() - timeStamp);
    }),
  );
  const keys = await samples(KEYS, 30, async () => {
    await page.keyboard.press('ArrowDown');
    return page.evaluate('painted');
  });
  await page.keyboard.press('Home');
  return { changes, keys, frames: await page.evaluate(scrollFrames, SCROLL_FRAMES) };
}

export function dashboard() {
  return using(Promise.resolve(new Roam()), async (roam) => {
    const change = await populate(roam);
    const terminal = await inTheTerminal(roam, change);
    const web = await inTheBrowser(roam, change);
    const p95 = (times) => percentile(times, 0.95);
    const target = ['the target', TARGET_MS, 1];
    return [
      [
        `${SESSIONS} sessions: a change of state on the terminal dashboard, p95`,
        'ms',
        p95(terminal.changes),
        ...target,
      ],
      ['The same, on the web dashboard', 'ms', p95(web.changes), ...target],
      ['The same: ↓ to its effect in the terminal, p95', 'ms', p95(terminal.keys)],
      ['The same, in the browser', 'ms', p95(web.keys)],
      ['The same: a frame while the browser scrolls, p95', 'ms', p95(web.frames)],
    ];
  });
}
