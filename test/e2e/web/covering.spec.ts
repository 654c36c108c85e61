// Nothing covers a control or a terminal's text, however much a page has to say. The pictures go to test-results/covering.

import { expectNothingCovered, setTextSize } from '../../support/covering.ts';
import { chose, test } from '../../support/dialogs.ts';
import { expect } from '../../support/fixtures.ts';
import { button, pageShows, pairPage } from '../../support/page.ts';
import { newPhone } from '../../support/phone.ts';
import { waitFor } from '../../support/roam.ts';
import { notices, row } from '../../support/web-dashboard.ts';

const nightly = { tag: '@nightly' };
const DESKTOP = { width: 1280, height: 800 };

async function chooseAction(page, name: string) {
  await button(page, 'Actions for work').last().click();
  await page.getByRole('menuitem', { name }).click();
}

/** Makes an action fail, because the toast for a failure stays until it is dismissed. */
async function showToast(page) {
  const error = { code: 'conflict', message: 'The disk is full.', remedy: 'Free some space, and try again.' };
  const refuse = (route) =>
    route.request().method() === 'PATCH' ? route.fulfill({ status: 409, json: { error } }) : route.fallback();
  await page.route(/\/sessions\/\w+$/, refuse);
  await chooseAction(page, 'Mute');
  await expect(notices(page)).toContainText(error.message);
}

for (const device of ['desktop', 'phone']) {
  for (const [text, pixels] of [
    ['normal', 16],
    ['large', 24],
  ] as const) {
    const isPhone = device === 'phone';
    const onDevice = test.extend({
      page: async ({ browser }, use) => {
        const page = isPhone ? await newPhone(browser) : await browser.newPage({ viewport: DESKTOP });
        await setTextSize(page, pixels);
        await use(page);
        await page.context().close();
      },
    });

    async function check(page, screen: string) {
      await expect(page.locator('html')).toHaveCSS('font-size', `${pixels}px`);
      await expectNothingCovered(page, screen);
      for (const colorScheme of ['dark', 'light']) {
        await page.emulateMedia({ colorScheme });
        await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
        await page.screenshot({ path: `test-results/covering/${device}-${text}-${screen}-${colorScheme}.png` });
      }
    }

    onDevice(
      `a question and a toast cover nothing on a ${device} with ${text} text`,
      nightly,
      async ({ page, roam, claude }) => {
        const agent = await claude.opens('long edit');
        const recap = { since: new Date().toISOString(), text: 'Edited 3 files and ran the tests, of which 2 fail' };
        await page.route(/\/recap$/, (route) => route.fulfill({ json: recap }));
        const checkQuestion = async (screen: string) => {
          for (const answer of ['Approve', 'Deny'])
            await expect.soft(button(page, answer), screen).toBeInViewport({ ratio: 0.99, timeout: 5000 });
          await check(page, screen);
        };
        await pairPage(page, roam);
        await showToast(page);
        await check(page, 'list');
        await row(page, 'work').click();
        await checkQuestion(isPhone ? 'conversation' : 'peek');
        if (!isPhone) {
          await page.getByRole('link', { name: 'Conversation' }).click();
          await checkQuestion('conversation');
        }
        await chooseAction(page, 'Share');
        await expect(page.locator('.modal')).toHaveCSS('opacity', '1');
        await check(page, 'dialog');

        await page.goto(new URL(`/s/${agent.id}`, page.url()).href);
        await (isPhone ? pageShows(page, 'esc to cancel') : expect(page.getByText(recap.text)).toBeVisible());
        await showToast(page);
        if (isPhone) {
          await checkQuestion('reading');
          await button(page, 'Show the grid').click();
          await checkQuestion('terminal');
        } else {
          await check(page, 'terminal');
        }

        const guest = await roam.guest(agent.id, 'Sam', { role: 'suggest', history: true });
        await guest.post(`/sessions/${agent.id}/proposals`, { text: 'Please also update the changelog.\n'.repeat(30) });
        (await guest.socket('/events')).send({ type: 'visit', session: agent.id, typing: true });
        await expect(page.locator('.proposal')).toBeAttached();
        await check(page, 'proposal');
      },
    );

    onDevice(
      `a terminal's notices and tools cover nothing on a ${device} with ${text} text`,
      nightly,
      async ({ page, roam }) => {
        const wide = `seq -f '%0100.0f' 300`;
        const { id } = await roam.start('work', `echo first; ${waitFor('go')}; ${wide}; echo last; cat`);
        const url = `${await pairPage(page, roam)}/s/${id}`;
        await page.goto(url);
        if (isPhone) await button(page, 'Show the grid').click();
        await pageShows(page, 'first');
        // The page also saves its position as it closes, but a busy browser may end it before that.
        await page.waitForFunction(() => Object.keys(localStorage).some((key) => key.startsWith('roam.read:')));
        await page.goto('about:blank');
        roam.write('go', '');
        await roam.shows('work', 'last');
        (await (await roam.device()).attach('work')).send({ type: 'size', cols: 100, rows: 30, take: true });
        await roam.becomes('work', { cols: 100 });

        await page.goto(url);
        await showToast(page);
        await expect(page.getByRole('button', { name: /^Fit to this/ })).toBeVisible();
        const unread = page.getByRole('button', { name: /new lines since you left/ });
        await expect(unread).toBeVisible();
        await check(page, 'notices');

        await unread.click();
        await expect(page.locator('[data-mark="Since you left"]')).toBeInViewport();
        await page.keyboard.press('Control+f');
        await page.keyboard.type('absent');
        await expect(page.getByText('No match')).toBeVisible();
        await check(page, 'history');

        await button(page, 'Back to live').click();
        await roam.down();
        await expect(page.getByText('Your sessions keep running.')).toBeVisible();
        await check(page, 'cut-off');
      },
    );
  }
}

