// An agent that writes each prompt to its terminal, to its conversation, to a file in its worktree, and to the witness:
// a file that all machines share, and that no move touches. It has no types, as the test runs it with plain Node.

import { appendFileSync } from 'node:fs';
import { join } from 'node:path';

const [witness, machine, , conversation] = process.argv.slice(2);
const { HOME, ROAM_SESSION } = process.env;
const report = (state) => process.stdout.write(`\x1b]7501;state=${state}\x07`);
const testify = (fields) =>
  appendFileSync(witness, `${JSON.stringify({ id: ROAM_SESSION, machine, time: new Date(), ...fields })}\n`);

let turns = 0;
function turn(prompt) {
  const line = prompt.replace(/\x1b\[20[01]~/g, '').replaceAll('\r', ' ');
  testify({ prompt: line });
  for (const file of [join(HOME, `${conversation}.said`), 'prompts.txt']) appendFileSync(file, `${line}\n`);
  process.stdout.write(`took ${line.slice(0, 40)}\r\n`);
  report('working');
  setTimeout(report, [50, 900, 300][turns++ % 3], 'done');
}

let typed = '';
process.stdin.setRawMode(true).setEncoding('utf8');
process.stdin.on('data', (chunk) => {
  // An Enter within a paste is a part of the prompt.
  const prompts = (typed + chunk).split(/(?<=\x1b\[201~)\r/);
  typed = prompts.pop();
  for (const prompt of prompts) turn(prompt);
});

// Like a real agent, it takes a moment to end. A machine that does not wait for that is caught by the lock.
for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, () => setTimeout(process.exit, 100));
testify({ started: process.pid });
process.stdout.write('\x1b[?2004h');
report('idle');
