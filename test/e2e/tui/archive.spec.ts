// The terminal dashboard's archive.

import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/project.ts';
import { alt, ctrl, KEYS, names, openDashboard, SMALL, selected } from '../../support/terminal-dashboard.ts';

test('a session is archived, read and brought back in the terminal dashboard', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const { tree } = await project.run({ name: 'task', prompt: 'Take notes [run echo noted | tee notes.txt]' });
  const terminal = await openDashboard(roam, SMALL);
  async function press(keys: string, expected: string | RegExp) {
    terminal.type(keys);
    await terminal.shows(expected);
  }
  await selected(terminal, 'task');
  await press(alt('z'), 'Archive “task”?');
  await press('y', /under a rescue ref[\s\S]*untracked +notes.txt/);
  await press('y', 'Archived “task”.');

  await press(alt('h'), /❯ task +just now +app/);
  await press('\r', /Conversation[\s\S]*Take notes[\s\S]*Archived/);
  await press(KEYS.escape, 'Enter reads it');
  await press('\t', /of its history[\s\S]*noted/);
  await press(KEYS.escape, 'Enter reads it');
  await press(ctrl('d'), '+noted');
  await press(KEYS.escape, 'Enter reads it');
  await press('other', 'No archived session matches');
  await press(ctrl('u'), '❯ task');
  await press(alt('z'), 'Unarchive “task”?');
  await press('y', '“task” is back.');
  await selected(terminal, 'task');
  expect(tree.read('notes.txt')).toBe('noted\n');
});

test('a second Ctrl+X archives a merged agent, and only the archive deletes it', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const agent = await project.run({ name: 'task', prompt: '[run echo done >a.txt]' });
  await agent.commit();
  await agent.merge();
  const terminal = await openDashboard(roam, SMALL);
  await terminal.shows('Alt+Z archives');
  terminal.type(ctrl('x'));
  await terminal.shows('Ctrl+X again archives “task”');
  terminal.type(ctrl('x'));
  await terminal.shows('Archived “task”.');
  expect(await names(roam)).toEqual([]);

  terminal.type('s:archived task');
  await terminal.shows('Archived sessions have a list of their own');
  terminal.type('\r');
  await terminal.shows('❯ task');
  terminal.type(ctrl('x'));
  await terminal.shows('for good?');
  terminal.type('y');
  await terminal.shows('Deleted “task”.');
  expect(await roam.sessions('s:archived')).toEqual([]);
});
