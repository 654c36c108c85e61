// `roam attach` with several sessions: the switcher, and the notice that another session needs you.

import { expect } from '../../support/fixtures.ts';
import { BASH, expectCounting } from '../../support/roam.ts';
import { test } from '../../support/scripted.ts';

const nightly = { tag: '@nightly' };
const SWITCH = '\x1b[19~';
const DETACH = '\x1c';
const QUOTE = '\x16';
const SIZE = { size: { cols: 100, rows: 30 } };

const count = (text: string, line: string) => text.split('\n').filter((each) => each === line).length;
const selectedRow = (terminal) => /›.\s(\S+)/.exec(terminal.screen())?.[1];

/** Waits until the terminal shows exactly what the session has on its screen, with nothing of roam's over it. */
const showsOnly = (terminal, session) =>
  expect.poll(async () => terminal.screen() === (await session.screen()).trimEnd() || terminal.screen()).toBe(true);

test('a day with five sessions, without leaving attach', async ({ roam, scripted }) => {
  const editor = roam.session((await roam.shell('editor', SIZE)).id);
  const logs = roam.session((await roam.shell('logs', SIZE)).id);
  const [api, docs, quiet] = await Promise.all(
    ['api', 'docs', 'quiet'].map((name) => scripted.ready({ name, ...SIZE })),
  );
  await quiet.update({ muted: true });
  const terminal = roam.inTerminal(['attach', 'editor']);
  await terminal.shows('ready$');
  terminal.type("seq -f 'edit %g' 100\r");
  await terminal.shows('edit 100');

  // Give each agent a task. The search is fuzzy, and keys that follow Enter go to the chosen session.
  terminal.type(`${SWITCH}qt\r[hold one]\r`);
  await quiet.reaches('working');
  terminal.type(`${SWITCH}dcs\r[hold two]\r`);
  await docs.reaches('working');
  terminal.type(`${SWITCH}logs\rseq -f 'log %g' 50\r`);
  await terminal.shows('log 50');

  // A muted session stays silent. The next one rings, and is first in the switcher.
  roam.write('one', '');
  await quiet.reaches('completed');
  await api.send('[permission]');
  await terminal.shows('roam: "api" needs input · F8 switches');
  expect(terminal.received).toContain('\x07\x1b]9;roam: "api" needs input: May I?\x07');
  terminal.type(SWITCH);
  await expect.poll(() => selectedRow(terminal)).toBe('api');
  terminal.type('\r');
  await terminal.shows('1. Yes, and always allow it');
  terminal.type('2');
  await api.becomes({ state: 'completed', unseen: false });

  // The previous session is one press away, and what it printed meanwhile is there.
  await logs.keys("seq -f 'log %g' 51 120", 'Enter');
  await logs.shows('log 120');
  terminal.type(SWITCH + SWITCH);
  await terminal.shows('log 120');
  roam.write('two', '');
  await terminal.shows('roam: "docs" completed');

  // A new shell, whose end brings the switcher back.
  terminal.type(`${SWITCH}\x0fecho side$((1 + 1))\r`);
  await terminal.shows('side2');
  terminal.type('exit 3\r');
  await terminal.shows(/exited with code 3[\s\S]*Switch to/);
  terminal.type('editor\r');
  await showsOnly(terminal, editor);

  const text = terminal.text();
  expect([count(text, 'edit 1'), count(text, 'edit 71'), count(text, 'edit 100')]).toEqual([1, 1, 1]);
  expect(expectCounting(text, 'log ')).toBe(91);
  expect(text).not.toMatch(/Switch to|F8/);
  expect(terminal.received.match(/\x1b\]9;roam: "\w+"/g)).toEqual(['\x1b]9;roam: "api"', '\x1b]9;roam: "docs"']);
  terminal.type(DETACH);
  await terminal.shows('detached from "editor"');
});

