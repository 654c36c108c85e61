// The terminal dashboard's find key, and its new shell.

import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';
import { alt, ctrl, hides, KEYS, names, openDashboard, SMALL, selected } from '../../support/terminal-dashboard.ts';
import { CONVERSATION, withTranscript } from '../../support/web-dashboard.ts';

test("Alt+S opens a shell in the dashboard's folder, with no session selected", { tag: '@nightly' }, async ({
  roam,
  scripted: _,
}) => {
  roam.write('shop/notes.txt', '');
  const terminal = await openDashboard(roam, { ...SMALL, cwd: `${roam.folder}/shop` });
  await terminal.shows('Alt+S new shell');
  terminal.type(alt('s'));
  await expect.poll(() => roam.sessions()).toMatchObject([{ clients: 1, cols: 80 }]);
  terminal.type('echo "in $PWD"\r');
  await terminal.shows(`in ${roam.folder}/shop`);
  terminal.type(KEYS.detach);
  await selected(terminal, 'bash');
});

test('Alt+N starts a command with a folder and a name, and keeps its text after an error', { tag: '@nightly' }, async ({
  roam,
  scripted: _,
}) => {
  roam.write('shop/the api/notes.txt', '');
  const terminal = await openDashboard(roam, { ...SMALL, cwd: `${roam.folder}/shop` });
  terminal.type(`${alt('n')}echo "in $PWD"; cat\tthe ap\tserver\r`);
  await terminal.shows(
    /shop\/the ap\b[\s\S]*New session\n Command +echo "in \$PWD"; cat\n Folder +the ap\n Name +server/,
  );
  terminal.type('\x1b[Zi\r\r');
  await terminal.shows(`in ${roam.folder}/shop/the api`);
  terminal.type(KEYS.detach);
  await selected(terminal, 'server');
  expect(terminal.screen()).not.toContain('New session');
  expect(await names(roam)).toEqual(['server']);
});

test('Ctrl+F finds a session by a few letters, and lists those that need input first', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  await (await scripted.dispatch({ name: 'asking', prompt: '[question]' })).reaches('needs-input');
  const build = await scripted.ready({ name: 'fix-the-build' });
  await scripted.ready({ name: 'write-docs', group: 'manual' });
  const terminal = await openDashboard(roam, SMALL);
  terminal.type(`s:blocked${ctrl('f')}`);
  await terminal.shows(/Sessions\n ❯ \? asking +May I\?\n.*write-docs.*\n.*fix-the-build.*\n Commands/);
  terminal.type('manual');
  await terminal.shows(/❯ . write-docs.*\n Output/);
  terminal.type('\tHello');
  await terminal.shows(/write-docs +Idle[\s\S]*› Hello/);
  terminal.type(`${ctrl('f')}FXbld\r`);
  await build.becomes({ clients: 1 });
  terminal.type(KEYS.detach);
  await selected(terminal, 'fix-the-build');
  expect(await names(roam)).toHaveLength(3);
});

test('Ctrl+F runs a command by its name', { tag: '@nightly' }, async ({ roam, scripted }) => {
  await scripted.ready({ name: 'work' });
  const terminal = await openDashboard(roam, { cols: 60, rows: 16 });
  terminal.type(`${ctrl('f')}pin`);
  await terminal.shows(/Pin “work” +Ctrl\+T/);
  terminal.type(' work\r');
  await terminal.shows('★ work');
  terminal.type(`${ctrl('f')}tickets\r`);
  await terminal.shows('No tickets.');
});

test("Ctrl+F searches every session's output, and shows a match among its neighbours", { tag: '@nightly' }, async ({
  roam,
  scripted: _,
}) => {
  await roam.start('tests', "seq -f 'case %.0f failed' 25; seq 3000; sleep 600");
  await roam.start('build', "seq 2000; echo before; echo 'link FAILED'; echo after; seq 2000; echo end; sleep 600");
  await roam.shows('tests', '3000');
  await roam.shows('build', 'end');
  const terminal = await openDashboard(roam, SMALL);
  terminal.type(`${ctrl('f')}link failed${ctrl('f')}`);
  await terminal.shows(/build\n ❯ [\d :-]+ row 2001 {2}link FAILED/);
  terminal.type('\r');
  await terminal.shows(/ 2000\n before\n link FAILED\n after\n/);

  terminal.type(`${KEYS.escape}${ctrl('u')}case\r`);
  await terminal.shows(/tests\n ❯ .* row 24 {2}case 25 failed/);
  await hides(terminal, 'Searching');
  terminal.type(KEYS.down.repeat(20));
  await terminal.shows(/tests\n[\s\S]*❯ Show earlier matches/);
  terminal.type('\r');
  await terminal.shows(/❯ .* row 4 +case 5 failed/);
  terminal.type(`${ctrl('u')}nowhere\r`);
  await terminal.shows('No line has this text.');
  terminal.type(`${ctrl('u')}link f\r`);
  await terminal.shows(/❯ .* row 2001/);
  terminal.type('\r\r');
  await roam.becomes('build', { clients: 1 });
});

test('the search takes a regular expression, shows context, and reaches a full-screen program', {
  tag: '@nightly',
}, async ({ roam, scripted: _ }) => {
  await roam.start('job', String.raw`printf 'one\nerror 404\nthree\n\033[?1049h\033[Herror 500 in vim'; sleep 600`);
  await roam.shows('job', 'in vim');
  const terminal = await openDashboard(roam, { cols: 80, rows: 20 });
  terminal.type(`${ctrl('f')}error \\d+${ctrl('f')}`);
  await terminal.shows('No line has this text.');
  terminal.type(ctrl('r') + ctrl('t') + ctrl('o'));
  await terminal.shows('Matches of /error \\d+/ · Past hour · 1 line of context');
  await terminal.shows(/❯ .* screen +error 500 in vim\n\n +one\n .* row 1 +error 404\n +three/);
  terminal.type('\r');
  await terminal.shows(/of its history\n one\n error 404\n three\n error 500 in vim/);
});

test("a match in an archived agent's conversation opens at its entry", { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const later = Array.from({ length: 500 }, (_, index) => ['assistant', `Reply ${index}.`]);
  await withTranscript(roam, scripted, [...CONVERSATION, ...later]);
  await (await scripted.dispatch({ agent: 'hooked', name: 'work', prompt: 'Look around' })).reaches('completed');
  await roam.ok(['archive', '--force', 'work']);
  const terminal = await openDashboard(roam, { cols: 80, rows: 20 });
  terminal.type(`${ctrl('f')}listing${ctrl('f')}`);
  await terminal.shows(/work\n ❯ .* Bash output {2}<b>listing/);
  terminal.type('\r');
  await terminal.shows(/Output\n +<b>listing<\/b>/);
});

test("a shell's row keeps the end of its folder at any width", { tag: '@nightly' }, async ({ roam, scripted: _ }) => {
  roam.write('a-rather-long-name/of-a-project/src/api/file', '');
  await roam.shell('work', { cwd: 'a-rather-long-name/of-a-project/src/api' });
  const terminal = await openDashboard(roam, { cols: 100 });
  await terminal.shows(/work .* …\S*\/src\/api /);
  terminal.resize(50, 16);
  await terminal.shows(/work +api: /);
});
