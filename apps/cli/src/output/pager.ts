import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pipeline } from 'node:stream/promises';
import { errorCode, RoamError } from '@roam/protocol/errors';
import { printStream } from './print.ts';

/**
 * The same options for less as git uses: exit if the text fits on one screen, show colours, and do not clear the
 * screen.
 */
const LESS = 'FRX';
const NOT_FOUND = 127;

/**
 * Shows text in `$PAGER`, or else in less, reading it only as fast as the user scrolls. With no pager, prints the text.
 */
export async function page(text: AsyncIterable<string>): Promise<void> {
  const { PAGER } = process.env;
  const [program, args] = PAGER ? ['/bin/sh', ['-c', PAGER]] : ['less', []];
  const pager = spawn(program, args, { stdio: ['pipe', 'inherit', 'inherit'], env: { LESS, ...process.env } });
  const closed = new Promise<number | null>((resolve) => pager.on('close', resolve));
  try {
    await once(pager, 'spawn');
  } catch {
    return printStream(text);
  }
  // Leave Ctrl+C to the pager. If this process exited first, the shell and the pager would fight over the terminal.
  process.on('SIGINT', () => {});
  const failure = await pipeline(text, pager.stdin).catch((error) => error);
  pager.stdin.destroy();
  const code = await closed;
  const remedy = 'Set PAGER, or add --no-pager.';
  if (code === NOT_FOUND) throw new RoamError('missing-program', `The pager "${PAGER}" was not found.`, remedy);
  // A code above 127 means that a signal, such as Ctrl+C, ended the pager. That is not an error.
  if (code && code < NOT_FOUND)
    throw new RoamError('launch-failed', `The pager "${PAGER ?? program}" ended with code ${code}.`, remedy);
  if (failure && errorCode(failure) !== 'EPIPE' && errorCode(failure) !== 'ERR_STREAM_PREMATURE_CLOSE') throw failure;
}
