// The terminal dashboard's view of an agent's conversation.

import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';
import { alt, hides, KEYS, openDashboard, SMALL, selected } from '../../support/terminal-dashboard.ts';
import { CONVERSATION, withTranscript } from '../../support/web-dashboard.ts';

const replies = (count: number) => Array.from({ length: count }, (_, index) => ['assistant', `Reply ${index + 1}.`]);

async function openConversation(scripted, records, prompt = 'Look around') {
  await withTranscript(scripted.roam, scripted, records);
  const agent = await scripted.dispatch({ agent: 'hooked', name: 'work', prompt });
  await agent.reaches('completed', 'working');
  const terminal = await openDashboard(scripted.roam, SMALL);
  await selected(terminal, 'work');
  terminal.type(alt('v'));
  return { agent, terminal };
}

function addReply(roam, content: string) {
  const record = { type: 'assistant', timestamp: new Date(Date.now() + 600_000), message: { content } };
  appendFileSync(join(roam.folder, 'transcript.jsonl'), `${JSON.stringify(record)}\n`);
}

test('the conversation has prompts, replies and tool calls that open, and leads to a reply', async ({ scripted }) => {
  const { agent, terminal } = await openConversation(scripted, CONVERSATION);
  await terminal.shows('| 1 | 2 |');
  terminal.type('g');
  await terminal.shows(
    /You · .*\n > Look around\n\n ▸ Bash {2}ls <dir> {2}\(failed\)\n\n Typed in the terminal · .*\n > By hand/,
  );
  await terminal.shows('### Found');
  await agent.becomes({ unseen: false });
  expect(terminal.screen()).not.toContain('listing');
  terminal.type('t');
  await terminal.shows(/▾ Bash.*\n +Input\n[\s\S]*Output\n +<b>listing<\/b>/);
  terminal.type('rFrom the conversation\r');
  await scripted.hears(agent, 'From the conversation');
});

test('the conversation follows new entries, but stays put while it is scrolled back', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const { terminal } = await openConversation(scripted, replies(60));
  await terminal.shows('Reply 60.');
  addReply(roam, 'Fresh \x1b]2;taken\x07');
  await terminal.shows('Fresh ␛]2;taken');
  terminal.type(KEYS.pageUp);
  await hides(terminal, 'Fresh');
  await terminal.shows('–102 of 121');
  const [top] = terminal.screen().match(/Reply \d+/);
  addReply(roam, 'Later');
  await terminal.shows('of 123');
  expect(terminal.screen().match(/Reply \d+/)[0]).toBe(top);
  terminal.type('G');
  await terminal.shows('Later');
  expect(terminal.received).not.toContain('\x1b]2;taken');
});

test('a search of the conversation finds early entries, folded output and wrapped text', { tag: '@nightly' }, async ({
  scripted,
}) => {
  const { terminal } = await openConversation(scripted, [
    ['assistant', [{ type: 'tool_use', id: 'one', name: 'Bash', input: { command: 'make' } }]],
    ['user', [{ type: 'tool_result', tool_use_id: 'one', content: 'a Rusty Needle in the output' }]],
    ...replies(300),
    ['assistant', `${'word '.repeat(14)}rusty needle`],
    ...replies(30),
  ]);
  await terminal.shows('Reply 30.');
  terminal.type('/rusty needle\r');
  await terminal.shows(/rusty\n +needle[\s\S]*Match 2 of 2/);
  terminal.type('n');
  await terminal.shows(/a Rusty Needle in the output[\s\S]*Match 1 of 2/);
  terminal.type(KEYS.escape);
  await terminal.shows(/▸ Bash {2}make[\s\S]*Esc closes/);
  terminal.type('/nowhere');
  await terminal.shows('No match');
});

test('the conversation interrupts a turn after a yes, and has its keys in the help', { tag: '@nightly' }, async ({
  scripted,
}) => {
  const { agent, terminal } = await openConversation(scripted, replies(1), '[hold never]');
  await terminal.shows('i interrupts');
  terminal.resize(40, 12);
  terminal.type('?');
  await terminal.shows(/Conversation\n +Enter, r\n +attach/);
  terminal.type(`${KEYS.escape}i`);
  await terminal.shows('Interrupt the turn of “work”?');
  terminal.type('y');
  await agent.reaches('idle');
  await agent.remove({ force: true });
  await terminal.shows('This session has been removed.');
});
