// The terminal on a touch screen: reading, typing and fitting it to the phone.

import { pairingThrough } from '../../support/bad-link.ts';
import { test as base, expect } from '../../support/fixtures.ts';
import { button, pageShows, pairPage } from '../../support/page.ts';
import {
  longPress,
  output,
  phone,
  pinch,
  SIDEWAYS,
  setHidden,
  swipe,
  tap,
  UPRIGHT,
  UPRIGHT_TYPING,
} from '../../support/phone.ts';
import { waitFor } from '../../support/roam.ts';

const test = base.extend({ phone });

/** Prints each byte that it reads, at once and unchanged. */
const SHOW_KEYS = 'stty raw -echo; printf ready:; cat -v';

const DESK = { cols: 150, rows: 45 };

async function open(phone, roam, script, shown) {
  const session = await roam.start('work', script);
  await phone.goto(`${await pairPage(phone, roam)}/s/${session.id}`);
  await expect(output(phone)).toContainText(shown);
  return session;
}

const received = (roam, expected) =>
  expect.poll(async () => (await roam.logs('work')).trimEnd().split('ready:')[1]).toBe(expected);
const selection = (phone) => phone.evaluate(() => `${getSelection()}`);
const lineBox = (phone) => phone.getByRole('textbox', { name: 'Line' });

const sizeOf = async (roam) => (({ cols, rows }) => ({ cols, rows }))(await roam.show('work'));
const isGivenBack = (roam) => expect.poll(() => sizeOf(roam)).toEqual({ cols: 120, rows: 40 });

async function fit(phone, roam) {
  await phone.getByRole('button', { name: /^Fit to this screen/ }).tap();
  await expect.poll(async () => (await sizeOf(roam)).cols).toBeLessThan(50);
  await expect(button(phone, 'Restore the previous size')).toBeVisible();
}

test('looking, typing and turning the phone never resize the session', { tag: '@nightly' }, async ({ roam, phone }) => {
  await open(phone, roam, `trap 'stty size' WINCH; echo ready; while :; do sleep 0.05; done`, 'ready');
  await lineBox(phone).tap();
  await phone.setViewportSize(UPRIGHT_TYPING);
  await tap(phone, 'Enter');
  await phone.setViewportSize(SIDEWAYS);
  await tap(phone, 'Show the grid');
  await phone.setViewportSize(UPRIGHT);
  await lineBox(phone).fill('typed');
  await tap(phone, 'Send');
  await roam.shows('work', 'typed');
  expect(await roam.logs('work')).toBe('ready\n\ntyped\n');
});

test('a fitted session follows the turning of the phone, but not its keyboard, even across a restart', {
  tag: '@nightly',
}, async ({ roam, phone }) => {
  await open(phone, roam, SHOW_KEYS, 'ready:');
  await tap(phone, 'Show the grid');
  await fit(phone, roam);
  const fitted = await sizeOf(roam);
  await phone.getByRole('textbox', { name: 'Line' }).tap();
  await phone.setViewportSize(UPRIGHT_TYPING);
  await roam.killServer();
  await roam.becomes('work', { attached: [{ ownsSize: true }] });
  expect(await sizeOf(roam)).toEqual(fitted);
  await phone.setViewportSize(SIDEWAYS);
  await expect.poll(async () => (await sizeOf(roam)).cols).toBeGreaterThan(70);
  await phone.setViewportSize(UPRIGHT);
  await tap(phone, 'Restore the previous size');
  await isGivenBack(roam);
});

test('a fitted session gets its size back when the phone is locked, goes elsewhere or closes the page', {
  tag: '@nightly',
}, async ({ roam, phone }) => {
  await open(phone, roam, SHOW_KEYS, 'ready:');
  await tap(phone, 'Show the grid');
  await fit(phone, roam);
  await setHidden(phone, true);
  await isGivenBack(roam);
  await setHidden(phone, false);
  await fit(phone, roam);
  await phone.getByRole('link', { name: 'All sessions' }).tap();
  await isGivenBack(roam);
  await phone.goBack();
  await fit(phone, roam);
  await phone.close();
  await isGivenBack(roam);
});

