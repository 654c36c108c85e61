// How soon a phone shows what was printed while its link was silently dead.

import { setTimeout as delay } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { findChromium } from '../../scripts/programs.ts';
import { pairingThrough } from '../../test/support/bad-link.ts';
import { newPhone, output, setHidden } from '../../test/support/phone.ts';
import { Roam } from '../../test/support/roam.ts';
import { timed, using } from './work.ts';

const LINK = { delayMs: 25 };
const OUTAGES_MS = [0, 300, 700, 1100, 1500, 2000, 2600, 3300, 4100, 5000];
const TARGET_MS = 2000;

const isShown = (text) => document.querySelector('.reading').textContent.includes(text);

export function wake() {
  return using(Promise.resolve(new Roam()), async (roam) => {
    const { id } = await roam.start('work', 'echo ready; cat');
    const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-gpu'] });
    roam.cleanUps.push(() => browser.close());
    const phone = await newPhone(browser);
    const { link, url } = await pairingThrough(roam, LINK);
    await phone.goto(url);
    await phone.getByRole('button', { name: 'Peek at work' }).tap();
    await output(phone).getByText('ready').waitFor();
    const { request } = await roam.device();

    async function slowest(sleeps) {
      const times = [];
      for (const outageMs of OUTAGES_MS) {
        const text = `news-${sleeps}-${outageMs}.`;
        await delay(2000);
        await setHidden(phone, sleeps);
        link.fail();
        await request('POST', `/sessions/${id}/keys`, { keys: [text, 'Enter'] });
        await delay(outageMs);
        link.recover();
        times.push(
          await timed(() => Promise.all([sleeps && setHidden(phone, false), phone.waitForFunction(isShown, text)])),
        );
      }
      return Math.max(...times);
    }

    const target = ['the target', TARGET_MS, 1];
    return [
      ['A phone wakes on a dead link, until it is current', 'ms', await slowest(true), ...target],
      ['The same, when its network changes unannounced', 'ms', await slowest(false), ...target],
    ];
  });
}
