// What the sessions print, and how a run is started and timed.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const folder = mkdtempSync('/tmp/roam-bench-');
process.on('exit', () => rmSync(folder, { recursive: true }));

const LEVELS = ['\x1b[32m INFO', '\x1b[32m INFO', '\x1b[36mDEBUG', '\x1b[1;33m WARN', '\x1b[1;31mERROR'];
const WORDS = 'compile link bundle resolve module cache emit chunk target parse → ✓ src/main.ts node_modules'.split(
  ' ',
);

/** A line of a build log: three colours, some non-ASCII text, and now and then too long for a row. */
function logLine(number) {
  const hash = Math.imul(number, 0x9e3779b1) >>> 0;
  const words = Array.from(
    { length: number % 50 ? 2 + (hash % 5) : 22 },
    (_, at) => WORDS[(hash >>> at) % WORDS.length],
  );
  const digest = `\x1b[38;5;${hash % 256}m${hash.toString(16)}\x1b[0m`;
  return `\x1b[2m${number}\x1b[0m ${LEVELS[hash % LEVELS.length]}\x1b[0m ${words.join(' ')} ${digest}\n`;
}

/** How many lines make up so many bytes. */
export function linesIn(bytes) {
  let lines = 0;
  for (let total = 0; total < bytes; ) total += Buffer.byteLength(logLine(++lines));
  return lines;
}

export function logFile(lines) {
  const path = join(folder, `${lines}.log`);
  if (!existsSync(path)) writeFileSync(path, Array.from({ length: lines }, (_, at) => logLine(at + 1)).join(''));
  return path;
}

let gates = 0;

/** A named pipe, through which the benchmark and a session's script wait for each other. */
export function gate() {
  const path = join(folder, `gate-${++gates}`);
  execFileSync('mkfifo', [path]);
  return {
    scriptWaits: `read < ${path}`,
    open: () => writeFile(path, '\n'),
    scriptOpens: `echo > ${path}`,
    opened: () => readFile(path),
  };
}

/** A query that a terminal answers only once it has parsed all earlier output. Echo is off, or a quick answer would be printed. */
export const UNTIL_PARSED = String.raw`stty -echo; printf '\033[6n'; read -rd R`;

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)];
}
export const median = (values) => percentile(values, 0.5);

/** Runs the trials in turn, for several rounds, so that a noisy minute affects them all. Returns each trial's median. */
export async function inTurns(rounds, trials) {
  const samples = Object.fromEntries(Object.keys(trials).map((name) => [name, []]));
  for (let round = 0; round < rounds; round++) {
    for (const [name, trial] of Object.entries(trials)) if (trial) samples[name].push(await trial());
  }
  return Object.fromEntries(Object.entries(samples).map(([name, values]) => [name, median(values)]));
}

export async function using(starting, work) {
  const contender = await starting;
  try {
    return await work(contender);
  } finally {
    await contender.dispose();
  }
}
