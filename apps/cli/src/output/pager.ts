import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { pipeline } from 'node:stream/promises';
import { codeOf, RoamError } from '@roam/protocol/errors';

/** As git has it: leave at once if all fits, show colours, and keep the text on the screen. */
const LESS = 'FRX';
const NOT_FOUND = 127;

/** Shows the text in `$PAGER` or less, reading only as far as the person does. With neither, it is printed. */
export async function page(text: AsyncIterable<string>): Promise<void> {
  const { PAGER } = process.env;
  const [program, args] = PAGER ? ['/bin/sh', ['-c', PAGER]] : ['less', []];
  const pager = spawn(program, args, { stdio: ['pipe', 'inherit', 'inherit'], env: { LESS, ...process.env } });
  const closed = new Promise<number | null>((resolve) => pager.on('close', resolve));
  try {
    await once(pager, 'spawn');
  } catch {
    return pipeline(text, process.stdout);
  }
  // Ctrl+C is for the pager. If this process ended first, the shell and the pager would share the terminal.
  process.on('SIGINT', () => {});
  const failure = await pipeline(text, pager.stdin).catch((error) => error);
  pager.stdin.destroy();
  const code = await closed;
  const remedy = 'Set PAGER, or add --no-pager.';
  if (code === NOT_FOUND) throw new RoamError('missing-program', `The pager "${PAGER}" was not found.`, remedy);
  // A higher code stands for a signal, such as Ctrl+C.
  if (code && code < NOT_FOUND)
    throw new RoamError('launch-failed', `The pager "${PAGER ?? program}" ended with code ${code}.`, remedy);
  if (failure && codeOf(failure) !== 'EPIPE' && codeOf(failure) !== 'ERR_STREAM_PREMATURE_CLOSE') throw failure;
}