test('output goes on under a notice and the switcher, and neither leaves a trace', nightly, async ({ roam }) => {
  const script = `read line; seq -f '한 %g' 80; cat`;
  const busy = roam.session((await roam.start('busy', script, SIZE)).id);
  const other = roam.session((await roam.start('other', 'read line', SIZE)).id);
  const terminal = roam.inTerminal(['attach', 'busy']);
  await busy.becomes({ clients: 1 });
  terminal.type(SWITCH);
  await terminal.shows('other');
  await other.keys('Enter');
  await terminal.shows('"other" completed');
  await busy.keys('Enter');
  await terminal.shows(/Switch to[\s\S]*한 80/);
  terminal.type('\x1b');
  await showsOnly(terminal, busy);
  expect(terminal.text()).toBe((await busy.logs()).trimEnd());
});

test('the keys can be set, and sent through to a nested roam', nightly, async ({ roam }) => {
  roam.write('state/config.toml', 'switch_key = "C-Space"');
  await roam.shell('outer', SIZE);
  await roam.start('inner', 'stty raw -echo; echo up; cat -v', SIZE);
  const terminal = roam.inTerminal(['attach', 'outer']);
  await terminal.shows('ready$');
  terminal.type(`${roam.shellCommand} attach inner\r`);
  await terminal.shows(/^up$/);
  terminal.type(SWITCH);
  await terminal.shows('^[[19~');

  terminal.type(`\0${QUOTE}\0`);
  await roam.shows('outer', 'Switch to (1)');
  terminal.type(`\0${QUOTE}${DETACH}`);
  await terminal.shows(/detached from "inner"\]\nready\$/);
  expect(terminal.hasExited).toBeFalsy();
});

test('with no id, attach offers a list, and then goes to the last session', nightly, async ({ roam }) => {
  expect(await roam.refused(['attach'])).toContain('roam new');
  for (const name of ['one', 'two']) await roam.start(name, `echo this is ${name}; cat`);
  const cancelled = roam.inTerminal(['attach']);
  await cancelled.shows('Switch to (2)');
  cancelled.type('\x1b');
  await cancelled.shows(/^\s*\[roam: no session was chosen\]$/);

  const first = roam.inTerminal(['attach']);
  await first.shows('Switch to (2)');
  first.type('one\r');
  await first.shows(/^this is one$/);
  first.type(DETACH);
  await first.exited;
  await roam.inTerminal(['attach']).shows(/^this is one$/);

  await roam.session('one').stop();
  await roam.inTerminal(['attach']).shows('Switch to (2)');
});

test('a session that has ended can be read, and one that is removed opens the switcher', nightly, async ({ roam }) => {
  await roam.start('done', 'echo; echo last words', SIZE);
  await roam.ended('done');
  await roam.shell('work', SIZE);
  const terminal = roam.inTerminal(['attach', 'work']);
  await terminal.shows('ready$');
  terminal.type(`${SWITCH}done\r`);
  await terminal.shows(/"done" exited with code 0 · F8 switches.*\nlast words$/);
  await roam.session('done').remove();
  await terminal.shows('Switch to (1)');
  terminal.type('\recho $((6 * 7))\r');
  await terminal.shows(/^42$/m);
});

test('the switcher fits a small terminal, over a cropped view', nightly, async ({ roam }) => {
  const work = roam.session((await roam.start('work', BASH, SIZE)).id);
  await roam.start('日本語の名前', ['cat']);
  const terminal = roam.inTerminal(['attach', 'work', '--read-only'], { cols: 40, rows: 10 });
  await terminal.shows('ready$');
  terminal.type(SWITCH);
  await terminal.shows(/╭─ Switch to \(2\) ─+╮\n[\s\S]*日本語の名前[\s\S]*╰─+╯$/);
  expect(terminal.screen()).not.toContain('new shell');
  terminal.type('\x1b');
  await showsOnly(terminal, work);
});

