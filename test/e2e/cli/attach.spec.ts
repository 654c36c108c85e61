import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { expect, test } from '../../support/fixtures.ts';
import { BASH, CHECKOUT, COUNTER, expectCounting, waitFor } from '../../support/roam.ts';

const DETACH = '\x1c';

/** Sets every mode that a program could leave behind. */
const MESS = String.raw`printf '\033[?1049h\033[?1h\033=\033[?25l\033[?7l\033[?1003h\033[?1004h\033[?1006h\033[?2004h\033[>1u\033[>4;2m\033[4h\033[3;9r\033[5 q\033[3g\033[41;1mmessy\033(0'; cat`;

function stateOf({ xterm }) {
  const { coreService, mouseStateService, buffers, _inputHandler, _charsetService } = xterm._core;
  const { scrollTop, scrollBottom, tabs } = buffers.active;
  return structuredClone({
    modes: xterm.modes,
    screen: xterm.buffer.active.type,
    cursor: [coreService.isCursorHidden, coreService.decPrivateModes.cursorStyle],
    keyboard: coreService.kittyKeyboard,
    mouse: mouseStateService.activeEncoding,
    pen: [_inputHandler._curAttrData.fg, _inputHandler._curAttrData.bg, _charsetService.charset],
    region: [scrollTop, scrollBottom],
    tabs: Object.keys(tabs).filter((x) => tabs[x] && x > 0),
  });
}

/** Attaches from a shell, as a person would, and returns that terminal and its state from before. */
async function attachFromShell(roam, name) {
  const attach = `sh -c 'echo $$ > attach.pid; exec "$@"' sh ${roam.shellCommand} attach ${name}`;
  const script = `echo my own text; stty -g > before; read go; ${attach}; echo "code $?"; stty -g | cmp before && echo same tty; read end`;
  const terminal = roam.terminal(['sh', '-c', script]);
  await terminal.shows('my own text');
  const before = stateOf(terminal);
  terminal.type('\r');
  return { terminal, before };
}

const signalAttach = (signal) => (roam) => roam.signal(Number(readFileSync(`${roam.folder}/attach.pid`)), signal);
const ENDINGS = {
  'the detach key': [(_, terminal) => terminal.type(DETACH), /detached from "mess"\]\ncode 0/],
  'the detach key as kitty reports it, with Num Lock': [(_, terminal) => terminal.type('\x1b[92;133u'), /code 0/],
  'the detach key as xterm reports it': [(_, terminal) => terminal.type('\x1b[27;5;92~'), /code 0/],
  "the program's end": [(roam) => roam.session('mess').stop(), /"mess" was stopped\]\ncode 0/],
  "the holder's death": [(roam) => roam.killHolder('mess'), /lost its holder/],
  SIGTERM: [signalAttach('SIGTERM'), /code 143/],
  SIGHUP: [signalAttach('SIGHUP'), /code 129/],
};

for (const [ending, [end, expected]] of Object.entries(ENDINGS)) {
  const tag = ending === 'the detach key' ? [] : '@nightly';
  test(`attach restores the terminal's modes after ${ending}`, { tag }, async ({ roam }) => {
    await roam.start('mess', MESS, { size: { cols: 100, rows: 30 } });
    const { terminal, before } = await attachFromShell(roam, 'mess');
    await terminal.shows('messy');
    expect(stateOf(terminal)).toMatchObject({ screen: 'alternate', keyboard: { flags: 1 }, region: [2, 8] });

    await end(roam, terminal);
    await terminal.shows('same tty');
    expect(terminal.screen()).toMatch(expected);
    expect(stateOf(terminal)).toEqual(before);
    expect(terminal.received.lastIndexOf('\x1b[>4m')).toBeGreaterThan(terminal.received.lastIndexOf('\x1b[>4;2m'));
    expect(terminal.text()).toContain('my own text');
  });
}

