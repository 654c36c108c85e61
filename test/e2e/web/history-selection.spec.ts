// Selecting and copying in the history view, and finding the line to copy.

import { test as base, expect } from '../../support/fixtures.ts';
import { button, holdUp, openSession, pairPage, pointAt, typeLine } from '../../support/page.ts';
import { longPress, newPhone } from '../../support/phone.ts';

const nightly = { tag: '@nightly' };
const test = base.extend({ permissions: [['clipboard-read', 'clipboard-write'], { option: true }] });

const history = (page) => page.getByRole('region', { name: 'History' });
const row = (page, number) => page.locator(`.history[aria-busy=false] [data-row="${number}"]`);
const findBox = (page) => page.getByRole('textbox', { name: 'Find in history' });
const lines = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => `line ${first + at}`).join('\n');

/** Opens history at a row. Row N has the text "line N". */
async function openAt(page, roam, number, { count = 100_000, host = undefined } = {}) {
  const { id } = await roam.start('job', `seq -f 'line %.0f' 0 ${count - 1}; cat`);
  await roam.shows('job', `line ${count - 1}`);
  await page.goto(`${await pairPage(page, roam, host)}/s/${id}?row=${number}`);
  await expect(row(page, number)).toHaveText(`line ${number}`);
}

/** The point before a column of a row. */
async function pointIn(page, number, column) {
  const { x, y, height } = await row(page, number).boundingBox();
  return [x + column * 8.4, y + height / 2];
}

async function click(page, number, column, { shift = false, clickCount = 1 } = {}) {
  if (shift) await page.keyboard.down('Shift');
  await page.mouse.click(...(await pointIn(page, number, column)), { clickCount });
  if (shift) await page.keyboard.up('Shift');
}

async function scrollRows(page, count) {
  await history(page).evaluate(
    (view, count) => view.scrollBy(0, count * view.querySelector('[data-row]').offsetHeight),
    count,
  );
}

/** Compares without a diff, which would take minutes for a long text. */
async function expectClipboard(page, expected: string) {
  const summary = (text) => ({
    length: text.length,
    start: text.slice(0, 30),
    end: text.slice(-30),
    isSame: text === expected,
  });
  await expect
    .poll(async () => summary(await page.evaluate(() => navigator.clipboard.readText())))
    .toEqual(summary(expected));
}

async function expectCopy(page, expected: string) {
  await page.keyboard.press('ControlOrMeta+c');
  await expectClipboard(page, expected);
}

test(
  'a click and a Shift+click select all that is between them, however far apart',
  nightly,
  async ({ page, roam }) => {
    await openAt(page, roam, 50_000);
    await click(page, 50_000, 2);
    await scrollRows(page, 1000);
    await click(page, 51_000, 7, { shift: true });
    await expectCopy(page, lines(50_000, 51_000).slice(2, -3));

    await scrollRows(page, -41_000);
    await click(page, 10_000, 0, { shift: true });
    await expectCopy(page, `${lines(10_000, 49_999)}\nli`);
    await expect(page.getByText('Copied 40,001 rows.')).toBeVisible();
    expect(await page.locator('[data-row]').count()).toBeLessThan(1000);
    expect(await page.evaluate(() => `${getSelection()}`), 'what shows as selected').toMatch(
      /^line 10000\nline 10001\n/,
    );
  },
);

test('a drag selects the rows that it crossed, wherever it starts and ends', nightly, async ({ page, roam }) => {
  await openAt(page, roam, 500, { count: 2000 });
  for (const [from, to, expected] of [
    [[500, 0], [510, -1], `${lines(500, 509)}\n`],
    [[500, 0], [509, -20], `${lines(500, 508)}\n`],
    [[500, -1], [509, 100], lines(500, 509)],
    [[509, 100], [501, -20], lines(501, 509)],
    [[503, 5], [503, 7], '50'],
  ]) {
    await page.mouse.move(...(await pointIn(page, ...from)));
    await page.mouse.down();
    await page.mouse.move(...(await pointIn(page, ...to)), { steps: 3 });
    await page.mouse.up();
    await expectCopy(page, expected);
  }
});

