import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/project.ts';

import { ctrl, hides, KEYS, names, openDashboard, selected } from '../../support/terminal-dashboard.ts';

/** Presses Enter, and returns the only session, which that has dispatched. */
async function dispatch(terminal, roam) {
  terminal.type('\r');
  await terminal.shows('Dispatched');
  return roam.session((await roam.sessions())[0].id);
}

test('the terminal dashboard takes an agent from dispatch through its question and review to merge and archive', async ({
  roam,
  project,
}) => {
  const terminal = await openDashboard(roam, { cwd: project.main.path });
  await terminal.shows('No sessions yet. Describe a task');

  terminal.type('Add notes [permission]');
  await terminal.shows('Enter dispatches scripted in ~/app');
  terminal.type('\r');
  await terminal.shows(/Needs input 1\n❯ •\? add-notes\S* +Needs input +May I\? +app · \S+ +alive +now/);
  await terminal.shows('1 needs input');

  terminal.type(' ');
  await terminal.shows(/May I\?\n.*1\. Yes, and always allow it\n.*2\. Yes\n.*3\. No/);
  await hides(terminal, '•');
  terminal.type('y');
  await terminal.shows('Enter approves');
  terminal.type('\r');
  await terminal.shows('You chose: Yes ');

  terminal.type('[run echo a note > notes.txt]\r');
  await terminal.shows('Ready for review 1');
  terminal.type(ctrl('d'));
  await terminal.shows('+a note');
  await terminal.shows('c commit');

  terminal.type('cAdd the notes\r');
  await terminal.shows('m merge');
  terminal.type('m');
  await terminal.shows(/Merge \S+ into main\?/);
  terminal.type('y');
  await terminal.shows('All of it is merged');
  expect(project.main.read('notes.txt')).toBe('a note\n');

  terminal.type('q');
  await terminal.shows('Completed 1');
  const [{ worktree }] = await roam.sessions();
  terminal.type(ctrl('x') + ctrl('x'));
  await terminal.shows('No sessions yet');
  await terminal.shows('Archived “add-notes');
  expect(project.main.git('worktree', 'list')).not.toContain(worktree.path);
});

test('Enter attaches with a recap of what happened meanwhile, and detaching comes back', async ({ roam, scripted }) => {
  scripted.configure('', scripted.profile('hooked', 'hooks = "own"', ['--hooks']));
  const agent = await scripted.dispatch({ agent: 'hooked', name: 'first', prompt: '[run echo All is well]' });
  await agent.reaches('completed');
  const terminal = await openDashboard(roam);
  await selected(terminal, 'first');

  terminal.type('\r');
  await expect.poll(() => terminal.received).toMatch(/While you were away: .*All is well/);
  await agent.becomes({ clients: 1, unseen: false });
  terminal.type(KEYS.detach);
  await selected(terminal, 'first');
  await agent.becomes({ clients: 0 });
});

test('Shift+Enter dispatches and attaches, and Alt with a number attaches to that row', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const first = await scripted.dispatch({ name: 'first', prompt: 'Finish' });
  await first.reaches('completed');
  const terminal = await openDashboard(roam);
  terminal.type(`Second task${KEYS.shiftEnter}`);
  await expect.poll(() => names(roam)).toContain('second-task');
  await roam.becomes('second-task', { clients: 1, cols: 120 });
  terminal.type(KEYS.detach);
  await selected(terminal, 'second-task');
  await terminal.shows('Completed 2');
  terminal.type('\x1b2');
  await first.becomes({ clients: 1 });
});

test('Ctrl+C clears the input before it offers to leave, and Ctrl+Y brings the text back', { tag: '@nightly' }, async ({
  roam,
  scripted: _,
}) => {
  const terminal = await openDashboard(roam);
  terminal.type(`unsent${ctrl('c')}${ctrl('c')}`);
  await terminal.shows('Ctrl+C again leaves');
  terminal.type(`kept${ctrl('c')}${ctrl('y')}`);
  await terminal.shows('❯ kept');
});

test('leaving the dashboard leaves the terminal as it was, and the agents running', async ({ roam, scripted }) => {
  const agent = await scripted.ready({ name: 'first' });
  const shell = roam.terminal(['env', 'PS1=ready$ ', 'bash', '--norc', '--noprofile'], { cols: 120 });
  await shell.shows('ready$');
  shell.type(`echo before; ${roam.shellCommand}; echo "left with $?"\r`);
  await selected(shell, 'first');
  shell.type('\r');
  await agent.becomes({ clients: 1 });
  shell.type(KEYS.detach);
  await selected(shell, 'first');

  shell.type(ctrl('c').repeat(2));
  await shell.shows(/left with 0\nready\$$/);
  expect(shell.text()).toMatch(/^before$/m);
  expect(shell.xterm.buffer.active.type).toBe('normal');
  expect(shell.xterm.modes).toMatchObject({ wraparoundMode: true, showCursor: true });
  await agent.becomes({ process: 'alive' });
});

