import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '../../support/fixtures.ts';
import { button, openSession, pageShows } from '../../support/page.ts';

const shownTime = async (page) => Date.parse(await page.locator('.replay-controls time').getAttribute('datetime'));

/** Opens the replay of a session that has printed a lot and has ended. */
async function openReplay(page, roam) {
  const session = await roam.start('job', 'seq 300000; echo finished');
  await roam.ended('job');
  await openSession(page, roam, session, 'finished');
  await page.getByRole('link', { name: 'Replay' }).click();
}

test('a replay plays to the end of the session', { tag: '@nightly' }, async ({ roam, page }) => {
  await openReplay(page, roam);
  await expect(button(page, 'Play')).toBeVisible();
  await pageShows(page, /300000\nfinished$/);
  expect(await shownTime(page)).toBe((await roam.api.get('/sessions/job/timeline')).activity.at(-1).end);
  expect((await new AxeBuilder({ page }).exclude('.xterm').analyze()).violations).toEqual([]);
});

test('a replay exports the same recording as roam export', { tag: '@nightly' }, async ({ roam, page }) => {
  await openReplay(page, roam);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export').click()]);
  expect(download.suggestedFilename()).toBe('job.cast');
  expect(readFileSync(await download.path(), 'utf8')).toBe(await roam.ok(['export', 'job']));
});

test('a replay seeks by time and by event, into the alternate screen too', { tag: '@nightly' }, async ({
  roam,
  page,
}) => {
  const editor = String.raw`printf '\033[?1049hin the editor'; read go; printf '\033[?1049l'`;
  const session = await roam.start('job', `echo begun; read go; ${editor}; seq 300000; echo finished`);
  await openSession(page, roam, session, 'begun');
  await page.keyboard.press('Enter');
  await pageShows(page, 'in the editor');
  const timeline = () => roam.api.get('/sessions/job/timeline');
  const pauseEnd = (await timeline()).activity.at(-1).end + 6000;
  await expect.poll(Date.now).toBeGreaterThan(pauseEnd);
  await page.keyboard.press('Enter');
  await roam.ended('job');
  const { moments, activity } = await timeline();
  expect(moments.map(({ type }) => type)).toEqual(['start', 'input', 'input', 'exit']);

  await page.getByRole('link', { name: 'Replay' }).click();
  await pageShows(page, /300000\nfinished$/);
  await expect(button(page, 'Play')).toBeVisible();
  await page.getByLabel('Skip idle time').uncheck();
  const place = (pauseEnd - 3000 - activity[0].start) / (activity.at(-1).end - activity[0].start);
  await page.getByRole('slider', { name: 'Timeline' }).fill(`${Math.round(1000 * place)}`);
  await pageShows(page, /^\s*in the editor$/);
  await button(page, 'Previous event').click();
  await pageShows(page, /^begun|in the editor$/);
  expect(await shownTime(page)).toBe(moments[1].time);
});
