import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/project.ts';

const KEYS = {
  ...{ up: '\x1b[A', down: '\x1b[B', right: '\x1b[C', shiftUp: '\x1b[1;2A', shiftEnter: '\x1b[13;2u' },
  ...{ altEnter: '\x1b\r', escape: '\x1b[27u', detach: '\x1c' },
};
const ctrl = (letter: string) => String.fromCharCode(letter.charCodeAt(0) - 96);

async function openDashboard(roam, options = {}) {
  const terminal = roam.inTerminal(['agents'], { cols: 120, ...options });
  await terminal.shows('scripted · default model');
  await expect.poll(() => terminal.screen()).not.toContain('Connecting');
  return terminal;
}

const hides = (terminal, text) => expect.poll(() => terminal.screen()).not.toMatch(text);
const selected = (terminal, name: string) => terminal.shows(new RegExp(`^❯.{0,8}${name} `, 'm'));
const names = async (roam) => (await roam.sessions()).map(({ name }) => name);

test('the terminal dashboard takes an agent from dispatch through its question and review to merge and delete', async ({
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
  await terminal.shows('Deleted “add-notes');
  expect(project.main.git('worktree', 'list')).not.toContain(worktree.path);
});

test('a merge that conflicts offers to send that to the agent', { tag: '@nightly' }, async ({
  roam,
  project,
  scripted,
}) => {
  const agent = await project.run({ name: 'task' });
  agent.tree.commit({ 'shared.txt': 'Theirs\n' });
  project.main.commit({ 'shared.txt': 'Mine\n' });
  const terminal = await openDashboard(roam);
  await selected(terminal, 'task');
  terminal.type(ctrl('d'));
  await terminal.shows('m merge');
  terminal.type('m');
  await terminal.shows(/Merge \S+ into main\?/);
  terminal.type('y');
  await terminal.shows(/conflicts with main.*shared.txt.*Send its conflicts/s);
  terminal.type('y');
  await scripted.hears(agent, 'shared.txt');
});

test('the dashboard attaches, tells what happened meanwhile, comes back, and leaves the terminal as it was', async ({
  roam,
  scripted,
}) => {
  scripted.configure('', scripted.profile('hooked', 'hooks = "own"', ['--hooks']));
  const agent = await scripted.dispatch({ agent: 'hooked', name: 'first', prompt: '[run echo All is well]' });
  await agent.reaches('completed');
  const shell = roam.terminal(['env', 'PS1=ready$ ', 'bash', '--norc', '--noprofile'], { cols: 120 });
  await shell.shows('ready$');
  shell.type(`echo before; ${roam.shellCommand}; echo "left with $?"\r`);
  await selected(shell, 'first');

  shell.type('\r');
  await expect.poll(() => shell.received).toContain('While you were away: 1 prompt, 1 reply');
  await agent.becomes({ clients: 1, unseen: false });
  shell.type(KEYS.detach);
  await selected(shell, 'first');
  await agent.becomes({ clients: 0 });

  shell.type(`Second task${KEYS.shiftEnter}`);
  await expect.poll(() => names(roam)).toContain('second-task');
  await roam.becomes('second-task', { clients: 1, cols: 120 });
  shell.type(KEYS.detach);
  await selected(shell, 'second-task');
  shell.type('\x1b2');
  await agent.becomes({ clients: 1 });
  shell.type(KEYS.detach);
  await shell.shows('Completed 2');

  shell.type(`unsent${ctrl('c')}${ctrl('c')}`);
  await shell.shows('Ctrl+C again leaves');
  shell.type(`kept${ctrl('c')}${ctrl('y')}`);
  await shell.shows('❯ kept');
  shell.type(ctrl('c').repeat(3));
  await shell.shows(/left with 0\nready\$$/);
  expect(shell.text()).toMatch(/^before$/m);
  expect(shell.xterm.buffer.active.type).toBe('normal');
  expect(shell.xterm.modes).toMatchObject({ wraparoundMode: true, showCursor: true });
  await agent.becomes({ process: 'alive' });
});

test('a peek answers by number, queues, interrupts, runs a shell line and sends a command', {
  tag: '@nightly',
}, async ({ roam, scripted }) => {
  const busy = await scripted.dispatch({ name: 'busy', prompt: '[hold never]' });
  const asking = await scripted.dispatch({ name: 'asking', prompt: '[question]' });
  await Promise.all([busy.reaches('working'), asking.reaches('needs-input')]);
  const terminal = await openDashboard(roam);
  terminal.type(' ');
  await terminal.shows('2. Pear');
  terminal.type('2');
  await terminal.shows('Enter picks “Pear”');
  terminal.type('\r');
  await asking.becomes({ summary: 'You chose: Pear' });
  await terminal.shows('Completed 1');

  terminal.type('!echo in $PWD; exit 3\r');
  await terminal.shows(`in ${roam.folder}\n Exit code 3`);
  await expect.poll(() => names(roam)).toHaveLength(2);

  terminal.type(ctrl('n'));
  await selected(terminal, 'busy');
  terminal.type('Later, please\r');
  await terminal.shows('[queued] Later, please');
  terminal.type(`At once${KEYS.altEnter}`);
  await terminal.shows('[answered] Later, please');
  expect(scripted.prompts(busy)).toEqual(['[hold never]', 'At once', 'Later, please']);

  terminal.type('[error It broke]\r');
  await terminal.shows('Try again  (Tab takes this)');
  terminal.type('\t\r');
  await terminal.shows('[answered] Try again');

  terminal.type('/exit\r');
  await busy.becomes({ process: 'exited' });
});

test('a yes that was begun before a dialog opened does not approve it', async ({ roam, scripted }) => {
  const agent = await scripted.ready();
  const terminal = await openDashboard(roam);
  terminal.type(' yes');
  await terminal.shows('Enter sends this');
  await agent.send('[permission]');
  await terminal.shows('Enter does nothing');
  terminal.type('\r, and more\r');
  await terminal.shows('[queued] yes, and more');
  await agent.becomes({ state: 'needs-input' });
});

test('what is typed for a session that is removed meanwhile starts no agent', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const agent = await scripted.ready({ name: 'going' });
  const terminal = await openDashboard(roam);
  terminal.type(' The first half');
  await terminal.shows('› The first half');
  await agent.remove({ force: true });
  await terminal.shows('Removed.');
  terminal.type(', and the second\r');
  await terminal.shows(/✗ [\s\S]*› The first half, and the second/);
  terminal.type(KEYS.escape + KEYS.escape);
  await terminal.shows('No sessions yet');
});

