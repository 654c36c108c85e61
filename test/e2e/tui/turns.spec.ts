// Turns in the terminal dashboard's review.

import { expect } from '../../support/fixtures.ts';
import { ctrl, hides, KEYS, openDashboard, SMALL, selected } from '../../support/terminal-dashboard.ts';
import { test } from '../../support/turns.ts';

async function openTurns(roam) {
  const terminal = await openDashboard(roam, SMALL);
  await selected(terminal, 'task');
  terminal.type(ctrl('d'));
  await terminal.shows(/1 uncommitted.*t turns/s);
  terminal.type('t');
  await terminal.shows('The start');
  terminal.type(KEYS.down.repeat(2));
  await terminal.shows(/❯ 2 .*echo two/);
  return terminal;
}

test('the review shows one turn, rewinds to it, and undoes that', { tag: '@nightly' }, async ({ roam, task }) => {
  const terminal = await openTurns(roam);
  terminal.type('\r');
  await terminal.shows(/Turn 2: .*1 \+two/s);
  await hides(terminal, 'one.txt');
  await hides(terminal, 'uncommitted');

  terminal.type(`t${KEYS.down.repeat(2)}w`);
  await terminal.shows(/Rewind to the end of turn 2\?.*bring back two\.txt/s);
  terminal.type('y');
  await terminal.shows(/3 +\(undone\).*is back to the end of turn 2.*z undoes/s);
  expect(task.tree.has('two.txt')).toBe(true);
  await task.reaches('completed');
  terminal.type('z');
  await terminal.shows('delete two.txt');
  terminal.type('y');
  await terminal.shows('how it was before');
});

test('the review forks a turn, compares the two, and keeps one', { tag: '@nightly' }, async ({ roam, task }) => {
  const terminal = await openTurns(roam);
  terminal.type('f');
  await terminal.shows('from the end of turn 2');
  terminal.type('\tother\r');
  await terminal.shows(/Compare with\n +other.*Started "other"/s);
  terminal.type(`${KEYS.down.repeat(3)}\r`);
  await terminal.shows(/- other \(scripted.*\+ task \(scripted.*D two\.txt/s);
  terminal.type('K');
  await terminal.shows('1 keeps “other” · 2 keeps “task”');
  terminal.type('2');
  await terminal.shows('Kept “task”, and archived “other”');
  expect((await roam.sessions()).map(({ id }) => id)).toEqual([task.id]);
});
