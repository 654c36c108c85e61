import AxeBuilder from '@axe-core/playwright';
import { expect, test } from '../../support/fixtures.ts';
import { holdUp, openSession, pageShows, pairPage, pointAt, typeLine } from '../../support/page.ts';
import { waitFor } from '../../support/roam.ts';

const FIND = process.platform === 'darwin' ? 'Meta+f' : 'Control+Shift+F';

const history = (page) => page.getByRole('region', { name: 'History' });
const row = (page, number) => page.locator(`.history[aria-busy=false] [data-row="${number}"]`);
const expectAccessible = async (page) =>
  expect((await new AxeBuilder({ page }).exclude('.xterm').analyze()).violations).toEqual([]);

/** Turns the wheel until the row is in view. It waits for history to open, or it would scroll past the row unseen. */
async function wheelTo(page, number, deltaY) {
  await page.mouse.move(700, 300);
  await page.mouse.wheel(0, deltaY);
  await expect(history(page)).toHaveAttribute('aria-busy', 'false');
  const isInView = async (view, number) => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const [box, frame] = [view.querySelector(`[data-row="${number}"]`), view].map((one) =>
      one?.getBoundingClientRect(),
    );
    return box && box.top > frame.top - box.height / 2 && box.bottom < frame.bottom;
  };
  while (!(await history(page).evaluate(isInView, number))) await page.mouse.wheel(0, deltaY);
}

test('scrolling up goes on past the live terminal to the first line, in colour, and down again', {
  tag: '@nightly',
}, async ({ roam, page }) => {
  const session = await roam.start('long', String.raw`printf '\033[31mfirst\033[0m <b>\n'; seq 500000; cat`);
  await openSession(page, roam, session, /500000$/);
  await wheelTo(page, 499_950, -100);
  await expect(row(page, 499_950)).toHaveText('499950');

  await wheelTo(page, 0, -2_000_000);
  await expect(row(page, 0)).toHaveText('first <b>');
  await expect(row(page, 0).getByText('first')).toHaveCSS('color', 'rgb(196, 43, 56)');
  expect(await page.locator('[data-row]').count()).toBeLessThan(1000);
  await expectAccessible(page);

  await expect(async () => {
    await page.mouse.wheel(0, 2_000_000);
    await expect(history(page)).toBeHidden({ timeout: 100 });
  }).toPass({ intervals: [0] });
  await typeLine(page, 'typed');
  await pageShows(page, /500000\ntyped\ntyped$/);
});

test('history stays put while output goes on, and a key goes back to the program', async ({ roam, page }) => {
  const clear = String.raw`printf '\033[H\033[2J\033[3J'`;
  const session = await roam.start('job', `seq 500; ${clear}; echo now; ${waitFor('go')}; seq 501 3000; cat`);
  await openSession(page, roam, session, /^now$/);
  await wheelTo(page, 480, -100);
  await expect(row(page, 500)).toHaveAttribute('data-opens', 'Cleared');
  roam.write('go', '');
  await expect(row(page, 520)).toHaveText('520');
  await expect(row(page, 480)).toBeInViewport();

  await typeLine(page, 'Hi there');
  await expect(history(page)).toBeHidden();
  await pageShows(page, /3000\nHi there\nHi there$/);
});