test('leaving waits for a dispatch, and two dashboards keep both their texts', { tag: '@nightly' }, async ({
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
  third.type(`On my way out\r${KEYS.escape}`);
  await third.exited;
  expect(await names(roam)).toHaveLength(1);
  await (await openDashboard(roam)).shows(/from the first\n +from the second/);
});

test('filters, groups, folds, pins, order and names are kept for the next start', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const one = await scripted.ready({ name: 'one', group: 'red team' });
  await scripted.ready({ name: 'two', group: 'red team' });
  await (await scripted.dispatch({ name: 'three', prompt: '[question]' })).reaches('needs-input');
  let terminal = await openDashboard(roam);

  terminal.type('s:blocked');
  await hides(terminal, / one /);
  await selected(terminal, 'three');
  terminal.type(`${KEYS.escape}g:re`);
  await terminal.shows('g:"red team"');
  terminal.type('\t');
  await hides(terminal, 'three');
  terminal.type('a:nobody');
  await terminal.shows('No session matches. Change the filter');
  terminal.type(KEYS.escape + ctrl('s') + ctrl('s'));
  await terminal.shows(/red team 2\n.* two .*\n.* one .*\n\n.*No group 1/);

  terminal.type(`\x1b[H${KEYS.down}${KEYS.down}${KEYS.shiftUp}`);
  await terminal.shows(/❯.* one .*\n.* two /);
  terminal.type(`${ctrl('r')}${ctrl('u')}uno\r`);
  await one.becomes({ name: 'uno' });
  await selected(terminal, 'uno');
  terminal.type(KEYS.down + ctrl('t'));
  await terminal.shows(/★ two .*\n.* uno /);
  terminal.type(ctrl('t'));
  await terminal.shows(/ uno .*\n❯.* two /);
  terminal.type(`${KEYS.down}\ra half-written task`);
  await terminal.shows('▸ No group 1  ? 1 to answer');
  await terminal.shows('a half-written task');

  await terminal.hangUp();
  await roam.killServer();
  terminal = await openDashboard(roam);
  await terminal.shows(/ uno .*\n.* two .*\n\n ▸ No group 1/);
  await terminal.shows('a half-written task');
});

