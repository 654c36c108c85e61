// An agent that prints numbered lines without pause, and keeps each message that it takes in a file in HOME.

import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';

const { HOME, ROAM_SESSION } = process.env;
const report = (state) => process.stdout.write(`\x1b]7501;state=${state}\x07`);

let line = 0;
const printing = setInterval(() => {
  process.stdout.write(`line ${++line}\r\n`);
  if (!existsSync(join(HOME, 'enough'))) return;
  process.stdout.write(`that was ${line}\r\n`);
  clearInterval(printing);
}, 50);

let typed = '';
process.stdin.setRawMode(true).setEncoding('utf8');
process.stdin.on('data', (chunk) => {
  const prompts = (typed + chunk).split('\r');
  typed = prompts.pop();
  for (const prompt of prompts) {
    appendFileSync(join(HOME, `${ROAM_SESSION}.taken`), `${prompt.replace(/\x1b\[20[01]~/g, '')}\n`);
    report('working');
    setTimeout(report, 100, 'done');
  }
});
process.stdout.write('\x1b[?2004h');
report('idle');
