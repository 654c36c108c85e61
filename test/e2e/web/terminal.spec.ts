import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '../../support/fixtures.ts';
import { rewritingProxy } from '../../support/network.ts';
import { button, holdUp, openSession, pageScreen, pageShows, pairPage, pointAt, typeLine } from '../../support/page.ts';
import { COUNTER, expectCounting } from '../../support/roam.ts';

async function choose(page, menu, item) {
  await button(page, menu).click();
  await page.getByRole('menu').getByText(item, { exact: true }).click();
}

test('the list follows the server without polling, and shows names as text', { tag: '@nightly' }, async ({
  roam,
  page,
}) => {
  await pairPage(page, roam);
  await expect(page.getByText('No sessions yet')).toBeVisible();
  await page.waitForLoadState('networkidle');
  const calls = [];
  page.on('request', (request) => request.url().includes('/api/') && calls.push(request.url()));

  const name = '<img src=x> & "co"';
  await roam.start(name, 'read line; exit 2');
  const row = page.getByRole('listitem').filter({ hasText: name });
  await expect(row).toContainText('Running');
  await roam.session(name).keys('Enter');
  await expect(row).toContainText('Failed');
  await roam.session(name).remove();
  await expect(row).toHaveCount(0);
  expect(calls).toEqual([]);
});

test('the form explains a mistake, keeps what was typed, and lands in a focused terminal', async ({ roam, page }) => {
  roam.write('project/file', '');
  await pairPage(page, roam);
  await button(page, 'New session').click();
  await page.getByLabel('Command', { exact: true }).fill('pwd; cat');
  await page.getByLabel('Folder').fill('~/porject');
  await page.getByLabel('Name', { exact: true }).fill('mine');
  await button(page, 'Start').click();
  await expect(page.getByRole('alert')).toContainText('porject does not exist');

  await page.getByLabel('Folder').fill('~/project');
  await page.keyboard.press('Enter');
  await pageShows(page, `${roam.folder}/project`);
  await typeLine(page, 'typed at once');
  await roam.shows('mine', 'typed at once\ntyped at once');
  expect(page.url()).toBe((await roam.show('mine')).url);
});

test('a session is renamed, stopped, respawned and removed from its page', { tag: '@nightly' }, async ({
  roam,
  page,
}) => {
  const session = await roam.shell('work');
  await openSession(page, roam, session);
  await choose(page, 'Actions for work', 'Rename');
  await expect(page.getByLabel('Name', { exact: true })).toBeFocused();
  await typeLine(page, 'play');
  await expect(page).toHaveTitle('play · roam');

  await choose(page, 'Actions for play', 'Stop');
  await button(page, 'Stop').click();
  await expect(page.getByText('This session was stopped.')).toBeVisible();
  await button(page, 'Respawn').click();
  const { pid } = await roam.becomes('play', { run: 2, pid: expect.any(Number) });
  await pageShows(page, /^ready\$$/);
  await expect(page.getByLabel('Terminal input')).toBeFocused();
  await typeLine(page, 'echo $$');
  await pageShows(page, `\n${pid}\n`);

  await choose(page, 'Actions for play', 'Remove');
  await button(page, 'Remove').click();
  await expect(page.getByText('No sessions yet')).toBeVisible();
});

test('the page says while it is cut off, and comes back by itself with nothing missing', async ({ roam, page }) => {
  await page.setViewportSize({ width: 1000, height: 3000 });
  await openSession(page, roam, await roam.start('counter', COUNTER), 'count');
  await roam.killServer();
  await expect(page.getByRole('alert')).toContainText('Cut off from the server');
  const last = async () => Number(/(\d+)$/.exec(await pageScreen(page))[1]);
  const seen = await last();

  await roam.up();
  await expect(page.getByRole('status', { name: 'Connected' })).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect.poll(last).toBeGreaterThan(seen);
  await roam.session('counter').stop();
  const total = expectCounting(await roam.logs('counter'), 'count ');
  await pageShows(page, `count ${total}`);
  const shown = (await pageScreen(page)).match(/\d+/g).map(Number);
  expect(shown).toEqual(shown.map((_, index) => total - shown.length + 1 + index));
});