test('the input completes names, and can write a prompt in the editor', { tag: '@nightly' }, async ({
  roam,
  scripted,
  project,
}) => {
  const files = 'subagent_files = ["helpers/*.md"]\nskill_files = ["skills/*.md"]';
  scripted.configure('', scripted.profile('other', `${files}\nsubagent_args = ["--as", "{subagent}"]`));
  project.main.commit({
    'helpers/critic.md': '---\ndescription: Finds fault\n---\n',
    'skills/tidy.md': 'Tidy up.',
  });
  project.main.git('push', 'origin', 'main');
  await roam.addRepo(project.main.path);
  const editor = roam.write('editor', '#!/bin/sh\nprintf "the docs\\nand the tests\\n" >> "$1"\n', 0o755);
  const terminal = await openDashboard(roam, { env: { EDITOR: editor } });

  terminal.type('\t');
  await terminal.shows(/@scripted +agent +default[\s\S]*@other[\s\S]*@app +repository/);
  terminal.type('ap\t@cri');
  await terminal.shows(/@critic +other subagent +Finds fault/);
  terminal.type('\t/ti');
  await terminal.shows(/\/tidy +skill/);
  terminal.type(`\t${ctrl('g')}`);
  await terminal.shows('and the tests');
  await terminal.shows('Enter dispatches other as critic in app');
  terminal.type('\r');
  await terminal.shows('Dispatched');
  const [session] = await roam.sessions();
  const agent = roam.session(session.id);
  expect(session).toMatchObject({ agent: 'other', repo: 'app' });
  await expect.poll(() => scripted.prompts(agent)).toEqual(['/tidy the docs\nand the tests']);
  expect(scripted.launches(agent)[0].args.join(' ')).toContain('--as critic');
});

test('one Ctrl+X only stops, unsaved work is asked about, and a group needs a yes', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const kept = await project.run({ name: 'kept' });
  kept.tree.write({ 'work.txt': 'hours of it' });
  await project.run({ name: 'spare' });
  const terminal = await openDashboard(roam);
  terminal.type('\x1b[F');
  await selected(terminal, 'kept');
  terminal.type(ctrl('x'));
  await kept.becomes({ state: 'stopped' });
  await hides(terminal, 'Ctrl+X again');

  terminal.type(ctrl('x') + ctrl('x'));
  await terminal.shows(/rescue ref[\s\S]*work\.txt/);
  terminal.type('n');
  await hides(terminal, 'rescue ref');

  terminal.type(`${ctrl('s')}\x1b[H`);
  await terminal.shows('❯▾ app 2');
  await expect
    .poll(
      () => {
        if (!terminal.screen().includes('Stop and delete')) terminal.type(ctrl('x'));
        return terminal.screen();
      },
      { intervals: [1000] },
    )
    .toContain('Stop and delete 2 sessions in “app”?');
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
  terminal.resize(40, 10);
  await terminal.shows(/^ ❯ +Describe a task for a new agent, o…/m);
  terminal.type(KEYS.escape);
  expect((await terminal.exited).exitCode).toBe(0);
  expect(readFileSync(join(roam.home, 'dashboard.json'), 'utf8')).not.toContain('lose');
});

test('without a terminal, the dashboard says which command to use instead', async ({ roam }) => {
  expect(await roam.refused(['agents'])).toContain('roam ls --json');
});