test('a selection in history spans screens, and copies wrapped lines whole', { tag: '@nightly' }, async ({
  roam,
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const long = 'wide '.repeat(100).trim();
  const session = await roam.start('job', `echo start; echo ${long}; echo; seq 3000; cat`);
  await openSession(page, roam, session, /3000$/);
  await page.keyboard.press('Shift+PageUp');
  await page.getByRole('button', { name: 'First line' }).click();
  await expect(row(page, 0)).toHaveText('start');
  await row(page, 0).getByText('start').dblclick();
  const last = history(page).getByText('900', { exact: true });
  await wheelTo(page, 905, 200);
  const { width } = await last.boundingBox();
  await last.click({ modifiers: ['Shift'], position: { x: width - 1, y: 5 } });
  await page.keyboard.press('ControlOrMeta+c');

  const numbers = Array.from({ length: 900 }, (_, index) => index + 1);
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe(['start', long, '', ...numbers].join('\n'));
  expect((await roam.show('job')).state).toBe('running');

  await last.dblclick();
  await page.keyboard.press('Control+Shift+C');
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toMatch(/^900\s*$/);
  await page.getByRole('button', { name: 'First line' }).click();
  await typeLine(page, 'typed');
  await pageShows(page, /typed\ntyped$/);
});

test('"First line" works while history is still loading', { tag: '@nightly' }, async ({ roam, page }) => {
  await openSession(page, roam, await roam.start('job', 'seq 3000; cat'), /3000$/);
  const release = await holdUp(page, /\/extent/);
  await page.goto(`${page.url()}?row=2000`);
  await page.getByRole('button', { name: 'First line' }).click();
  release();
  await expect(row(page, 0)).toBeInViewport();
});

test('a jump to a match works while history is still loading', { tag: '@nightly' }, async ({ roam, page }) => {
  await openSession(page, roam, await roam.start('job', 'seq 9000; cat'), /9000$/);
  const [releaseMatch, releaseHistory] = [await holdUp(page, /\/search\?/), await holdUp(page, /\/extent/)];
  await page.keyboard.press(FIND);
  await page.getByRole('textbox', { name: 'Find in history' }).fill('4321');
  const status = page.getByRole('search').getByRole('status');
  await expect(status).toHaveText('Searching…');
  releaseMatch();
  await expect(status).toBeEmpty();
  releaseHistory();
  await expect(row(page, 4320)).toBeInViewport();
});

test('history keeps its place when the window or the session changes size', { tag: '@nightly' }, async ({
  roam,
  page,
}) => {
  await openSession(page, roam, await roam.start('job', 'seq 20000; cat'), /20000$/);
  await page.keyboard.press(FIND);
  await page.keyboard.type('18296');
  await expect(row(page, 18_295)).toBeInViewport();
  await page.setViewportSize({ width: 1000, height: 700 });
  await expect.poll(async () => (await roam.show('job')).cols).toBeLessThan(100);
  await expect(row(page, 18_295)).toBeInViewport();

  const { height } = await row(page, 18_295).boundingBox();
  (await (await roam.device()).attach('job')).send({ type: 'size', cols: 200, rows: 60, take: true });
  await expect.poll(async () => (await row(page, 18_295).boundingBox()).height).toBeLessThan(height);
  await expect(row(page, 18_295)).toBeInViewport();
});

test('history moves on to the oldest kept row when what it shows is dropped', { tag: '@nightly' }, async ({
  roam,
  page,
}) => {
  roam.write('state/config.toml', 'history_limit_mb = 1');
  await openSession(page, roam, await roam.start('job', `seq 5000; ${waitFor('go')}; seq 5001 800000; cat`), /5000$/);
  await page.getByRole('button', { name: 'Find in history' }).click();
  await page.getByRole('button', { name: 'First line' }).click();
  await expect(row(page, 0)).toHaveText('1');
  roam.write('go', '');
  await roam.shows('job', '800000');

  const oldest = page.locator('[data-mark^="Earlier output was deleted"]');
  await expect(oldest).toHaveText(/^\d{6}$/);
  await expect(oldest).toBeInViewport();
  await page.getByRole('textbox', { name: 'Find in history' }).fill('absent');
  await expect(page.getByText('No match; the oldest output was deleted')).toBeVisible();
});

/** Opens a session that is 400 columns wide, and searches its history for a word at the far right. */
async function findInWideSession(page, roam) {
  const script = String.raw`printf '%0380d NEEDLE\n\033[41mred\033[K\033[0m\n' 0; seq 300`;
  const session = await roam.start('wide', script, { size: { cols: 400, rows: 40 } });
  await roam.ended('wide');
  await openSession(page, roam, session, /300$/);
  await page.getByRole('button', { name: 'Find in history' }).click();
  await page.keyboard.type('needle');
}

test('find pans to a match that is far to the right', { tag: '@nightly' }, async ({ roam, page }) => {
  await findInWideSession(page, roam);
  const matchIsInView = () => {
    const [{ startContainer, startOffset } = {}] = CSS.highlights.get('found') ?? [];
    const range = document.createRange();
    if (startContainer) range.setStart(startContainer, startOffset);
    return startContainer && range.getBoundingClientRect().left < innerWidth;
  };
  await expect.poll(() => page.evaluate(matchIsInView)).toBe(true);
});

test('a row in history keeps its erased background', { tag: '@nightly' }, async ({ roam, page }) => {
  await findInWideSession(page, roam);
  await expect.poll(() => row(page, 1).textContent()).toBe('red'.padEnd(400));
});

test('Escape closes find while one of its buttons has the focus', { tag: '@nightly' }, async ({ roam, page }) => {
  await findInWideSession(page, roam);
  await expect(row(page, 0)).toBeInViewport();
  await page.getByRole('button', { name: 'Earlier match' }).click();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('textbox', { name: 'Find in history' })).toBeHidden();
});

