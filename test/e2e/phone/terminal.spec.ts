// The terminal on a touch screen: reading, typing and fitting it to the phone.

import { pairingThrough } from '../../support/bad-link.ts';
import { test as base, expect } from '../../support/fixtures.ts';
import { button, pageShows, pairPage } from '../../support/page.ts';
import {
  drag,
  longPress,
  output,
  phone,
  SIDEWAYS,
  setHidden,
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

test('looking, typing and turning never resize; fitting does, until the phone leaves', { tag: '@nightly' }, async ({
  roam,
  phone,
}) => {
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

  const size = async () => (({ cols, rows }) => ({ cols, rows }))(await roam.show('work'));
  const fit = async () => {
    await phone.getByRole('button', { name: /^Fit to this screen/ }).tap();
    await expect.poll(async () => (await size()).cols).toBeLessThan(50);
    await expect(button(phone, 'Give the size back')).toBeVisible();
  };
  const isGivenBack = () => expect.poll(size).toEqual({ cols: 120, rows: 40 });
  await fit();
  const fitted = await size();
  await phone.setViewportSize(UPRIGHT_TYPING);
  await roam.killServer();
  await roam.becomes('work', { attached: [{ ownsSize: true }] });
  expect(await size()).toEqual(fitted);
  await phone.setViewportSize(SIDEWAYS);
  await expect.poll(async () => (await size()).cols).toBeGreaterThan(70);
  await phone.setViewportSize(UPRIGHT);
  await tap(phone, 'Give the size back');
  await isGivenBack();

  await fit();
  await setHidden(phone, true);
  await isGivenBack();
  await setHidden(phone, false);
  await fit();
  await phone.getByRole('link', { name: 'All sessions' }).tap();
  await isGivenBack();
  await phone.goBack();
  await fit();
  await phone.close();
  await isGivenBack();
});

for (const [how, lose, size] of [
  ['gave it back', (_, phone) => tap(phone, 'Give the size back'), { cols: 120, rows: 40 }],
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
    await phone.getByRole('button', { name: /^Fit to this screen/ }).tap();
    await expect(button(phone, 'Give the size back')).toBeVisible();
    await expect.poll(async () => (await roam.show('work')).cols).toBeLessThan(50);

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
  const keys = '^[^[[Z^[[A^[[B^[[D^[[C^C^M^R^[[1;7D^[[D^[[A^[b';
  await received(roam, keys);

  await phone.reload();
  await expect(lineBox(phone)).toHaveValue('a draft');
  await tap(phone, 'Send');
  await received(roam, `${keys}a draft^M`);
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

test('wrapped text scrolls and selects natively, holds still meanwhile, and reaches all history', {
  tag: '@nightly',
}, async ({ roam, phone }) => {
  const long = 'x'.repeat(150);
  await open(
    phone,
    roam,
    `seq -f 'line %.0f' 1500; echo ${long}; echo chosen; ${waitFor('go')}; echo news; cat`,
    'chosen',
  );
  const whole = await output(phone).getByText(long).boundingBox();
  expect([whole.x + whole.width <= 360, whole.height > 50]).toEqual([true, true]);

  const { x, y } = await output(phone).getByText('chosen').boundingBox();
  await longPress(phone, x + 10, y + 8);
  await expect.poll(() => selection(phone)).toBe('chosen');
  roam.write('go', '');
  await pageShows(phone, 'news');
  expect(await selection(phone)).toBe('chosen');
  await phone.evaluate(() => getSelection().removeAllRanges());
  await expect(output(phone).getByText('news')).toBeInViewport();

  await drag(phone, [
    [180, 120],
    [180, 500],
  ]);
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

test('the grid pans, pinches and selects, and a swipe past its top opens history', { tag: '@nightly' }, async ({
  roam,
  phone,
}) => {
  await open(phone, roam, `seq -f 'chosen %.0f' 300; cat`, 'chosen 300');
  await tap(phone, 'Show the grid');
  const frame = phone.locator('.terminal-frame');
  const width = () => frame.evaluate(({ scrollWidth }) => scrollWidth);
  await drag(phone, [
    [300, 300],
    [100, 300],
  ]);
  await expect.poll(() => frame.evaluate(({ scrollLeft }) => scrollLeft)).toBeGreaterThan(100);
  await drag(phone, [
    [60, 300],
    [340, 300],
  ]);
  const { x, y } = await phone.locator('.xterm-rows > div', { hasText: 'chosen 290' }).boundingBox();
  await longPress(phone, x + 10, y + 5);
  await expect.poll(() => selection(phone)).toBe('chosen');
  await phone.evaluate(() => getSelection().removeAllRanges());

  const before = await width();
  await drag(
    phone,
    [
      [150, 300],
      [80, 300],
    ],
    [
      [210, 300],
      [280, 300],
    ],
  );
  await expect.poll(width).toBeGreaterThan(1.5 * before);
  await drag(
    phone,
    [
      [40, 300],
      [170, 300],
    ],
    [
      [320, 300],
      [190, 300],
    ],
  );
  await expect.poll(width).toBeLessThan(before);
  expect(await phone.evaluate(() => visualViewport.scale)).toBe(1);

  await drag(phone, [
    [180, 150],
    [180, 450],
  ]);
  await expect(phone.getByRole('region', { name: 'History' })).toContainText('chosen 250');
  expect(await roam.show('work')).toMatchObject({ cols: 120, rows: 40 });
});

test('a swipe is the wheel for a program that tracks the mouse, and a tap copies what it offers', {
  tag: '@nightly',
}, async ({ roam, phone }) => {
  await phone.addInitScript(() => {
    // This imitates Safari, which lets a page copy only during a tap.
    const { execCommand } = Document.prototype;
    navigator.clipboard.writeText = () => Promise.reject();
    document.execCommand = (name) => window.event?.type === 'click' && execCommand.call(document, name);
  });
  const offer = `printf '\\033]52;c;?\\007\\033]52;c;aGVsbG8=\\007'`;
  await open(
    phone,
    roam,
    `printf '\\033[?1049h\\033[?1000h\\033[?1006h'; (${waitFor('go')}; ${offer}) & ${SHOW_KEYS}`,
    'ready:',
  );
  const screen = async () => (await roam.ok(['screen', 'work'])).replaceAll('\n', '');
  await drag(phone, [
    [180, 200],
    [180, 300],
  ]);
  await expect.poll(screen).toMatch(/^ready:(\^\[\[<64;\d+;\d+M){3,}$/);
  await tap(phone, 'Show the grid');
  await drag(phone, [
    [180, 400],
    [180, 200],
  ]);
  await expect.poll(screen).toMatch(/(\^\[\[<65;\d+;\d+M){3}$/);

  roam.write('go', '');
  await tap(phone, 'Copy');
  await phone.context().grantPermissions(['clipboard-read']);
  await expect.poll(() => phone.evaluate(() => navigator.clipboard.readText())).toBe('hello');
  expect(await screen()).not.toContain(']52');
});

test('a line goes as keys, comes back only if it never ran, and is not kept if it is a password', {
  tag: '@nightly',
}, async ({ roam, phone }) => {
  await roam.start('work', `printf '\\033[?2004hPassword: '; read -r line; ${SHOW_KEYS}`);
  const { link, url } = await pairingThrough(roam);
  await phone.goto(url);
  await phone.getByRole('button', { name: 'Peek at work' }).tap();
  await expect(output(phone)).toContainText('Password:');
  await lineBox(phone).fill('hunter2');
  expect(await phone.evaluate(() => JSON.stringify(localStorage))).not.toContain('hunter2');
  await tap(phone, 'Send');
  await expect(output(phone)).toContainText('ready:');
  await lineBox(phone).fill(':q');
  await tap(phone, 'Send');
  await received(roam, ':q^M');

  await lineBox(phone).fill('lost');
  // These happen in one step, because the page soon notices a dead link.
  await phone.exposeFunction('failLink', link.fail);
  await button(phone, 'Send').evaluate((send) => failLink().then(() => send.click()));
  await expect(phone.getByText(/is not sent again/)).toBeVisible();
  link.recover();
  await expect(phone.getByText(/was dropped/)).toBeVisible();
  await expect(lineBox(phone)).toHaveValue('lost');

  // This line reaches the program, but its acknowledgement is lost.
  await lineBox(phone).fill('ran');
  await phone.exposeFunction('loseAnswers', () => {
    link.isDown = true;
    link.drop('down');
  });
  await button(phone, 'Send').evaluate((send) => loseAnswers().then(() => send.click()));
  await received(roam, ':q^Mran^M');
  await expect(phone.getByText(/is not sent again/)).toBeVisible();
  link.recover();
  await expect(phone.getByText(/did arrive/)).toBeVisible();
  await expect(lineBox(phone)).toHaveValue('');
});

test('text shows above a hidden cursor, and history is offered after a flood', { tag: '@nightly' }, async ({
  roam,
  phone,
}) => {
  const script = `printf 'top\\033[?25l\\033[40H'; ${waitFor('go')}; seq 1000000; cat`;
  await open(phone, roam, script, 'top');
  await expect(output(phone).getByText('top')).toBeInViewport();
  roam.write('go', '');
  await expect(output(phone)).toContainText('1000000');
  await expect(button(phone, 'Show earlier')).toHaveCount(1);
});
