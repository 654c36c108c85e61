// A client that attaches late sees the same terminal as a client that was attached all along.

import { readFileSync } from 'node:fs';
import { expect, test } from '../../support/fixtures.ts';
import { openSession, pageShows, pointAt } from '../../support/page.ts';
import { expectCounting, waitFor } from '../../support/roam.ts';

const SAME_SIZE = { size: { cols: 100, rows: 30 } };
const VIEWS = { 'at its size': [100, []], cropped: [90, ['--read-only']] };

const attach = (roam, name, [cols, flags] = VIEWS['at its size'], options = {}) =>
  roam.inTerminal(['attach', name, ...flags], { cols, ...options });

async function startAndPrint(roam, script, expected) {
  const session = await roam.start('job', script, SAME_SIZE);
  await roam.shows('job', expected);
  return session;
}

test('modes outlast any amount of output, and so does the screen behind the alternate one', {
  tag: '@nightly',
}, async ({ roam, page, context }) => {
  const script = String.raw`echo MAIN; printf '\033[?2004h\033[?1049h'; seq 500000; stty -echo; head -n1 | cat -v; read x; printf '\033[?1049l'; cat`;
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openSession(page, roam, await startAndPrint(roam, script, '500000'), '500000');
  const terminal = attach(roam, 'job');
  await terminal.shows('500000');
  expect(terminal.xterm.modes.bracketedPasteMode).toBe(true);

  await page.evaluate(() => navigator.clipboard.writeText('pasted'));
  await page.keyboard.press(process.platform === 'darwin' ? 'Meta+v' : 'Control+Shift+V');
  await page.keyboard.press('Enter');
  await pageShows(page, '^[[200~pasted^[[201~');
  terminal.type('\r');
  await terminal.shows(/^MAIN$/);
  await pageShows(page, /^MAIN$/);
});

for (const [view, how] of Object.entries(VIEWS)) {
  test(`a scroll region and a hidden cursor come back, ${view}`, async ({ roam }) => {
    await startAndPrint(
      roam,
      String.raw`printf 'HEAD\033[?25l\033[3;8r\033[8;1H'; ${waitFor('go')}; seq 50; cat`,
      'HEAD',
    );
    const terminal = attach(roam, 'job', how);
    await terminal.shows('HEAD');
    roam.write('go', '');
    await terminal.shows(/^HEAD\n\n46\n47\n48\n49\n50$/);
    expect(terminal.xterm._core.coreService.isCursorHidden).toBe(true);
  });

  test(`attaching in the middle of a sequence cuts nothing, ${view}`, async ({ roam }) => {
    await startAndPrint(roam, String.raw`printf 'up\n\033[38;5'; ${waitFor('go')}; printf ';196mRED'; cat`, 'up');
    const terminal = attach(roam, 'job', how);
    await terminal.shows('up');
    roam.write('go', '');
    await terminal.shows(/^up\nRED$/);
    const buffer = terminal.xterm.buffer.active;
    expect(
      buffer
        .getLine(buffer.baseY + 1)
        .getCell(0)
        .getFgColor(),
    ).toBe(196);
  });

  test(`a line feed with no return keeps its column, ${view}`, { tag: '@nightly' }, async ({ roam }) => {
    await startAndPrint(
      roam,
      String.raw`echo up; ${waitFor('go')}; stty -onlcr; printf 'one\ntwo\n\nthree'; cat`,
      'up',
    );
    const terminal = attach(roam, 'job', how);
    await terminal.shows('up');
    roam.write('go', '');
    await terminal.shows(/^up\none\n {3}two\n\n {6}three$/);
  });
}

