// An agent with no model, for benchmarks. Each turn leaves what a real one does, but takes no time: about 20 KB of
// redrawing on the alternate screen, a title spinner, four hooks, four records in its transcript, and an edited file.

import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createPrefixedReader, encodePrefixed } from '../../packages/home/src/length-prefix.ts';
import { connectInFolder } from '../../packages/home/src/unix-socket.ts';

const { HOME, ROAM_HOME, ROAM_SESSION } = process.env;
const conversation = process.argv.at(-1);
const transcript = join(HOME, `${conversation}.jsonl`);
const REPLY = 'I have changed the parser, and its tests pass. '.repeat(10);

const print = (text) => process.stdout.write(text);
const report = (state) => print(`\x1b]7501;state=${state}\x07`);
const drawBox = (draft) => print(`\x1b[H\x1b[J> ${draft}`);
const save = (type, content) =>
  appendFileSync(
    transcript,
    `${JSON.stringify({ type, timestamp: new Date().toISOString(), message: { content } })}\n`,
  );

// The hooks go straight to the holder, since starting a process for each would be most of a turn's time.
const holder = connectInFolder(join(ROAM_HOME, 'sessions', ROAM_SESSION), 'holder.sock');
let onReply = () => {};
holder.on(
  'data',
  createPrefixedReader(2 ** 21, ({ header }) => header.type === 'reply' && onReply()),
);

function hook(name, fields) {
  const common = { roam_source: 'own', hook_event_name: name, session_id: conversation, transcript_path: transcript };
  holder.write(encodePrefixed({ type: 'hook', id: 1 }, Buffer.from(JSON.stringify({ ...common, ...fields }))));
  return new Promise((resolve) => {
    onReply = resolve;
  });
}

async function turn(prompt) {
  save('user', prompt);
  await hook('UserPromptSubmit', { prompt });
  report('working');
  for (const frame of '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏') {
    const rows = Array.from(
      { length: 20 },
      (_, y) => `\x1b[${y + 1};1H\x1b[3${y % 8}m${frame} ${REPLY.slice(y, y + 70)}\x1b[0m\x1b[K`,
    );
    print(`\x1b]2;${frame} Working\x07${rows.join('')}`);
  }

  const [id, input] = [crypto.randomUUID(), { file_path: 'notes.txt', content: `${prompt}\n` }];
  save('assistant', [{ type: 'tool_use', id, name: 'Write', input }]);
  await hook('PreToolUse', { tool_name: 'Write', tool_input: input });
  writeFileSync(input.file_path, input.content);
  save('user', [{ type: 'tool_result', tool_use_id: id, content: REPLY }]);
  await hook('PostToolUse', { tool_name: 'Write', tool_input: input });

  save('assistant', REPLY);
  await hook('Stop', { last_assistant_message: REPLY });
  drawBox('');
  print('\x1b]2;Ready\x07');
  report('done');
}

let draft = '';
process.stdin.setRawMode(true).setEncoding('utf8');
process.stdin.on('data', (chunk) => {
  if (chunk === '\r') turn(draft);
  draft = chunk === '\r' ? '' : draft + chunk.replace(/\x1b\[20[01]~/g, '');
  if (draft) drawBox(draft);
});
print('\x1b[?1049h\x1b[?2004h');
drawBox('');
report('idle');