for (const [how, lose, size] of [
  ['gave it back', (_, phone) => tap(phone, 'Restore the previous size'), { cols: 120, rows: 40 }],
  [
    'lost it to another client',
    async (roam) =>
      (await roam.device()).attach('work').then((desk) => desk.send({ type: 'size', ...DESK, take: true })),
    DESK,
  ],
]) {
  test(`turning the phone leaves the size alone, though the phone has not yet heard that it ${how}`, {
    tag: '@nightly',
  }, async ({ roam, phone }) => {
    const { id } = await roam.start('work', SHOW_KEYS);
    const { link, url } = await pairingThrough(roam);
    let hasTurned = false;
    phone.on('websocket', (socket) =>
      socket.on('framesent', ({ payload }) => {
        hasTurned ||= Number(/"cols":(\d+)/.exec(payload)?.[1]) > 70;
      }),
    );
    await phone.goto(url);
    await phone.getByRole('button', { name: 'Peek at work' }).waitFor();
    await phone.goto(new URL(`/s/${id}`, url).href);
    await tap(phone, 'Show the grid');
    await fit(phone, roam);

    link.drop('down');
    await lose(roam, phone);
    await roam.becomes('work', size);
    await phone.setViewportSize(SIDEWAYS);
    await expect.poll(() => hasTurned).toBe(true);
    // This key goes on the same socket after the phone was turned, so any resize would have arrived before it.
    await tap(phone, 'Esc');
    await received(roam, '^[');
    expect(await roam.show('work')).toMatchObject(size);
  });
}

test('the key bar has the keys that a phone lacks, and Ctrl and Alt hold for one key', async ({ roam, phone }) => {
  await open(phone, roam, SHOW_KEYS, 'ready:');
  await lineBox(phone).fill('a draft');
  for (const key of ['Esc', 'Shift+Tab', 'Up', 'Down', 'Left', 'Right', 'Ctrl+C', 'Enter']) await tap(phone, key);
  await expect(lineBox(phone), 'so the keyboard stays up').toBeFocused();
  await tap(phone, 'Ctrl');
  await expect(button(phone, 'Ctrl')).toHaveAttribute('aria-pressed', 'true');
  await phone.keyboard.insertText('r');
  await expect(lineBox(phone)).toBeFocused();
  for (const key of ['Alt', 'Ctrl', 'Left', 'Left', 'Alt', 'Alt', 'Up', 'Alt']) await tap(phone, key);
  await phone.keyboard.insertText('b');
  await received(roam, '^[^[[Z^[[A^[[B^[[D^[[C^C^M^R^[[1;7D^[[D^[[A^[b');
  await expect(lineBox(phone)).toHaveValue('a draft');
});

test('a line outlasts a reload, and goes as keys and not as a stored message', { tag: '@nightly' }, async ({
  roam,
  phone,
}) => {
  await open(phone, roam, `printf '\\033[?2004h'; ${SHOW_KEYS}`, 'ready:');
  await lineBox(phone).fill(':q');
  await phone.reload();
  await expect(lineBox(phone)).toHaveValue(':q');
  await expect(output(phone)).toContainText('ready:');
  await tap(phone, 'Send');
  await received(roam, ':q^M');
  expect(await roam.session('work').messages(), 'a line may be a password').toEqual([]);
});

test('composed, corrected and dictated text arrives once, from the box or typed directly', async ({ roam, phone }) => {
  await open(phone, roam, 'echo ready; while read -r line; do echo "got <$line>"; done', 'ready');
  const keyboard = await phone.context().newCDPSession(phone);
  const compose = async (...steps) => {
    for (const text of steps.slice(0, -1))
      await keyboard.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
    await keyboard.send('Input.insertText', { text: steps.at(-1) });
  };
  const write = async () => {
    await compose('t', 'te', 'teh', 'the ');
    await compose('ㅎ', '하', '한', '한');
    await compose('ㄱ', '그', '글', '글');
    await compose(' wreck', ' wreck a nice', ' recognise speech');
    await compose('!');
    await phone.keyboard.press('Backspace');
    await phone.keyboard.press('Enter');
  };
  const lines = async () => (await roam.logs('work')).match(/got <.*>/g);
  await lineBox(phone).tap();
  await write();
  await tap(phone, 'Type directly');
  await write();
  await expect.poll(lines).toEqual(Array(2).fill('got <the 한글 recognise speech>'));
});