test('mouse and keys are encoded as the program asked before the page opened', { tag: '@nightly' }, async ({
  roam,
  page,
}) => {
  const script = String.raw`stty raw -echo; printf '\033[?1000h\033[?1006h\033[>1uasked '; cat -v`;
  await openSession(page, roam, await startAndPrint(roam, script, 'asked'), 'asked');
  await page.mouse.move(...(await pointAt(page, 'asked')));
  await page.mouse.wheel(0, -100);
  await pageShows(page, '^[[<64;2;1M');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Shift+Enter');
  await pageShows(page, /M\^\[\[27u\^\[\[13;2u$/);
});

test('Shift+Enter sends one newline chord, and no return of its own', { tag: '@nightly' }, async ({ roam, page }) => {
  await openSession(page, roam, await startAndPrint(roam, 'stty raw -echo; printf raw:; cat -v', 'raw:'), 'raw:');
  await page.keyboard.press('Shift+Enter');
  await page.keyboard.type('x');
  await pageShows(page, /^raw:\^\[\^Mx$/);
});

test('links keep their target and characters their width, in every client', { tag: '@nightly' }, async ({
  roam,
  page,
}) => {
  const script = String.raw`printf '\033]8;;https://example.test/a?b\033\\linked\033]8;;\033\\\n🤖✅한글abcd\033[9GX\n'; cat`;
  const expected = /^linked\n🤖✅한글Xbcd$/m;
  const session = await startAndPrint(roam, script, expected);
  for (const how of Object.values(VIEWS)) {
    const terminal = attach(roam, 'job', how);
    await terminal.shows(expected);
    expect(terminal.received).toMatch(
      /\x1b\]8;[^;]*;https:\/\/example\.test\/a\?b(\x07|\x1b\\)(\x1b\[[\d;:]*m)*linked/,
    );
  }
  expect(await roam.logs('job')).toMatch(expected);
  await openSession(page, roam, session, expected);
  await page.mouse.move(...(await pointAt(page, 'linked')));
  await expect(page.getByTitle('https://example.test/a?b')).toBeVisible();
});

test('a query gets one reply, with no client, one or three, and attaching types nothing', async ({ roam, page }) => {
  const ask = (round) => String.raw`${waitFor(round)}; printf '\033[H${round}\033[6n\033[c\033]11;?\a'`;
  const rounds = ['a', 'bb', 'ccc'];
  const script = `stty raw -echo; printf '\\033[?1004h'; (${rounds.map(ask).join('; ')}) & exec cat > replies`;
  const session = await roam.start('job', script, SAME_SIZE);
  // The page has the focus, and says so when it gets it.
  const replies = () => readFileSync(`${roam.folder}/replies`, 'utf8').replace(/\x1b\[[IO]/g, '');
  let expected = '';
  const play = async (round, colour) => {
    roam.write(round, '');
    await roam.shows('job', round);
    await roam.session('job').keys('|');
    expected += `\x1b[1;${round.length + 1}R\x1b[?62;22c\x1b]11;rgb:${colour}\x07|`;
    await expect.poll(replies).toBe(expected);
  };

  await play('a', '0f0f/1010/1414');
  await attach(roam, 'job', undefined, { colours: { 10: 'rgb:0000/0000/0000', 11: 'rgb:fdfd/f6f6/e3e3' } }).shows('a');
  await play('bb', 'fdfd/f6f6/e3e3');
  await attach(roam, 'job').shows('bb');
  await openSession(page, roam, session, 'bb');
  await play('ccc', 'fdfd/f6f6/e3e3');
});

test('a mode query does not freeze the built page', { tag: '@nightly' }, async ({ roam, page }) => {
  const script = String.raw`stty -echo; echo up; read x; printf '\033[?2026$p'; echo alive; cat > /dev/null`;
  await openSession(page, roam, await startAndPrint(roam, script, 'up'), 'up');
  await page.keyboard.press('Enter');
  await pageShows(page, /^up\nalive$/);
});

test('a stopped viewer holds up neither the program nor another viewer, and catches up', { tag: '@nightly' }, async ({
  roam,
}) => {
  await startAndPrint(roam, `echo up; ${waitFor('go')}; seq 5000000; cat`, 'up');
  const [awake, asleep] = [attach(roam, 'job'), attach(roam, 'job')];
  await Promise.all([awake.shows('up'), asleep.shows('up')]);
  roam.signal(asleep.pty.pid, 'SIGSTOP');
  try {
    roam.write('go', '');
    await awake.shows(/\n5000000$/);
  } finally {
    roam.signal(asleep.pty.pid, 'SIGCONT');
  }
  await asleep.shows(/\n5000000$/);
  expect(asleep.screen()).toBe(awake.screen());
  expect(asleep.text()).toContain('output was skipped here');
});

test('clear-and-redraw shows no blank frame, a frame left open times out, and nothing cleared is lost', {
  tag: '@nightly',
}, async ({ roam, page }) => {
  const clear = String.raw`\033[?2026h\033[2J\033[3J\033[H`;
  const frame = String.raw`printf '${clear}'; sleep 0.02; seq 60; printf 'frame %s\n\033[?2026l' $i; sleep 0.01`;
  const script = `seq 100; echo frame 0; ${waitFor('go')}; for i in $(seq 200); do ${frame}; done; printf '${clear}left open'; cat`;
  await openSession(page, roam, await startAndPrint(roam, script, 'frame 0'), 'frame 0');
  await page.evaluate(() => {
    const rows = document.querySelector('.xterm-rows');
    globalThis.shown = new Set();
    const note = () => globalThis.shown.add(/frame \d+|left open/.exec(rows.textContent)?.[0] ?? 'no whole frame');
    new MutationObserver(note).observe(rows, { subtree: true, childList: true });
  });
  const { cols, rows } = await roam.show('job');
  const cropped = attach(roam, 'job', VIEWS.cropped, { cols: cols + 1, rows });
  await cropped.shows('frame 0');
  roam.write('go', '');

  await pageShows(page, /^left open$/);
  await cropped.shows(/^left open$/);
  const shown = await page.evaluate(() => [...globalThis.shown]);
  expect(shown.length).toBeGreaterThan(2);
  expect(shown).not.toContain('no whole frame');
  expect(cropped.received, 'a first row that is painted blank').not.toContain('\x1b[1H\x1b[2K\x1b[2H');
  expect(expectCounting((await roam.logs('job')).replace('frame 0', ''), 'frame ')).toBe(200);
});
