// The installed app: its first load, pairing, being offline, upgrades and push.

import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { rewritingProxy } from '../../support/network.ts';
import { button, pairPage } from '../../support/page.ts';
import { choose, newPhone, output, phone, tap } from '../../support/phone.ts';
import { pushService, subscribeThrough } from '../../support/push.ts';
import { CHECKOUT } from '../../support/roam.ts';
import { test as base } from '../../support/scripted.ts';
import { input, replyBox, row } from '../../support/web-dashboard.ts';

const test = base.extend({ phone });

const isControlled = (page) =>
  expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller !== null)).toBe(true);

test('the first screen needs at most 200 KB of script, even where there is only gzip', async ({
  roam,
  scripted,
  phone,
}) => {
  await scripted.dispatch({ name: 'work', prompt: 'Ask [permission]' });
  await roam.ok(['restart', '--public-url', `http://box.test:${(await roam.status()).port}`]);
  await pairPage(phone, roam);
  await expect(row(phone, 'work')).toContainText('May I?');
  const scripts = () =>
    phone.evaluate(() =>
      performance
        .getEntriesByType('resource')
        .filter(({ name }) => name.endsWith('.js'))
        .map((one) => one.toJSON()),
    );
  const first = await scripts();
  expect(first.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0)).toBeLessThanOrEqual(200_000);
  expect(first[0].encodedBodySize).toBeGreaterThan(0);

  await tap(phone, 'See why');
  await expect(phone.getByRole('dialog')).toContainText(/only over HTTPS.*tailscale serve.*--public-url/);
  await tap(phone, 'Close');
  await row(phone, 'work').tap();
  await expect(button(phone, 'Approve')).toBeVisible();
  expect((await scripts()).map(({ name }) => name).join()).not.toMatch(/terminal-pane|viewport|changes|replay/);
});

test('the app can be installed, under a sub-path too, and opens with no server or no network', {
  tag: '@nightly',
}, async ({ roam, scripted, phone }) => {
  const { id } = await scripted.ready({ name: 'work' });
  const proxy = await rewritingProxy(roam, (await roam.status()).port, '/roam');
  await roam.ok(['restart', '--public-url', `http://localhost:${proxy.port}/roam`]);
  const url = await pairPage(phone, roam);
  await isControlled(phone);
  const devTools = await phone.context().newCDPSession(phone);
  const { installabilityErrors } = await devTools.send('Page.getInstallabilityErrors');
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
  expect((await devTools.send('Page.getAppManifest')).manifest).toMatchObject({
    startUrl: `${url}/`,
    display: 'kStandalone',
  });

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
  roam.write('installed/package.json', '{"type":"module"}');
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

test('a push shows, a tap opens the question, and the answer clears it', { tag: '@nightly' }, async ({
  roam,
  scripted,
  phone,
}) => {
  const agent = await scripted.ready({ name: 'work' });
  const service = await pushService(roam);
  const worker = await subscribeThrough(service, phone);
  await pairPage(phone, roam);
  await tap(phone, 'Set up');
  await tap(phone, 'Turn on for this device');
  service.answers.push([403, 'BadJwtToken']);
  await tap(phone, 'Send a test');
  await expect(phone.getByRole('list', { name: 'Notification channels' })).toContainText(
    /this device.*403.*BadJwtToken/,
  );
  await tap(phone, 'Close');
  await expect(phone.getByText('A notification to this device failed.')).toBeVisible();

  await agent.send('Ask [permission]');
  await service.hasTold('work needs input');
  await worker.deliver();
  await expect.poll(worker.shown).toEqual(['work needs input: May I?']);
  await worker.tap();
  await tap(phone, 'Approve');
  await service.hasTold('work needs input', 'work cleared');
  await agent.becomes({ state: 'completed', unseen: false });

  // With the app closed, only the push can take a notification down.
  await phone.goto('about:blank');
  await agent.send('Again [question]');
  await expect.poll(() => service.notices()).toHaveLength(3);
  await worker.deliver();
  await expect.poll(worker.shown).toEqual(['work needs input: May I?']);
  await agent.interrupt();
  await service.hasTold('work needs input', 'work cleared', 'work needs input', 'work cleared');
  await worker.deliver();
  await expect.poll(worker.shown).toEqual([]);
});

test('a page that nobody has touched for minutes does not count as looking', { tag: '@nightly' }, async ({
  roam,
  scripted,
  page,
}) => {
  const agent = await scripted.ready({ name: 'work' });
  const service = await pushService(roam);
  await (await roam.device()).json('PUT', '/push', service.subscription);
  await page.goto(`${await pairPage(page, roam)}/s/work/conversation`);
  await expect(button(page, '1 here')).toBeVisible();
  await page.clock.setSystemTime(Date.now() + 4 * 60_000);
  await agent.ask('Finish');
  await service.hasTold('work completed');
  await page.mouse.move(400, 300);
  await agent.becomes({ unseen: false });
  await button(page, 'Actions for work').click();
  await page.getByRole('menuitem', { name: 'Mute' }).click();
  await agent.becomes({ muted: true });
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