test("a long line wraps to the phone's width", { tag: '@nightly' }, async ({ roam, phone }) => {
  const long = 'x'.repeat(150);
  await open(phone, roam, `echo ${long}; cat`, long);
  const { x, width, height } = await output(phone).getByText(long).boundingBox();
  expect(x + width).toBeLessThanOrEqual(UPRIGHT.width);
  expect(height).toBeGreaterThan(50);
});

test('text selects natively, and holds still while it is selected', { tag: '@nightly' }, async ({ roam, phone }) => {
  await open(phone, roam, `seq 1500; echo chosen; ${waitFor('go')}; echo news; cat`, 'chosen');
  const { x, y } = await output(phone).getByText('chosen').boundingBox();
  await longPress(phone, x + 10, y + 8);
  await expect.poll(() => selection(phone)).toBe('chosen');
  roam.write('go', '');
  await pageShows(phone, 'news');
  expect(await selection(phone)).toBe('chosen');
  await phone.evaluate(() => getSelection().removeAllRanges());
  await expect(output(phone).getByText('news')).toBeInViewport();
});

test('text scrolls natively through all history, and back to live', { tag: '@nightly' }, async ({ roam, phone }) => {
  await open(phone, roam, `seq -f 'line %.0f' 1500; echo news; cat`, 'news');
  await swipe(phone, [180, 120], [180, 500]);
  await expect(output(phone).getByText('news')).not.toBeInViewport();
  for (const first of ['line 600', 'line 1']) {
    await tap(phone, 'Show earlier');
    await expect(output(phone).getByText(first, { exact: true })).toHaveCount(1);
  }
  expect((await output(phone).innerText()).match(/^line \d+$/gm)).toEqual(
    Array.from({ length: 1500 }, (_, at) => `line ${at + 1}`),
  );
  await tap(phone, 'Back to live');
  await expect(output(phone).getByText('news')).toBeInViewport();
});

/** Shows 300 lines in the grid, and returns the frame that scrolls it. */
async function openGrid(phone, roam) {
  await open(phone, roam, `seq -f 'chosen %.0f' 300; cat`, 'chosen 300');
  await tap(phone, 'Show the grid');
  return phone.locator('.terminal-frame');
}

test('a swipe pans the grid', { tag: '@nightly' }, async ({ roam, phone }) => {
  const frame = await openGrid(phone, roam);
  await swipe(phone, [300, 300], [100, 300]);
  await expect.poll(() => frame.evaluate(({ scrollLeft }) => scrollLeft)).toBeGreaterThan(100);
});

test('a long press selects a word in the grid', { tag: '@nightly' }, async ({ roam, phone }) => {
  await openGrid(phone, roam);
  const { x, y } = await phone.locator('.xterm-rows > div', { hasText: 'chosen 290' }).boundingBox();
  await longPress(phone, x + 10, y + 5);
  await expect.poll(() => selection(phone)).toBe('chosen');
});

test('a pinch zooms the grid, and neither the page nor the session', { tag: '@nightly' }, async ({ roam, phone }) => {
  const frame = await openGrid(phone, roam);
  const width = () => frame.evaluate(({ scrollWidth }) => scrollWidth);
  const before = await width();
  await pinch(phone, 60, 200);
  await expect.poll(width).toBeGreaterThan(1.5 * before);
  await pinch(phone, 280, 20);
  await expect.poll(width).toBeLessThan(before);
  expect(await phone.evaluate(() => visualViewport.scale)).toBe(1);
  expect(await sizeOf(roam)).toEqual({ cols: 120, rows: 40 });
});

test('a swipe past the top of the grid opens history', { tag: '@nightly' }, async ({ roam, phone }) => {
  await openGrid(phone, roam);
  await pinch(phone, 280, 20);
  await swipe(phone, [180, 150], [180, 450]);
  await expect(phone.getByRole('region', { name: 'History' })).toContainText('chosen 250');
});