test('scrolled rows and the folder reach the outer terminal, but a guest gets no folder', nightly, async ({ roam }) => {
  const step = (name) =>
    String.raw`printf '\033]7;file://box/${name}\007\033[H${name} one\n${name} two\033[2S\033[Hafter ${name}'`;
  const session = roam.session(
    (await roam.start('scroll', `stty -echo; ${step('early')}; read line; ${step('later')}; cat`, SIZE)).id,
  );
  await session.shows('after early');
  const share = await session.share({ history: true });
  const [owner, guest] = ['scroll', share.url].map((id) => roam.inTerminal(['attach', id, '--name', 'Guest']));
  for (const terminal of [owner, guest]) await terminal.shows('after early');
  owner.type('\r');
  for (const terminal of [owner, guest]) await terminal.shows('after later');

  expect(owner.text()).toMatch(/early one\nearly two\nlater onely\nlater two\nafter later/);
  expect(owner.received).toMatch(/\x1b\]7;file:\/\/box\/early\x07[\s\S]*\x1b\]7;file:\/\/box\/later\x07/);
  expect(guest.received).not.toContain('\x1b]7;');
  expect(await roam.ok(['export', 'scroll'])).not.toContain('file://');
  owner.type(DETACH);
  await owner.exited;
  expect(owner.received.split('\x1b]7;').at(-1)).toContain(`${roam.folder}\x07`);
});

test("the outer terminal follows a shell's present folder, in a cropped view too", nightly, async ({ roam }) => {
  const work = roam.session((await roam.shell('work', SIZE)).id);
  roam.write('one/t wo/file', '');
  await work.keys('cd one', 'Enter');
  await work.becomes({ shell: { cwd: `${roam.folder}/one` } });
  const terminals = [
    roam.inTerminal(['attach', 'work']),
    roam.inTerminal(['attach', 'work', '--read-only'], { cols: 40 }),
  ];
  const isToldOf = (terminal, folder) =>
    expect.poll(() => terminal.received.split('\x1b]7;').at(-1).split('\x07')[0]).toMatch(new RegExp(`${folder}$`));
  for (const terminal of terminals) {
    await terminal.shows('cd one');
    await isToldOf(terminal, '/one');
  }
  await work.keys(String.raw`cd t*; printf '\033cfresh\n'`, 'Enter');
  for (const terminal of terminals) {
    await terminal.shows(/^fresh/);
    await isToldOf(terminal, '/one/t%20wo');
  }
});

test('the switcher stays open when the session under it is removed', nightly, async ({ roam }) => {
  for (const name of ['work', 'other']) await roam.start(name, `echo this is ${name}; cat`, SIZE);
  const terminal = roam.inTerminal(['attach', 'work']);
  await terminal.shows('this is work');
  terminal.type(SWITCH);
  await terminal.shows('Switch to (2)');
  await roam.session('work').stop();
  await roam.session('work').remove();
  await terminal.shows(/"work" was removed[\s\S]*Switch to \(1\)/);
  terminal.type('\r');
  await terminal.shows('this is other');
});

test('in a terminal too small for its box, the switcher is one line', nightly, async ({ roam }) => {
  for (const name of ['work', 'other']) await roam.start(name, `echo this is ${name}; cat`, SIZE);
  const terminal = roam.inTerminal(['attach', 'work']);
  await terminal.shows('this is work');
  terminal.type(SWITCH);
  await terminal.shows('Switch to (2)');
  terminal.resize(40, 3);
  terminal.type('ot');
  await terminal.shows(/^> ot +› other/);
  terminal.type('\r');
  await terminal.shows('this is other');
});

test('emoji that the terminal draws wider or narrower than roam expects leave no trace', nightly, async ({ roam }) => {
  const size = { cols: 120, rows: 30 };
  const work = roam.session((await roam.start('work', `seq -f '%0119g' 20; cat`, { size })).id);
  const wide = roam.session((await roam.start('👩‍👩‍👧 👩‍👩‍👧', 'read line')).id);
  await roam.start('⚠️⚠️⚠️', ['cat']);
  const terminal = roam.inTerminal(['attach', 'work'], size);
  await terminal.shows('020');
  terminal.type(SWITCH);
  await terminal.shows(/│[^│0]*⚠️[^│0]*│0+\d\d?$/m);
  await wide.keys('Enter');
  await terminal.shows('completed · F8');
  terminal.type('\x1b');
  await showsOnly(terminal, work);
});