test("a program's reset or 3J leaves the user's own scrollback alone", { tag: '@nightly' }, async ({ roam }) => {
  await roam.start('clear', String.raw`echo up; read line; printf '\033[3J\033ccleared'; cat`);
  const { terminal } = await attachFromShell(roam, 'clear');
  await terminal.shows('up');
  terminal.type('\r');
  await terminal.shows(/^cleared$/);
  expect(terminal.text()).toContain('my own text');
});

test('attach says when it is cut off, reconnects, and misses nothing', async ({ roam }) => {
  await roam.start('counter', `${waitFor('go')}; echo begun; ${COUNTER}`);
  const terminal = roam.inTerminal(['attach', 'counter'], { rows: 500 });
  await roam.becomes('counter', { clients: 1 });
  roam.write('go', '');
  await terminal.shows('count 3');
  await roam.killServer();
  await terminal.shows('reconnecting');
  const counted = expectCounting(terminal.text(), 'count ');

  await roam.up();
  await expect.poll(() => terminal.text()).toContain(`count ${counted + 30}\n`);
  await expect.poll(() => terminal.text()).not.toContain('reconnecting');
  expect(expectCounting(terminal.text(), 'count ')).toBeGreaterThan(counted);
});

test('the detach key works while cut off', { tag: '@nightly' }, async ({ roam }) => {
  await roam.shell('work');
  const terminal = roam.inTerminal(['attach', 'work']);
  await terminal.shows('ready$');
  await roam.down();
  await terminal.shows('reconnecting');
  terminal.type(`lost${DETACH}`);
  expect((await terminal.exited).exitCode).toBe(0);
  expect(terminal.screen()).toContain('the last keys may not have arrived');
  expect(terminal.screen()).not.toContain('reconnecting');
});

test('a terminal of another size gets a cropped view, until it types', { tag: '@nightly' }, async ({ roam }) => {
  await roam.shell('work');
  const big = roam.inTerminal(['attach', 'work'], { cols: 100, rows: 30 });
  await big.shows('ready$');
  const small = roam.inTerminal(['attach', 'work'], { cols: 40, rows: 10 });
  await small.shows('ready$');
  big.type("seq 20; printf '%060d\\n' 0; stty size\r");
  await small.shows(/^14\n[\s\S]*20\n0{40}\n30 100\nready\$$/);

  small.type('stty size\r');
  await small.shows('10 40');
  await expect.poll(() => big.screen()).toBe(small.screen());
  small.resize(50, 12);
  await roam.becomes('work', { cols: 50, rows: 12 });
});

test('--read-only neither types nor resizes', { tag: '@nightly' }, async ({ roam }) => {
  await roam.start('cat', 'echo up; cat');
  const terminal = roam.inTerminal(['attach', 'cat', '--read-only']);
  await terminal.shows('up');
  terminal.type(`typed${DETACH}`);
  await terminal.exited;
  await roam.session('cat').keys('only this');
  await roam.shows('cat', /^up\nonly this\n$/);
  expect(await roam.show('cat')).toMatchObject({ cols: 120, rows: 40 });
});

test('detach_key sets the key, and neither key counts inside a paste', { tag: '@nightly' }, async ({ roam }) => {
  roam.write('state/config.toml', 'detach_key = "C-]"');
  await roam.start('cat', 'stty raw -echo; echo up; cat -v');
  const terminal = roam.inTerminal(['attach', 'cat']);
  await terminal.shows('up');
  terminal.type(`${DETACH}\x1b[200~\x1d\x1b[201~`);
  await terminal.shows('^\\^[[200~^]^[[201~');
  terminal.type('\x1d');
  await terminal.shows('detached');
});

test("new attaches at the terminal's size, with its colours, and keeps what was typed ahead", async ({ roam }) => {
  const colours = { 10: 'rgb:0000/0000/0000', 11: 'rgb:fdfd/f6f6/e3e3' };
  const script = String.raw`read line; stty raw -echo; stty size; printf '\033]11;?\007'; cat -v`;
  const terminal = roam.inTerminal(['new', '--', 'sh', '-c', script], { cols: 77, rows: 21, colours });
  terminal.type('ahead\n');
  await terminal.shows(/21 77\s+\^\[\]11;rgb:fdfd\/f6f6\/e3e3\^G$/);
});