test('leaving waits for a dispatch that is under way', { tag: '@nightly' }, async ({ roam, scripted: _ }) => {
  const terminal = await openDashboard(roam);
  terminal.type(`On my way out\r${KEYS.escape}`);
  await terminal.exited;
  expect(await names(roam)).toHaveLength(1);
});

test('the drafts of two dashboards are both kept, even if a third leaves without one', { tag: '@nightly' }, async ({
  roam,
  scripted: _,
}) => {
  const [first, second, third] = await Promise.all([1, 2, 3].map(() => openDashboard(roam)));
  for (const [terminal, text] of [
    [first, 'from the first'],
    [second, 'from the second'],
  ]) {
    terminal.type(text);
    await terminal.shows(text);
    await terminal.hangUp();
  }
  third.type(KEYS.escape);
  await third.exited;
  await (await openDashboard(roam)).shows(/from the first\n +from the second/);
});

/** Opens the dashboard on "one" and "two", which are in one group, and on "three", which needs input. */
async function openWithGroup(scripted) {
  for (const name of ['one', 'two']) await scripted.ready({ name, group: 'red team' });
  await (await scripted.dispatch({ name: 'three', prompt: '[question]' })).reaches('needs-input');
  return openDashboard(scripted.roam);
}

test('the input filters by state, group and agent, and completes a group', { tag: '@nightly' }, async ({
  scripted,
}) => {
  const terminal = await openWithGroup(scripted);
  terminal.type('s:blocked');
  await hides(terminal, / one /);
  await selected(terminal, 'three');
  terminal.type(`${KEYS.escape}g:re`);
  await terminal.shows('g:"red team"');
  terminal.type('\t');
  await hides(terminal, 'three');
  terminal.type('a:nobody');
  await terminal.shows('No session matches. Change the filter');
});

test('the grouping, order, names, folds and draft are kept for the next start', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const terminal = await openWithGroup(scripted);
  terminal.type(ctrl('s') + ctrl('s'));
  await terminal.shows(/red team 2\n.* two .*\n.* one .*\n\n.*No group 1/);
  terminal.type(`\x1b[H${KEYS.down}${KEYS.down}${KEYS.shiftUp}`);
  await terminal.shows(/❯.* one .*\n.* two /);
  terminal.type(`${ctrl('r')}${ctrl('u')}uno\r`);
  await selected(terminal, 'uno');
  terminal.type(`${KEYS.down}${KEYS.down}\ra half-written task`);
  await terminal.shows('▸ No group 1  ? 1 to answer');
  await terminal.shows('a half-written task');

  await terminal.hangUp();
  await roam.killServer();
  const next = await openDashboard(roam);
  await next.shows(/ uno .*\n.* two .*\n\n ▸ No group 1/);
  await next.shows('a half-written task');
});

test('a pin lifts a row above the others, until it is taken off', { tag: '@nightly' }, async ({ roam, scripted }) => {
  for (const name of ['older', 'newer']) await scripted.ready({ name });
  const terminal = await openDashboard(roam);
  terminal.type('\x1b[F');
  await selected(terminal, 'older');
  terminal.type(ctrl('t'));
  await terminal.shows(/★ older .*newer /s);
  terminal.type(ctrl('t'));
  await terminal.shows(/ newer .*\n❯.* older /);
});

test('the input completes agents, repositories, subagents and skills', { tag: '@nightly' }, async ({
  roam,
  scripted,
  project,
}) => {
  const files = 'subagent_files = ["helpers/*.md"]\nskill_files = ["skills/*.md"]';
  scripted.configure('', scripted.profile('other', `${files}\nsubagent_args = ["--as", "{subagent}"]`));
  project.main.commit({ 'helpers/critic.md': '---\ndescription: Finds fault\n---\n', 'skills/tidy.md': 'Tidy up.' });
  project.main.git('push', 'origin', 'main');
  await roam.addRepo(project.main.path);
  const terminal = await openDashboard(roam);

  terminal.type('\t');
  await terminal.shows(/@scripted +agent +default[\s\S]*@other[\s\S]*@app +repository/);
  await terminal.shows(/@copilot +agent[\s\S]*@opencode +agent[\s\S]*@pi +agent/);
  terminal.type('ap\t@cri');
  await terminal.shows(/@critic +other subagent +Finds fault/);
  terminal.type('\t/ti');
  await terminal.shows(/\/tidy +skill/);
  terminal.type('\tthe docs');
  await terminal.shows('Enter dispatches other as critic in app');
  const agent = await dispatch(terminal, roam);
  expect(await agent.show()).toMatchObject({ agent: 'other', repo: 'app' });
  await expect.poll(() => scripted.prompts(agent)).toEqual(['/tidy the docs']);
  expect(scripted.launches(agent)[0].args.join(' ')).toContain('--as critic');
});

