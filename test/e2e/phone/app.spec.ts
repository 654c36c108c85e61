// The installed app: its first load, pairing, being offline and upgrades.

import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { rewritingProxy } from '../../support/network.ts';
import { button, pairPage } from '../../support/page.ts';
import { choose, newPhone, output, phone, tap } from '../../support/phone.ts';
import { CHECKOUT } from '../../support/roam.ts';
import { test as base } from '../../support/scripted.ts';
import { input, replyBox, row } from '../../support/web-dashboard.ts';

const test = base.extend({ phone });

const isControlled = (page) =>
  expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller !== null)).toBe(true);

/** Pairs the phone over plain HTTP, where there is only gzip and no service worker. */
async function pairOverHttp(phone, roam) {
  await roam.ok(['restart', '--public-url', `http://box.test:${(await roam.status()).port}`]);
  await pairPage(phone, roam);
}

const loadedScripts = (page) =>
  page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter(({ name }) => name.endsWith('.js'))
      .map((one) => one.toJSON()),
  );

test('the first screen needs at most 200 KB of script, and a question loads no terminal', async ({
  roam,
  scripted,
  phone,
}) => {
  await scripted.dispatch({ name: 'work', prompt: 'Ask [permission]' });
  await pairOverHttp(phone, roam);
  await expect(row(phone, 'work')).toContainText('May I?');
  const first = await loadedScripts(phone);
  expect(first.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0)).toBeLessThanOrEqual(200_000);
  expect(first[0].encodedBodySize).toBeGreaterThan(0);

  await row(phone, 'work').tap();
  await expect(button(phone, 'Approve')).toBeVisible();
  expect((await loadedScripts(phone)).map(({ name }) => name).join()).not.toMatch(
    /terminal-pane|viewport|changes|replay/,
  );
});

test('over plain HTTP, the app says why it cannot notify', { tag: '@nightly' }, async ({ roam, scripted, phone }) => {
  await scripted.ready();
  await pairOverHttp(phone, roam);
  await tap(phone, 'See why');
  await expect(phone.getByRole('dialog')).toContainText(/only over HTTPS.*tailscale serve.*--public-url/);
});

/** Pairs the phone through a proxy, under a sub-path, and waits for the service worker. */
async function installUnderSubPath(phone, roam) {
  const proxy = await rewritingProxy(roam, (await roam.status()).port, '/roam');
  await roam.ok(['restart', '--public-url', `http://localhost:${proxy.port}/roam`]);
  const url = await pairPage(phone, roam);
  await isControlled(phone);
  return url;
}

test('the app can be installed, under a sub-path too', { tag: '@nightly' }, async ({ roam, phone }) => {
  const url = await installUnderSubPath(phone, roam);
  const devTools = await phone.context().newCDPSession(phone);
  const { installabilityErrors } = await devTools.send('Page.getInstallabilityErrors');
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
  expect((await devTools.send('Page.getAppManifest')).manifest).toMatchObject({
    startUrl: `${url}/`,
    display: 'kStandalone',
  });
});

test('the app opens with no server or no network, and keeps a draft until they are back', { tag: '@nightly' }, async ({
  roam,
  scripted,
  phone,
}) => {
  const { id } = await scripted.ready({ name: 'work' });
  const url = await installUnderSubPath(phone, roam);
  await roam.down();
  await phone.goto(`${url}/`);
  await expect(phone.getByRole('heading', { name: 'The server is out of reach' })).toBeVisible();
  await input(phone).fill('Kept for later');
  await phone.context().setOffline(true);
  await phone.goto(`${url}/s/${id}`);
  await expect(phone.getByText('The server cannot be reached just now.')).toBeVisible();
  // Chromium's emulation loses `navigator.onLine` at a navigation.
  for (const isOffline of [false, true]) await phone.context().setOffline(isOffline);
  await expect(phone.getByRole('heading', { name: 'You are offline' })).toBeVisible();
  await roam.up();
  await phone.context().setOffline(false);
  await expect(output(phone)).toContainText('>');
  await phone.getByRole('link', { name: 'All sessions' }).tap();
  await expect(input(phone)).toHaveValue('Kept for later');
});

test('after an upgrade the app loads the new build by itself, once no dialog is open', { tag: '@nightly' }, async ({
  roam,
  phone,
}) => {
  const dist = join(roam.folder, 'installed/dist');
  cpSync(join(CHECKOUT, 'dist'), dist, { recursive: true });
  symlinkSync(join(CHECKOUT, 'node_modules'), join(dist, '../node_modules'));
  roam.program = [process.execPath, join(dist, 'roam.js')];
  await pairPage(phone, roam);
  await isControlled(phone);
  await input(phone).fill('A draft');
  await tap(phone, 'New session');
  await phone.getByRole('textbox', { name: 'Command' }).fill('half typed');

  // The next build's script has another name, and here it only loads the old one.
  const page = readFileSync(join(dist, 'web/index.html'), 'utf8');
  const [script] = /index-[\w-]+\.js/.exec(page);
  writeFileSync(join(dist, 'web/assets/index-next.js'), `import './${script}'; window.isNext = true;`);
  writeFileSync(join(dist, 'web/index.html'), page.replace(script, 'index-next.js'));
  const looked = phone.waitForResponse((response) => new URL(response.url()).pathname === '/');
  await roam.restart();
  await looked;
  await expect(phone.getByRole('textbox', { name: 'Command' })).toHaveValue('half typed');
  await tap(phone, 'Cancel');
  await phone.waitForFunction(() => window.isNext);
  await expect(input(phone)).toHaveValue('A draft');
  const kept = () => phone.evaluate(async () => (await caches.match(document.baseURI)).text());
  await expect.poll(kept).toContain('index-next.js');
});

test('a paired device pairs the next by its code, and revokes any', { tag: '@nightly' }, async ({
  roam,
  phone,
  browser,
}) => {
  const url = await pairPage(phone, roam);
  await choose(phone, 'Settings', 'Devices');
  await tap(phone, 'Pair another device');
  const code = await phone.getByLabel('Pairing code').innerText();
  const next = await newPhone(browser);
  await next.goto(url);
  await next.getByRole('textbox', { name: 'Pairing code' }).fill(code.toLowerCase());
  await tap(next, 'Pair');
  await expect(phone.getByText('“Chrome on Android-2” is paired.')).toBeVisible();

  await choose(next, 'Settings', 'Devices');
  await tap(next, 'Revoke Chrome on Android');
  await tap(next, 'Revoke');
  await expect(phone.getByRole('heading', { name: 'Pair this browser' })).toBeVisible();
  expect(await roam.api.get('/devices')).toMatchObject([{ name: 'Chrome on Android-2' }]);
  await next.context().close();
});

test('going back closes a dialog, and stays in the session', async ({ roam, scripted, phone }) => {
  await scripted.ready({ name: 'work' });
  await pairPage(phone, roam);
  await row(phone, 'work').tap();
  await choose(phone, 'Actions for work', 'Share');
  await expect(phone.getByRole('dialog')).toBeVisible();
  await phone.evaluate(() => history.back());
  await expect(phone.getByRole('dialog')).toHaveCount(0);
  await expect(replyBox(phone)).toBeVisible();
});