test('a drag past the top scrolls, and selects on', nightly, async ({ page, roam }) => {
  await openAt(page, roam, 400, { count: 2000 });
  const [x, y] = await pointIn(page, 400, 100);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(0, 0);
  await expect(row(page, 0)).toBeInViewport({ ratio: 0.9 });
  await page.mouse.up();
  await expectCopy(page, lines(0, 400));
});

test('rows that have not loaded are copied with their text', nightly, async ({ page, roam }) => {
  await openAt(page, roam, 500, { count: 5000 });
  await click(page, 500, 0);
  const release = await holdUp(page, /\/rows\?.*count=200/);
  await scrollRows(page, 2000);
  await click(page, 2500, 60, { shift: true });
  await expect(row(page, 2500)).toBeEmpty();
  await expectCopy(page, lines(500, 2500));
  release();
});

test("everything can be selected, and copied by the browser's own command", nightly, async ({ page, roam }) => {
  await openAt(page, roam, 500);
  await page.keyboard.press('ControlOrMeta+a');
  await page.evaluate(() => document.execCommand('copy'));
  await expectClipboard(page, lines(0, 99_999));
});

test(
  'a word or a line is selected whole, with its wide characters and across a wrap',
  nightly,
  async ({ page, roam }) => {
    const path = `/${'한글/dir/'.repeat(20)}file.ts`;
    const { id } = await roam.start('job', `echo 'see (${path}) now'; seq 3000; cat`);
    await roam.shows('job', '3000');
    await page.goto(`${await pairPage(page, roam)}/s/${id}?row=0`);
    await expect(row(page, 1)).toContainText('now');
    await click(page, 1, 3, { clickCount: 2 });
    await expectCopy(page, path);
    await click(page, 1, 3, { clickCount: 3 });
    await expectCopy(page, `see (${path}) now`);
    await click(page, 0, 8);
    await page.keyboard.press('Shift+End');
    await expectCopy(page, [`${path.slice(2)}) now`, ...Array.from({ length: 3000 }, (_, at) => at + 1)].join('\n'));
  },
);

test('if the browser refuses a late copy, a button offers it', nightly, async ({ page, roam }) => {
  await page.addInitScript(() => {
    // This imitates a page on plain HTTP whose key press was too long ago.
    const { execCommand } = Document.prototype;
    navigator.clipboard.write = navigator.clipboard.writeText = () => Promise.reject();
    document.execCommand = (name) => window.event?.type === 'click' && execCommand.call(document, name);
  });
  await openAt(page, roam, 500, { count: 5000 });
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+c');
  await button(page, 'Copy').click();
  await expectClipboard(page, lines(0, 4999));
});

/** Types a line, which shows that the program is alive, and that it has had no Ctrl+C before. */
async function expectUninterrupted(page, roam) {
  await typeLine(page, 'alive');
  await roam.shows('job', /\d\nalive\nalive\n$/);
}

test('Ctrl+C copies a selection that has been scrolled far out of view', nightly, async ({ page, roam }) => {
  await openAt(page, roam, 50_000);
  for (const [number, leave] of [
    [50_000, () => page.keyboard.press('Home')],
    [50_001, () => button(page, 'First line').click()],
  ]) {
    await click(page, number, 2, { clickCount: 3 });
    await leave();
    await expect(row(page, 0)).toHaveText('line 0');
    await expectCopy(page, `line ${number}`);
    await page.keyboard.press('Control+c');
    await scrollRows(page, 49_990);
    await expect.poll(() => page.evaluate(() => `${getSelection()}`)).toBe(`line ${number}`);
  }
  await expectUninterrupted(page, roam);
});