test('find steps through all of history, and highlights across colours', { tag: '@nightly' }, async ({
  roam,
  page,
}) => {
  const needle = String.raw`printf 'a nee\033[1mdle\033[0m\n'`;
  const session = await roam.start('job', `${needle}; seq 200000; ${needle}; seq 5000; cat`);
  await openSession(page, roam, session, /5000$/);
  const current = page.locator('.history-row.current');
  const expectAt = async (number) => {
    await expect(current).toHaveAttribute('data-row', `${number}`);
    await expect(current).toBeInViewport();
  };

  await page.keyboard.press(FIND);
  await expect(page.getByRole('textbox', { name: 'Find in history' })).toBeFocused();
  await page.keyboard.type('Needle');
  await expectAt(200_001);
  await expect.poll(() => page.evaluate(() => CSS.highlights.get('found').size)).toBe(1);
  await page.keyboard.press('Enter');
  await expectAt(0);
  await page.keyboard.press('Enter');
  await expect(page.getByText('No earlier match')).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press('Shift+Enter');
  await expectAt(200_001);

  await page.keyboard.press('Escape');
  await page.keyboard.press('Escape');
  await typeLine(page, 'only this');
  await roam.shows('job', /5000\nonly this\nonly this\n$/);
});

test('search across sessions jumps to the place', { tag: '@nightly' }, async ({ roam, page }) => {
  await roam.start('one', `seq 50000; echo 'costs 1.50 <i>'; seq 50000`);
  await roam.start('many', `yes 'also 1.50' | head -n 30; cat`);
  await roam.ended('one');
  await roam.shows('many', 'also');
  await pairPage(page, roam);
  await page.getByRole('link', { name: 'Search all history' }).click();
  await page.getByRole('searchbox').fill('1.50');
  await page.keyboard.press('Enter');

  const many = page.getByRole('region', { name: 'many' });
  await expect(many.getByRole('link')).toHaveCount(20);
  await many.getByRole('button', { name: 'Show earlier matches' }).click();
  await expect(many.getByRole('link')).toHaveCount(30);
  await expect(many.getByRole('button')).toBeHidden();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'costs 1.50 <i>' }).click();
  await expect(row(page, 50_000)).toBeInViewport();
  await expect(row(page, 50_000)).toHaveText('costs 1.50 <i>');
  await expect(page.getByRole('textbox', { name: 'Find in history' })).toHaveValue('1.50');

  await page.goto((await roam.json(['search', '1.50', 'one']))[0].url);
  await expect(row(page, 50_000)).toBeInViewport();
});

test("Find finds text on a full-screen program's screen", { tag: '@nightly' }, async ({ roam, page }) => {
  const script = String.raw`seq 100; echo quince before; printf '\033[?1049h\033[Hfirst\nquince in vim\nlast'; cat`;
  await openSession(page, roam, await roam.start('editor', script), /last/);
  await page.keyboard.press('Control+Shift+F');
  await page.getByRole('textbox', { name: 'Find in history' }).fill('quince');
  await expect(page.locator('.history .current')).toHaveText('quince in vim');
  await expect(page.locator('.history .current')).toBeInViewport();
  await page.keyboard.press('Enter');
  await expect(page.locator('.history .current')).toHaveText('quince before');
  await expect(page.locator('.history .current')).toBeInViewport();
});

test('a mark shows where this device stopped reading', { tag: '@nightly' }, async ({ roam, page }) => {
  const session = await roam.start(
    'job',
    `seq 100; ${waitFor('little')}; echo a little; ${waitFor('much')}; seq 3000; cat`,
  );
  await openSession(page, roam, session, /100$/);
  const url = page.url();
  const comeBackAfter = async (file, shown) => {
    await page.getByRole('link', { name: 'roam: all sessions' }).click();
    await roam.becomes('job', { clients: 0 });
    roam.write(file, '');
    await roam.shows('job', shown);
    await page.goto(url);
    await pageShows(page, shown);
  };

  await comeBackAfter('little', 'a little');
  const mark = page.locator('[data-mark="Since you left"]');
  const [, middle] = await pointAt(page, 'a little');
  const { y, height } = await mark.boundingBox();
  expect(y + height / 2).toBeCloseTo(middle, 0);

  await comeBackAfter('much', '3000');
  await page.getByRole('button', { name: '3,000 new lines since you left' }).click();
  await expect(mark).toHaveAttribute('data-row', '101');
  await expect(mark).toBeInViewport();
});

test('output counts as unread while history covers it, and when it is the first', { tag: '@nightly' }, async ({
  roam,
  page,
}) => {
  const session = await roam.start('job', `${waitFor('first')}; seq 500; ${waitFor('more')}; seq 501 1500; cat`);
  await openSession(page, roam, session, '');
  await roam.becomes('job', { clients: 1 });
  await expect(page.locator('.xterm-cursor')).toBeVisible();
  const url = page.url();
  const leave = async () => {
    await page.getByRole('link', { name: 'roam: all sessions' }).click();
    await roam.becomes('job', { clients: 0 });
  };
  await leave();
  roam.write('first', '');
  await roam.shows('job', '500');
  await page.goto(url);
  await page.getByRole('button', { name: '500 new lines since you left' }).click();
  await expect(row(page, 0)).toBeInViewport();

  roam.write('more', '');
  await pageShows(page, /1500$/);
  await leave();
  await page.goto(url);
  await expect(page.getByRole('button', { name: '1,000 new lines since you left' })).toBeVisible();
});