test('a notice shrinks the text of a terminal, and does not resize the session', nightly, async ({ page, roam }) => {
  const { id } = await roam.start('work', `trap 'echo resized' WINCH; seq 100; while :; do sleep 0.05; done`);
  await page.goto(`${await pairPage(page, roam)}/s/${id}`);
  await pageShows(page, /100\nresized$/);
  const guest = await roam.guest(id, 'Sam', { role: 'suggest' });
  await guest.post(`/sessions/${id}/proposals`, { text: 'make test' });
  await expect(page.locator('.xterm-rows')).not.toHaveCSS('font-size', '14px');
  for (const line of await page.locator('.xterm-rows > div').all()) await expect(line).toBeInViewport({ ratio: 0.9 });
  await button(page, 'Drop').click();
  await expect(page.locator('.xterm-rows')).toHaveCSS('font-size', '14px');
  expect(await roam.logs('work')).toMatch(/100\nresized\n$/);
});

test('Approve first shows the part of a request that has not been in view', nightly, async ({ page, roam, claude }) => {
  const agent = await claude.opens('long edit');
  await pairPage(page, roam);
  await row(page, 'work').click();
  await button(page, 'Approve').click();
  await expect(page.getByText('const old1 = 1;')).not.toBeInViewport();
  await expect(page.getByText('Read to the end first')).toBeVisible();
  expect((await agent.show()).state).toBe('needs-input');

  await page.locator('.question-options').scrollIntoViewIfNeeded();
  await expect(page.getByText('Read to the end first')).toBeHidden();
  await page.getByText('const old1 = 1;').scrollIntoViewIfNeeded();
  await button(page, 'Approve').click();
  await chose(agent, 'Yes');
});

test('a proposal that waited behind a question has not been read', nightly, async ({ phone, roam, claude }) => {
  const agent = await claude.ready();
  const guest = await roam.guest(agent.id, 'Sam', { role: 'suggest' });
  await guest.post(`/sessions/${agent.id}/proposals`, { text: 'Please also update the changelog.\n'.repeat(30) });
  await phone.goto(`${await pairPage(phone, roam)}/s/${agent.id}`);
  await expect(phone.getByText('Read to the end first')).toBeVisible();
  await agent.send('question');
  await expect(phone.locator('.proposal')).toBeHidden();
  await agent.answer({ option: 1 });
  await expect(phone.locator('.proposal').getByText('Read to the end first')).toBeVisible();
});
