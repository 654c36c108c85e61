// Measures both dashboards with 500 sessions listed.

import { Roam } from '../../test/support/roam.ts';
import { samples, timeInBrowser, timeInTerminal } from './painted-change.ts';
import { gate, percentile, timed, using } from './work.ts';

const SESSIONS = 500;
const BUSY = 20;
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

async function inTheTerminal(roam, change) {
  const { screen, lines, changes } = await timeInTerminal(roam, `Working ${SESSIONS}`, change);
  const selected = () => /^❯.*?(\w+-\d+)/m.exec(lines().join('\n'))?.[1];
  const after = (deed, holds) => timed(() => Promise.all([screen.until(holds), deed()]));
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
  const { page, changes } = await timeInBrowser(roam, `${SESSIONS} working`, change);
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
