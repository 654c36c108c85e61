import { pairingThrough } from '../../support/bad-link.ts';
import { expect, test } from '../../support/fixtures.ts';
import { pageShows, typeLine } from '../../support/page.ts';

/** Opens a shell over a slow link. `predicted` returns every text that the page has predicted so far. */
async function openSlowShell(page, roam) {
  const { id } = await roam.shell('work');
  const { link, url } = await pairingThrough(roam, { delayMs: 60 });
  await page.goto(url);
  await expect(page.getByRole('heading', { name: 'Sessions', exact: true })).toBeVisible();
  await page.goto(new URL(`/s/${id}`, url).href);
  await pageShows(page, 'ready$');
  await page.locator('.predicted-echo').evaluate((element) => {
    window.predicted = [];
    new MutationObserver(() => window.predicted.push(element.textContent)).observe(element, { childList: true });
  });
  return { link, predicted: () => page.evaluate(() => window.predicted) };
}

test('on a slow link, keys show before their echo', { tag: '@nightly' }, async ({ page, roam }) => {
  const { link, predicted } = await openSlowShell(page, roam);
  await page.keyboard.type('echo');
  await pageShows(page, 'ready$ echo');
  // With the way back cut, only a prediction can show these keys.
  link.drop('down');
  await page.keyboard.insertText(' <b>한');
  await page.screenshot({ path: 'test-results/screens/predicted-echo.png' });
  await expect.poll(predicted).toContain(' <b>한 ');
  link.cut();
  await pageShows(page, /^ready\$ echo <b>한$/);
  await expect(page.locator('.predicted-echo')).toBeEmpty();
});

test('a password is never predicted', { tag: '@nightly' }, async ({ page, roam }) => {
  const { predicted } = await openSlowShell(page, roam);
  await page.keyboard.type('read');
  await pageShows(page, 'ready$ read');
  await typeLine(page, ` -s -p "Who? " x; echo \${#x} long`);
  await pageShows(page, /^Who\?$/m);
  await typeLine(page, 'ZQZQZQ');
  await pageShows(page, '6 long');
  expect((await predicted()).join('')).toContain('long');
  expect((await predicted()).join('')).not.toMatch(/[ZQ]/);
});