test('attaching to an ended session shows its last screen', { tag: '@nightly' }, async ({ roam }) => {
  await roam.start('done', 'echo last words; exit 3');
  await roam.ended('done');
  const terminal = roam.inTerminal(['attach', 'done']);
  await terminal.exited;
  expect(terminal.screen()).toMatch(/last words\s+\[roam: "done" exited with code 3\]/);
});

test('a session cannot be attached to itself, directly or through another', { tag: '@nightly' }, async ({ roam }) => {
  for (const name of ['a', 'b']) await roam.start(name, BASH, { size: { cols: 200, rows: 30 } });
  await roam.session('a').keys(`${roam.shellCommand} attach a; echo "code $?"`, 'Enter');
  await roam.shows('a', /inside the session "a"[\s\S]*code 1/);

  await roam.session('a').keys(`${roam.shellCommand} attach b`, 'Enter');
  await roam.becomes('b', { clients: 1 });
  await roam.session('b').keys(`${roam.shellCommand} attach a; echo "code $?"`, 'Enter');
  await roam.shows('b', /endless loop[\s\S]*code 1/);
});

test('with no terminal, attach names the remedy', { tag: '@nightly' }, async ({ roam }) => {
  await roam.start('cat', ['cat']);
  expect(await roam.refused(['attach', 'cat'])).toContain('ssh -t');
});

test('attach loads neither the server nor an emulator', { tag: '@nightly' }, async ({ roam }) => {
  await roam.shell('work');
  const coverage = `${roam.folder}/coverage`;
  // With any flag of its own, V8 ignores the precompiled code, for which it would report no coverage.
  const env = { NODE_V8_COVERAGE: coverage, NODE_OPTIONS: '--max-semi-space-size=8' };
  const terminal = roam.inTerminal(['attach', 'work'], { env });
  await terminal.shows('ready$');
  terminal.type(DETACH);
  await terminal.exited;

  const [report] = readdirSync(coverage);
  const files = JSON.parse(readFileSync(`${coverage}/${report}`)).result.filter(({ url }) => url.includes('/dist/'));
  expect(files.map(({ url }) => url.split('/').at(-1)).sort()).toEqual(['attach.cjs', 'roam.js']);
  // The bundle wraps each module that it loads late in a function, which is named after the module's path.
  const modules = files.flatMap(({ functions }) => functions).filter(({ functionName }) => functionName.includes('/'));
  const counts = (name) =>
    modules.filter(({ functionName }) => functionName.includes(name)).map(({ ranges }) => ranges[0].count);
  expect([counts('ws/lib/websocket.js'), counts('@xterm/headless'), counts('/zod/')]).toEqual([[1], [0], []]);
});

for (const command of [
  ['attach', 'work'],
  ['new', '--', ...BASH],
]) {
  test(`the switcher still opens in \`roam ${command[0]}\` after an upgrade`, { tag: '@nightly' }, async ({ roam }) => {
    await roam.shell('work');
    const installed = `${roam.folder}/installed`;
    cpSync(`${CHECKOUT}/dist`, `${installed}/dist`, { recursive: true, filter: (path) => !path.includes('/web/') });
    const terminal = roam.terminal([process.execPath, `${installed}/dist/roam.js`, ...command]);
    await terminal.shows('ready$');
    rmSync(installed, { recursive: true });
    terminal.type('\x1b[19~');
    await terminal.shows('Switch to');
  });
}

test('after a skipped flood, its last rows are in the scrollback', { tag: '@nightly' }, async ({ roam }) => {
  await roam.start('flood', "echo up; read line; seq -f 'row %.0f of a long and dull log' 600000; echo END; cat");
  const terminal = roam.inTerminal(['attach', 'flood']);
  await terminal.shows('up');
  terminal.type('\r');
  await terminal.shows('END');
  await expect.poll(() => terminal.text().slice(-50_000)).toContain('row 599100 of');
  expect(terminal.text().split('row 599100 of')).toHaveLength(2);
});