test('Ctrl+G goes on with a prompt in the editor', { tag: '@nightly' }, async ({ roam, scripted }) => {
  const editor = roam.write('editor', '#!/bin/sh\nprintf "the docs\\nand the tests\\n" >> "$1"\n', 0o755);
  const terminal = await openDashboard(roam, { env: { EDITOR: editor } });
  terminal.type(`Tidy ${ctrl('g')}`);
  await terminal.shows('and the tests');
  const agent = await dispatch(terminal, roam);
  await expect.poll(() => scripted.prompts(agent)).toEqual(['Tidy the docs\nand the tests']);
});

test('an editor that fails leaves the prompt as it was, and the dashboard says so', { tag: '@nightly' }, async ({
  roam,
  scripted: _,
}) => {
  const terminal = await openDashboard(roam, { env: { EDITOR: 'false' } });
  terminal.type(`Tidy up${ctrl('g')}`);
  await terminal.shows(/✗ The editor "false" exited with an error, so the text is unchanged\.\s/);
  await terminal.shows('Tidy up');
});

test('one Ctrl+X only stops a session, and two ask about its unsaved work', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const kept = await project.run({ name: 'kept' });
  kept.tree.write({ 'work.txt': 'hours of it' });
  const terminal = await openDashboard(roam);
  await selected(terminal, 'kept');
  terminal.type(ctrl('x'));
  await kept.becomes({ state: 'stopped' });
  await hides(terminal, 'Ctrl+X again');

  terminal.type(ctrl('x') + ctrl('x'));
  await terminal.shows(/rescue ref[\s\S]*work\.txt/);
  terminal.type('n');
  await hides(terminal, 'rescue ref');
  expect(kept.tree.read('work.txt')).toBe('hours of it');
});

test('deleting a group needs a yes, and keeps the sessions that have unsaved work', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const kept = await project.run({ name: 'kept' });
  kept.tree.write({ 'work.txt': 'hours of it' });
  await project.run({ name: 'spare' });
  const terminal = await openDashboard(roam);
  terminal.type(`${ctrl('s')}\x1b[H`);
  await terminal.shows('❯▾ app 2');
  terminal.type(ctrl('x'));
  await terminal.shows('Stop and delete 2 sessions in “app”?');
  terminal.type('y');
  await terminal.shows(/Deleted 1 session\.\n +Kept “kept”/);
  expect(await names(roam)).toEqual(['kept']);
  expect(kept.tree.read('work.txt')).toBe('hours of it');
});

test('a question about unsaved work does not take the keys of a person who has gone on', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  (await project.run({ name: 'kept' })).tree.write({ 'work.txt': 'hours of it' });
  const terminal = await openDashboard(roam);
  await selected(terminal, 'kept');
  terminal.type(`${ctrl('x') + ctrl('x')}Now tr`);
  await terminal.shows('Kept “kept”');
  terminal.type('y');
  await terminal.shows('❯ Now try');
});

test('escape codes in names and summaries stay text', async ({ roam, scripted }) => {
  const hostile = '\x1b]2;taken\x07\x1b[2J\x1b]52;c;aGk=\x07\x9b31m<b>bold</b>';
  roam.write('hostile.txt', hostile);
  scripted.configure('', scripted.profile('hooked', 'hooks = "own"', ['--hooks']));
  const agent = await scripted.dispatch({ agent: 'hooked', name: '<i>name', prompt: '[run cat hostile.txt]' });
  await agent.reaches('completed');
  await roam.start('command', ['sh', '-c', 'sleep 1000', hostile]);
  const terminal = await openDashboard(roam, { cols: 200 });
  await terminal.shows(/command .*<b>bold<\/b>/);
  terminal.type(`\x1b[F !cat hostile.txt\r\x1b[200~${hostile}\x1b[201~`);
  await terminal.shows('Exit code 0');
  await terminal.shows(/<i>name .*<b>bold<\/b>/);
  expect(terminal.received).not.toMatch(/\x1b\]2;taken|\x1b\[2J|\x1b\]52|\x9b/);
});

test('the dashboard says when the server is gone, and sends a prompt by itself once the server is back', {
  tag: '@nightly',
}, async ({ roam, scripted }) => {
  await scripted.ready({ name: 'stays' });
  const terminal = await openDashboard(roam);
  await roam.down();
  await terminal.shows('Disconnected, and trying again');
  terminal.type('Do not lose this\r');
  await terminal.shows('[not sent yet] Do not lose this');
  await roam.up();
  await hides(terminal, 'Disconnected');
  await terminal.shows('Dispatched “do-not-lose');
  terminal.type(KEYS.up);
  await hides(terminal, 'Dispatched');
  terminal.type(KEYS.escape);
  expect((await terminal.exited).exitCode).toBe(0);
  expect(readFileSync(join(roam.home, 'dashboard.json'), 'utf8')).not.toContain('lose');
});

test('without a terminal, the dashboard says which command to use instead', async ({ roam }) => {
  expect(await roam.refused(['agents'])).toContain('roam ls --json');
});

test('the dashboard follows a resize to a small terminal', { tag: '@nightly' }, async ({ roam, scripted }) => {
  await scripted.ready();
  const terminal = await openDashboard(roam);
  terminal.resize(40, 10);
  await terminal.shows(/^ ❯ +Describe a task for a new agent, o…/m);
});
