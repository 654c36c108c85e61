import { expect } from './expect.ts';

export const button = (page, name) => page.getByRole('button', { name, exact: true });

/** Opens a pairing link, at another host name if one is given, and returns the app's URL. */
export async function pairPage(page, roam, hostName) {
  const link = new URL((await roam.api.post('/pairings')).url);
  link.hostname = hostName ?? link.hostname;
  await page.goto(link.href);
  await expect(page.getByRole('heading', { name: 'Sessions', exact: true })).toBeVisible();
  return link.href.slice(0, link.href.indexOf('/pair#'));
}

export async function pageScreen(page) {
  const rows = await page.locator('.xterm-rows > div').allTextContents();
  return rows
    .map((row) => row.replaceAll('\u00a0', ' ').trimEnd())
    .join('\n')
    .trimEnd();
}

export const pageShows = (page, expected) => expect.poll(() => pageScreen(page)).toMatch(expected);

/** Opens a session's page in a paired browser, and waits for its screen. */
export async function openSession(page, roam, session, expected = 'ready$') {
  await page.goto(`${await pairPage(page, roam)}/s/${session.id}`);
  await pageShows(page, expected);
}

export async function typeLine(page, text) {
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
}

/** Blocks the page's matching requests until the returned function is called. */
export async function holdUp(page, url: RegExp) {
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(url, (route) => released.then(() => route.continue()));
  return release;
}

/** The middle of the first cells of the row with this text. */
export async function pointAt(page, text) {
  const { x, y, height } = await page.locator('.xterm-rows > div', { hasText: text }).first().boundingBox();
  return [x + 12, y + height / 2];
}
