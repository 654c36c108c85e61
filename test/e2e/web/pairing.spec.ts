// How a browser gets in, and how it is put out.

import { expect, test } from '../../support/fixtures.ts';
import { openSession, pageShows, typeLine } from '../../support/page.ts';

test('a short code pairs, and ends on the page that was asked for', { tag: '@nightly' }, async ({ roam, page }) => {
  const session = await roam.shell('work');
  await page.goto(session.url);
  await expect(page.getByLabel('Pairing code')).toBeFocused();
  await typeLine(page, 'AAAA-AAAA');
  await expect(page.getByRole('alert')).toContainText('wrong');
  await page.getByLabel('Pairing code').fill((await roam.api.post('/pairings')).code);
  await page.keyboard.press('Enter');
  await pageShows(page, 'ready$');
});

test('a browser that is revoked asks to be paired again', { tag: '@nightly' }, async ({ roam, page }) => {
  await openSession(page, roam, await roam.shell('work'));
  await roam.api.delete(`/devices/${(await roam.api.get('/devices'))[0].id}`);
  await expect(page.getByRole('heading', { name: 'Pair this browser' })).toBeVisible();
});

test('a pairing link opens the app, leaves no secret in the address, and works once', async ({
  roam,
  page,
  browser,
}) => {
  const { url } = await roam.api.post('/pairings');
  await page.goto(url);
  await expect(page.getByText('No sessions yet')).toBeVisible();
  expect(page.url()).toBe(`${new URL(url).origin}/`);
  expect(await roam.api.get('/devices')).toMatchObject([{ name: expect.stringMatching(/^Chrome on /) }]);

  const stranger = await browser.newPage();
  await stranger.goto(url);
  await expect(stranger.getByRole('alert')).toContainText('already used');
  await stranger.close();
});
