// What a year of archived sessions costs: the same work in a home with 5,000 of them, and in one with 50.

import { chromium } from '@playwright/test';
import { findChromium } from '../../scripts/programs.ts';
import { fillArchive, newHome } from './archived-home.ts';
import { inTerminal } from './screen.ts';
import { inTurns, timed, using } from './work.ts';

const FEW = 50;
const MANY = Number(process.env.ARCHIVED ?? 5000);
const LISTED = 5;
const ROUNDS = 9;
const TARGET = 1.5;

async function prepare(roam, archived: number, browser) {
  await fillArchive(roam, archived);
  for (let number = 1; number <= LISTED; number++)
    await (await roam.dispatch({ name: `listed-${number}`, cwd: 'app' })).reaches('idle');
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto((await roam.json(['pair'])).url);
  await page.getByText('listed-1', { exact: true }).waitFor();
  const dashboardUrl = page.url();
  await page.goto('about:blank');

  return {
    async start() {
      await roam.down();
      return timed(() => roam.up());
    },
    list: () => timed(() => roam.ok(['ls'])),
    async terminal() {
      let screen = null;
      const time = await timed(() => {
        screen = inTerminal([...roam.program, 'agents'], roam.env);
        const rows = () => Array.from({ length: screen.xterm.rows }, (_, y) => screen.xterm.buffer.active.getLine(y));
        return screen.until(() => rows().some((row) => row.translateToString().includes('listed-1')));
      });
      await screen.close();
      return time;
    },
    async web() {
      await page.goto(dashboardUrl, { waitUntil: 'commit' });
      const painted = await page.waitForFunction(
        () => document.querySelector('.session-list')?.textContent.includes('listed-1') && performance.now(),
      );
      const time = await painted.jsonValue();
      await page.goto('about:blank');
      return time;
    },
    listAll: () => timed(() => roam.ok(['ls', 's:archived'])),
    page: () => timed(() => roam.api.get('/archive')),
    filter: () => timed(() => roam.api.get('/archive', { filter: 'no-such-word' })),
  };
}

export function archive() {
  return using(Promise.resolve(newHome()), (small) =>
    using(Promise.resolve(newHome()), async (large) => {
      const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu'] });
      large.cleanUps.push(() => browser.close());
      const [few, many] = [await prepare(small, FEW, browser), await prepare(large, MANY, browser)];
      const rows = [];
      for (const [trial, work, target] of [
        ['start', `${MANY.toLocaleString('en')} archived sessions: server start`, TARGET],
        ['list', 'The same: `roam ls`', TARGET],
        ['terminal', "The same: the terminal dashboard's first paint", TARGET],
        ['web', "The same: the web dashboard's first paint", TARGET],
        ['listAll', 'The same: `roam ls s:archived`, which prints them all'],
        ['page', 'The same: a page of the archive'],
        ['filter', 'The same: a filter that matches nothing in the archive'],
      ]) {
        const times = await inTurns(ROUNDS, { few: few[trial], many: many[trial] });
        rows.push([work, 'ms', times.many, `${FEW} archived`, times.few, target]);
      }
      return rows;
    }),
  );
}
