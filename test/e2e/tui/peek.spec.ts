// The terminal dashboard's peek: answering and steering an agent without attaching to it.

import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';
import { ctrl, KEYS, names, openDashboard, selected } from '../../support/terminal-dashboard.ts';

/** Dispatches an agent, waits until it is in `state`, and peeks at it. */
async function peekAt(scripted, prompt: string, state: string) {
  const agent = await scripted.dispatch({ name: 'work', prompt });
  await agent.reaches(state);
  const terminal = await openDashboard(scripted.roam);
  await selected(terminal, 'work');
  terminal.type(' ');
  return { agent, terminal };
}

test('a number picks an option of a question', { tag: '@nightly' }, async ({ scripted }) => {
  const { agent, terminal } = await peekAt(scripted, '[question]', 'needs-input');
  await terminal.shows('2. Pear');
  terminal.type('2');
  await terminal.shows('Enter picks “Pear”');
  terminal.type('\r');
  await agent.becomes({ summary: 'You chose: Pear' });
  await terminal.shows('Completed 1');
});

test("a line that starts with ! runs in the session's folder, and leaves no session behind", {
  tag: '@nightly',
}, async ({ roam, scripted }) => {
  const { terminal } = await peekAt(scripted, 'Finish', 'completed');
  terminal.type('!echo in $PWD; exit 3\r');
  await terminal.shows(`in ${roam.folder}\n Exit code 3`);
  await expect.poll(() => names(roam)).toEqual(['work']);
});

test('Ctrl+N moves the peek to the next session', { tag: '@nightly' }, async ({ scripted }) => {
  await (await scripted.dispatch({ name: 'busy', prompt: '[hold never]' })).reaches('working');
  const { terminal } = await peekAt(scripted, '[question]', 'needs-input');
  await terminal.shows('2. Pear');
  terminal.type(ctrl('n'));
  await selected(terminal, 'busy');
  await terminal.shows('Shall I go on');
});

test('a reply to a working agent is queued, unless it is sent at once', { tag: '@nightly' }, async ({ scripted }) => {
  const { agent, terminal } = await peekAt(scripted, '[hold never]', 'working');
  terminal.type('Later, please\r');
  await terminal.shows('[queued] Later, please');
  terminal.type(`At once${KEYS.altEnter}`);
  await terminal.shows('[answered] Later, please');
  expect(scripted.prompts(agent)).toEqual(['[hold never]', 'At once', 'Later, please']);
});

test('after an error, Tab suggests trying again', { tag: '@nightly' }, async ({ scripted }) => {
  const { terminal } = await peekAt(scripted, '[error It broke]', 'failed');
  await terminal.shows('Try again  (Tab takes this)');
  terminal.type('\t\r');
  await terminal.shows('[answered] Try again');
});

test("a reply that starts with / goes as one of the agent's commands", { tag: '@nightly' }, async ({ scripted }) => {
  const { agent, terminal } = await peekAt(scripted, 'Finish', 'completed');
  terminal.type('/exit\r');
  await agent.becomes({ process: 'exited' });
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