test('Ctrl+C copies in any keyboard layout, and also if it is held down', nightly, async ({ page, roam, context }) => {
  const keyboard = await context.newCDPSession(page);
  const cyrillic = { type: 'rawKeyDown', key: 'с', code: 'KeyC', windowsVirtualKeyCode: 67, modifiers: 2 };
  const holdCopy = async () => {
    for (const autoRepeat of [false, true, true])
      await keyboard.send('Input.dispatchKeyEvent', { ...cyrillic, autoRepeat });
  };
  await openAt(page, roam, 500, { count: 2000 });
  await click(page, 500, 2, { clickCount: 3 });
  await holdCopy();
  await expectClipboard(page, 'line 500');

  await page.keyboard.press('End');
  await page.mouse.click(...(await pointAt(page, 'line 1990')), { clickCount: 3 });
  await holdCopy();
  await expectClipboard(page, 'line 1990');
  await expectUninterrupted(page, roam);
});

test('a finger selects a word, extends it past the loaded rows, and clears it', nightly, async ({ browser, roam }) => {
  const phone = await newPhone(browser, { permissions: ['clipboard-read', 'clipboard-write'] });
  await openAt(phone, roam, 5000, { count: 10_000 });
  const copyFromMenu = () => phone.evaluate(() => document.execCommand('copy'));
  await longPress(phone, ...(await pointIn(phone, 5000, 1)));
  await copyFromMenu();
  await expectClipboard(phone, 'line');

  // Chromium cannot be made to drag a handle, so this moves the selection's end as a handle does.
  await scrollRows(phone, 3000);
  await expect(row(phone, 8000)).toHaveText('line 8000');
  await row(phone, 8000).evaluate((text) => getSelection().extend(text, text.childNodes.length));
  await copyFromMenu();
  await expectClipboard(phone, lines(5000, 8000));

  await row(phone, 7998).tap({ position: { x: 200, y: 3 } });
  await expect.poll(() => phone.evaluate(() => `${getSelection()}`)).toBe('');
  await phone.context().close();
});

test('with nothing selected, Ctrl+C in history reaches the program', nightly, async ({ page, roam }) => {
  await openAt(page, roam, 500, { count: 2000 });
  await click(page, 500, 2, { clickCount: 3 });
  await click(page, 505, 2);
  await page.keyboard.press('Control+c');
  await roam.ended('job');
});

test('a search that is entered at once finds its line, in either direction', nightly, async ({ page, roam }) => {
  await openSession(page, roam, await roam.start('job', `seq -f 'line %.0f.' 0 9999; cat`), /9999\.$/);
  await page.clock.install();
  await button(page, 'Find in history').click();
  await button(page, 'First line').click();
  await expect(row(page, 0)).toBeInViewport();
  // The search that typing starts never runs, so only Enter can find anything.
  await page.clock.pauseAt(Date.now() + 60_000);
  const current = page.locator('.history-row.current');
  for (const [text, key, number] of [
    ['line 5000.', 'Enter', 5000],
    ['5000', 'Enter', 5000],
    ['line 0.', 'Shift+Enter', 0],
    ['line 9999.', 'Enter', 9999],
  ]) {
    await findBox(page).fill(text);
    await page.keyboard.press(key);
    await expect(current).toHaveAttribute('data-row', `${number}`);
    await expect(current).toBeInViewport();
    await expect(page.getByRole('search').getByRole('status')).toBeEmpty();
  }
});

test('find goes on from the view, once the last match has been scrolled away', nightly, async ({ page, roam }) => {
  await openSession(
    page,
    roam,
    await roam.start('job', 'for n in 1 2 3; do seq 999; echo needle; done; cat'),
    /needle$/,
  );
  await button(page, 'Find in history').click();
  await page.keyboard.type('needle');
  const current = page.locator('.history-row.current');
  await expect(current).toHaveAttribute('data-row', '2999');
  await button(page, 'First line').click();
  await expect(row(page, 0)).toBeInViewport();
  await button(page, 'Later match').click();
  await expect(current).toHaveAttribute('data-row', '999');
});
