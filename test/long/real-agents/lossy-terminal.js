// Usage: lossy-terminal MARKER COMMAND...
// Runs the command in a PTY of its own. Once the file MARKER exists, the command's status reports and titles are lost.

import { existsSync } from 'node:fs';
import pty from 'node-pty';

const REPORT_OR_TITLE = /\x1b\](?:7501|0|2);[^\x07\x1b]*(?:\x07|\x1b\\)/g;
/** An OSC sequence whose end is in the next piece of output. */
const UNFINISHED = /\x1b(?:\][^\x07\x1b]*\x1b?)?$/;

const [marker, command, ...args] = process.argv.slice(2);
const { stdin, stdout } = process;
const child = pty.spawn(command, args, { name: process.env.TERM, cols: stdout.columns, rows: stdout.rows });

let heldBack = '';
child.onData((data) => {
  const output = heldBack + data;
  heldBack = UNFINISHED.exec(output)?.[0] ?? '';
  const whole = output.slice(0, output.length - heldBack.length);
  stdout.write(existsSync(marker) ? whole.replace(REPORT_OR_TITLE, '') : whole);
});
child.onExit(({ exitCode }) => stdout.write('', () => process.exit(exitCode)));

if (stdin.isTTY) stdin.setRawMode(true);
stdin.setEncoding('utf8').on('data', (input) => child.write(input));
stdout.on('resize', () => child.resize(stdout.columns, stdout.rows));
