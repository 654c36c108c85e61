// Answering each kind of dialog in the terminal dashboard's peek.

import { chose, test } from '../../support/dialogs.ts';
import { expect } from '../../support/fixtures.ts';
import { ctrl, KEYS, openDashboard, selected } from '../../support/terminal-dashboard.ts';

const nightly = { tag: '@nightly' };

async function openPeek(roam, shown: string | RegExp) {
  const terminal = await openDashboard(roam);
  await selected(terminal, 'work');
  terminal.type(' ');
  await terminal.shows(shown);
  return terminal;
}

/** Types an answer and sends it. Text that is begun just as a dialog opens is not an answer, so that is typed again. */
async function answer(terminal, text: string, effect: string) {
  await expect(async () => {
    terminal.type(ctrl('u') + text);
    await expect.poll(() => terminal.screen(), { timeout: 2000 }).toContain(`Enter ${effect}`);
  }).toPass();
  terminal.type('\r');
}

test('a form is answered with a number, several numbers and text', async ({ roam, claude }) => {
  const agent = await claude.opens('form');
  const terminal = await openPeek(roam, 'Question 1 of 3');
  await answer(terminal, '2', 'picks “Fish”');
  await terminal.shows('1. [ ] Red');
  await answer(terminal, '1,3', 'picks “Red, Green”');
  await terminal.shows('Question 3 of 3');
  await answer(terminal, 'On tape', 'answers with this text');
  await chose(agent, 'Fish; Red, Green; On tape');
});

test('"none" clears a start-up checklist', nightly, async ({ roam, claude }) => {
  const agent = await claude.offersServers('alpha', 'beta');
  const terminal = await openPeek(roam, '2. [x] beta');
  await answer(terminal, 'none', 'picks none');
  await agent.shows('Enabled: nothing.');
});

test('a long plan is approved only after its last page', nightly, async ({ roam, claude }) => {
  const agent = await claude.opens('long plan');
  const terminal = await openPeek(roam, /Add a cache.*Lines 1–/s);
  terminal.type('y');
  await terminal.shows('Read all of it first');
  for (const step of [30, 50, 70, 80]) {
    terminal.type('\r');
    await terminal.shows(`step ${step},`);
  }
  await terminal.shows('Enter approves');
  terminal.type('\r');
  await chose(agent, 'Yes, manually approve edits');
});

test('a file edit is shown with its diff', nightly, async ({ roam, claude }) => {
  const agent = await claude.opens('edit');
  const terminal = await openPeek(roam, /- {2}return "hello";\n \+ {2}return "<b>goodbye<\/b>";/);
  await answer(terminal, 'y', 'approves');
  await chose(agent, 'Yes');
});

test('Ctrl+K passes keys to a dialog that roam does not understand', nightly, async ({ roam, claude }) => {
  const agent = await claude.opens('unknown');
  const terminal = await openPeek(roam, /❯ Sure: +not set.*Ctrl\+K/s);
  terminal.type(ctrl('k'));
  await terminal.shows('go to the agent');
  terminal.type(` ${KEYS.down}`);
  await terminal.shows(/Sure: +Yes\s+❯ Accept/);
  terminal.type('\r');
  await chose(agent, 'Sure');
  await terminal.shows('Enter attaches');
});

test('a panel that holds up a message is explained, and Esc closes it', nightly, async ({ roam, claude }) => {
  const agent = await claude.holdsMessage();
  const terminal = await openPeek(roam, /cannot be sent a message\.\n ─+…?\n +Shortcuts/);
  terminal.type(ctrl('k'));
  await terminal.shows('go to the agent');
  terminal.type(KEYS.escape);
  await agent.becomes({ state: 'completed', summary: 'Done.' });
});

test('the receipt of a refused message says why', nightly, async ({ roam, claude }) => {
  await claude.ready();
  const terminal = await openPeek(roam, 'Enter attaches');
  terminal.type('My secret\r');
  await terminal.shows(/\[refused\] My secret\n No <b>secrets<\/b>, please/);
});