test('the page shows who is attached, and can take the size back', { tag: '@nightly' }, async ({ roam, page }) => {
  await openSession(page, roam, await roam.shell('work'));
  const { cols, rows } = await roam.show('work');
  const terminal = roam.inTerminal(['attach', 'work'], { cols: 60, rows: 15 });
  await terminal.shows('ready$');
  terminal.type('true\r');
  await button(page, '2 here').click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([
    /Chrome.*you/,
    /Local terminal.*sets the size/,
  ]);
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: /Fit to this window/ }).click();
  await roam.becomes('work', { cols, rows });
  await terminal.hangUp();
  await expect(button(page, '1 here')).toBeVisible();
});

test('links in the terminal open, if they are web pages', { tag: '@nightly' }, async ({ roam, page, context }) => {
  const { url } = await roam.status();
  const link = (target, label) => String.raw`printf '\033]8;;${target}\007${label}\033]8;;\007\n'`;
  const script = [link('javascript:alert(1)', 'a script'), `echo ${url}/plain`, link(`${url}/named`, 'a label'), 'cat'];
  await openSession(page, roam, await roam.start('links', script.join('; ')), 'a label');
  const opened = [];
  context.on('page', (popup) => opened.push(popup));

  await page.mouse.click(...(await pointAt(page, 'a script')));
  for (const [text, path] of [
    ['/plain', '/plain'],
    ['a label', '/named'],
  ]) {
    await page.mouse.move(...(await pointAt(page, text)));
    await expect(page.locator('.xterm-cursor-pointer')).toBeVisible();
    await page.mouse.click(...(await pointAt(page, text)));
    await expect.poll(() => opened.at(-1)?.url()).toBe(url + path);
    expect(await opened.at(-1).evaluate(() => window.opener)).toBe(null);
  }
  expect(opened).toHaveLength(2);
});

for (const [where, hostName, isSecure] of [
  ['on loopback', undefined, true],
  ['over plain HTTP', 'office.test', false],
]) {
  test(`pairing, typing, copying and pasting work ${where}`, { tag: '@nightly' }, async ({ roam, page }) => {
    const { port } = await roam.status();
    if (hostName) await roam.ok(['restart', '--public-url', `http://${hostName}:${port}`]);
    const session = await roam.start('cat', 'echo pomegranate; cat');
    await page.goto(`${await pairPage(page, roam)}/s/${session.id}`);
    expect(await page.evaluate(() => isSecureContext)).toBe(isSecure);
    await pageShows(page, 'pomegranate');

    await page.mouse.dblclick(...(await pointAt(page, 'pomegranate')));
    await page.keyboard.press('ControlOrMeta+c');
    await page.keyboard.type('a ');
    await page.keyboard.press('ControlOrMeta+v');
    await roam.shows('cat', 'a pomegranate');
    // With nothing selected, the same key interrupts.
    await page.keyboard.press('Control+c');
    expect(await roam.ended('cat')).toMatchObject({ exitCode: 130 });
  });
}

test('behind a proxy that rewrites Host, the page names the setting that it needs', { tag: '@nightly' }, async ({
  roam,
  page,
}) => {
  const session = await roam.shell('work');
  const proxy = await rewritingProxy(roam, (await roam.status()).port);
  const publicUrl = `http://proxy.test:${proxy.port}`;
  await page.goto(`${publicUrl}/pair${new URL((await roam.api.post('/pairings')).url).hash}`);
  await expect(page.getByRole('alert')).toContainText('public_url');

  await roam.ok(['restart', '--public-url', publicUrl]);
  await openSession(page, roam, session);
  expect(page.url()).toBe(`${publicUrl}/s/${session.id}`);

  await roam.ok(['restart', '--public-url', '']);
  await expect(page.getByRole('alert').filter({ hasText: 'public_url' })).toBeVisible();
});