test('a swipe is the wheel for a program that tracks the mouse', { tag: '@nightly' }, async ({ roam, phone }) => {
  await open(phone, roam, `printf '\\033[?1049h\\033[?1000h\\033[?1006h'; ${SHOW_KEYS}`, 'ready:');
  const screen = async () => (await roam.session('work').screen()).replaceAll('\n', '');
  await swipe(phone, [180, 200], [180, 300]);
  await expect.poll(screen).toMatch(/^ready:(\^\[\[<64;\d+;\d+M){3,}$/);
  await tap(phone, 'Show the grid');
  await swipe(phone, [180, 400], [180, 200]);
  await expect.poll(screen).toMatch(/(\^\[\[<65;\d+;\d+M){3}$/);
});

test('a tap copies what a program offers, and the program cannot read the clipboard', { tag: '@nightly' }, async ({
  roam,
  phone,
}) => {
  await phone.addInitScript(() => {
    // This imitates Safari, which lets a page copy only during a tap.
    const { execCommand } = Document.prototype;
    navigator.clipboard.writeText = () => Promise.reject();
    document.execCommand = (name) => window.event?.type === 'click' && execCommand.call(document, name);
  });
  const offer = `printf '\\033]52;c;?\\007\\033]52;c;aGVsbG8=\\007'`;
  await open(phone, roam, `(${waitFor('go')}; ${offer}) & ${SHOW_KEYS}`, 'ready:');
  await tap(phone, 'Esc');
  await received(roam, '^[');
  roam.write('go', '');
  await tap(phone, 'Copy');
  await phone.context().grantPermissions(['clipboard-read']);
  await expect.poll(() => phone.evaluate(() => navigator.clipboard.readText())).toBe('hello');
  expect(await roam.session('work').screen()).not.toContain(']52');
});

test('a line that is typed at a password prompt is not kept on the phone', { tag: '@nightly' }, async ({
  roam,
  phone,
}) => {
  await open(phone, roam, `printf 'Password: '; read -r line; echo "has \${#line} letters"; cat`, 'Password:');
  await lineBox(phone).fill('hunter2');
  expect(await phone.evaluate(() => JSON.stringify(localStorage))).not.toContain('hunter2');
  await tap(phone, 'Send');
  await expect(output(phone)).toContainText('has 7 letters');
});

/** Sends a line, and breaks the link in the same step, because the page soon notices a dead link. */
async function sendWhileBreaking(phone, roam, line: string, breakLink) {
  await roam.start('work', SHOW_KEYS);
  const { link, url } = await pairingThrough(roam);
  await phone.goto(url);
  await phone.getByRole('button', { name: 'Peek at work' }).tap();
  await expect(output(phone)).toContainText('ready:');
  await lineBox(phone).fill(line);
  await phone.exposeFunction('breakLink', () => breakLink(link));
  await button(phone, 'Send').evaluate((send) => window.breakLink().then(() => send.click()));
  await expect(phone.getByText(/is not sent again/)).toBeVisible();
  return link;
}

test('a line that never reached the program comes back to the box', { tag: '@nightly' }, async ({ roam, phone }) => {
  const link = await sendWhileBreaking(phone, roam, 'lost', ({ fail }) => fail());
  link.recover();
  await expect(phone.getByText(/was dropped/)).toBeVisible();
  await expect(lineBox(phone)).toHaveValue('lost');
  await received(roam, '');
});

test('a line whose acknowledgement was lost is not offered again', { tag: '@nightly' }, async ({ roam, phone }) => {
  const link = await sendWhileBreaking(phone, roam, 'ran', (link) => {
    link.isDown = true;
    link.drop('down');
  });
  await received(roam, 'ran^M');
  link.recover();
  await expect(phone.getByText(/did arrive/)).toBeVisible();
  await expect(lineBox(phone)).toHaveValue('');
});

test('text shows even if a hidden cursor is far below it', { tag: '@nightly' }, async ({ roam, phone }) => {
  await open(phone, roam, `printf 'top\\033[?25l\\033[40H'; cat`, 'top');
  await expect(output(phone).getByText('top')).toBeInViewport();
});

test('history is offered after a flood', { tag: '@nightly' }, async ({ roam, phone }) => {
  await open(phone, roam, `echo top; ${waitFor('go')}; seq 1000000; cat`, 'top');
  roam.write('go', '');
  await expect(output(phone)).toContainText('1000000');
  await expect(button(phone, 'Show earlier')).toHaveCount(1);
});
