// The terminal dashboard's review: its list of files, its search, and comments for the agent.

import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/project.ts';
import { ctrl, hides, KEYS, openDashboard, SMALL, selected } from '../../support/terminal-dashboard.ts';

const TWINS = 'function a() {\n  return 10;\n}\nfunction b() {\n  return 10;\n}\n';

async function openReview(roam, size = SMALL) {
  const terminal = await openDashboard(roam, size);
  await selected(terminal, 'task');
  terminal.type(ctrl('d'));
  await terminal.shows('File 1 of');
  return terminal;
}

test('a comment follows its line while the agent edits, and reaches the agent', async ({ roam, project, scripted }) => {
  const agent = await project.run({ name: 'task' });
  agent.tree.write({ 'twins.js': TWINS });
  const terminal = await openReview(roam);
  terminal.type(`/return 10\rn${KEYS.escape}\r`);
  await terminal.shows('twins.js:5  return 10;');
  terminal.type('Make this 20\nand test it\r');
  await terminal.shows(/5 \+ {2}return 10;\n +✎ Make this 20\n +and test it\n/);

  agent.tree.write({ 'twins.js': `// 1\n// 2\n// 3\n// 4\n${TWINS}` });
  terminal.type('r');
  await terminal.shows(/9 \+ {2}return 10;\n +✎ Make this 20/);
  agent.tree.write({ 'twins.js': `// 0\n// 1\n// 2\n// 3\n// 4\n${TWINS}` });
  terminal.type('s');
  await terminal.shows('Send 1 comment to “task”?');
  terminal.type('y');
  expect(await scripted.hears(agent, 'Make this 20')).toContain('twins.js:10\n> return 10;\nMake this 20\nand test it');
  await terminal.shows('Sent 1 comment');
  await hides(terminal, '✎');
});

test('comments can be edited and deleted, outlast the dashboard, and become outdated', { tag: '@nightly' }, async ({
  roam,
  project,
  scripted,
}) => {
  const agent = await project.run({ name: 'task' });
  agent.tree.write({ 'a.txt': 'one\ntwo\n' });
  const first = await openReview(roam);
  first.type('G\rWrong\rk\rDrop me\rj');
  await first.shows(/a.txt {2}\+2 {2}✎ 2[\s\S]*❯ +✎ Drop me/);
  first.type('xG\r word\r');
  await first.shows(/1 \+one\n +2 \+two\n.*✎ Wrong word/);
  await first.hangUp();

  agent.tree.write({ 'a.txt': 'one\n' });
  const second = await openReview(roam, { cols: 60, rows: 18 });
  await second.shows(/✎ a.txt \(outdated: it was line 2\): two\n +Wrong word/);
  second.type('sy');
  expect(await scripted.hears(agent, 'Wrong word')).not.toContain('Drop me');
});

test('the review lists the files, moves between them, and puts renames and modes into words', {
  tag: '@nightly',
}, async ({ roam, project }) => {
  const agent = await project.run({ name: 'task' });
  agent.tree.write({
    'big.min.js': `${'x'.repeat(999)}\n`.repeat(2200),
    'empty.txt': '',
    'long.txt': 'filler\n'.repeat(300),
  });
  agent.tree.sh('git mv shared.txt moved.txt; chmod +x src/index.js; printf "a\\033[2Jb\\n" > z.txt');
  const terminal = await openReview(roam);
  await terminal.shows(
    /❯ A big.min.js.*\n +A empty.txt\n +A long.txt +\+300\n +R moved.txt\n +M src\/index.js\n +A z.txt/,
  );
  await terminal.shows(/too large to show[\s\S]*Added an empty file\./);
  terminal.type('jj\r');
  await terminal.shows(/File 3 of 6: long.txt\n ❯long.txt/);
  terminal.type(']');
  await terminal.shows(/❯moved.txt\n +Renamed from shared.txt[\s\S]*Made executable[\s\S]*\+a␛\[2Jb/);
  expect(terminal.screen()).not.toMatch(/diff --git|old mode|similarity/);
  terminal.type('\t');
  await terminal.shows('❯ R moved.txt');
  terminal.type('\r[');
  await terminal.shows('File 3 of 6: long.txt');
});

test('without a remote, the review offers no push and no pull request', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  project.main.git('remote', 'remove', 'origin');
  (await project.run({ name: 'task' })).tree.commit({ 'a.txt': 'a\n' });
  const terminal = await openReview(roam, { cols: 120, rows: 24 });
  await terminal.shows('m merge');
  expect(terminal.screen()).not.toMatch(/push|pull request/);
  terminal.type('u');
  await terminal.shows('no remote');
  terminal.type('m');
  await terminal.shows('y confirms · s squashes · n cancels');
});