test('the theme follows the system until one is chosen, and programs hear of it', { tag: '@nightly' }, async ({
  roam,
  page,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  const script = String.raw`stty raw -echo; printf '\033[?2031hup'; cat -v`;
  await openSession(page, roam, await roam.start('themed', script), 'up');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await choose(page, 'Settings', 'Light');
  await pageShows(page, 'up^[[?997;2n');
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
});

for (const colorScheme of ['light', 'dark']) {
  test(`every ${colorScheme} screen passes axe, loads nothing from outside and logs no error`, {
    tag: '@nightly',
  }, async ({ roam, page }) => {
    const session = await roam.shell('work');
    await roam.start('broken', 'exit 1');
    const { origin } = new URL(session.url);
    const faults = [];
    page.on('request', (request) => request.url().startsWith(origin) || faults.push(request.url()));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.message));
    const check = async (visible) => {
      await expect(page.getByText(visible).first()).toBeVisible();
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    };

    await page.emulateMedia({ colorScheme });
    await page.goto(origin);
    await check('Pairing code');
    await pairPage(page, roam);
    await check('Failed');
    await button(page, 'New session').click();
    await check('Folder');
    await page.goto(session.url);
    await check('ready$');
    const fonts = await page.evaluate(() =>
      [...document.fonts].filter((font) => font.status === 'loaded').map((font) => font.family),
    );
    expect(new Set(fonts)).toEqual(new Set(['Inter Variable', 'JetBrains Mono Variable']));
    expect(faults).toEqual([]);
  });
}

test('the keyboard can leave the terminal, and comes back to it after a dialog', { tag: '@nightly' }, async ({
  roam,
  page,
}) => {
  // This makes frames pass before React runs its deferred work, as happens on a busy machine.
  await page.addInitScript(() => {
    const { postMessage } = MessagePort.prototype;
    MessagePort.prototype.postMessage = function (message) {
      setTimeout(() => postMessage.call(this, message), 150);
    };
  });
  await openSession(page, roam, await roam.shell('work'));
  await page.keyboard.press('Control+\\');
  await expect(button(page, '1 here')).toBeFocused();
  await roam.session('work').stop();
  await expect(button(page, 'Respawn')).toBeVisible();
  await choose(page, 'Actions for work', 'Respawn');
  await page.getByRole('dialog').getByRole('button', { name: 'Respawn' }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.getByLabel('Terminal input')).toBeFocused();
});

test('a session that is opened while the server is down shows once it is back', { tag: '@nightly' }, async ({
  roam,
  page,
}) => {
  await roam.shell('work');
  await page.route('**/profiles', (route) => route.abort());
  await pairPage(page, roam);
  await expect(page.getByRole('link', { name: /^work/ })).toBeVisible();
  await expect(page.getByRole('alert')).toContainText('could not be reached');
  await roam.down();
  await expect(page.getByRole('alert'), 'it is said once').toHaveText([/Cut off/]);
  await page.getByRole('link', { name: /^work/ }).click();
  await expect(page.getByRole('heading', { name: 'Reconnecting' })).toBeVisible();
  await roam.up();
  await pageShows(page, 'ready$');
});

test.describe(() => {
  test.use({ serviceWorkers: 'block' });

  test('a page whose code was cut off on its way loads it again by itself', { tag: '@nightly' }, async ({
    roam,
    page,
  }) => {
    await roam.shell('work');
    await pairPage(page, roam);
    const release = await holdUp(page, /terminal-pane/);
    await Promise.all([page.waitForRequest(/terminal-pane/), page.getByRole('link', { name: /^work/ }).click()]);
    await roam.down();
    release();
    await expect(page.getByRole('heading', { name: 'This page failed to load' })).toBeVisible();
    await Promise.all([page.waitForEvent('load'), roam.up()]);
    await pageShows(page, 'ready$');
  });

  test('if a reload does not bring missing code, the page offers a retry', { tag: '@nightly' }, async ({
    roam,
    page,
  }) => {
    await roam.shell('work');
    const url = await pairPage(page, roam);
    await page.clock.install();
    await page.route(/terminal-pane/, (route) => route.abort());
    await Promise.all([page.waitForEvent('load'), page.getByRole('link', { name: /^work/ }).click()]);
    await expect(page.getByRole('heading', { name: 'This page failed to load' })).toBeVisible();

    await page.evaluate(() => (window.isSamePage = true));
    await page.clock.fastForward(60_000);
    await roam.down();
    await Promise.all([page.waitForEvent('requestfinished', (sent) => sent.url() === `${url}/`), roam.up()]);
    await page.clock.runFor(2000);
    expect(await page.evaluate(() => window.isSamePage)).toBe(true);
  });
});
