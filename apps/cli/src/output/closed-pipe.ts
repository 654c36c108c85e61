import { spawn } from 'node:child_process';
import { fstatSync } from 'node:fs';

/**
 * For a command that follows something: exits once nothing reads standard output, as in `roam events | head -1`.
 * Node learns of that only at its next write, which may never come. GNU's `tail -f` watches for it, and then dies of
 * SIGPIPE. Any other `tail` refuses `--pid`, and the command then ends at its next write.
 */
export function exitWhenPipeCloses(): void {
  if (!fstatSync(process.stdout.fd).isFIFO()) return;
  const args = [`--pid=${process.pid}`, '-f', '/dev/null'];
  const tail = spawn('tail', args, { stdio: ['ignore', 'inherit', 'ignore'] });
  tail.on('error', () => {}).on('exit', (_, signal) => signal === 'SIGPIPE' && process.exit(0));
  tail.unref();
  process.on('exit', () => tail.kill());
}
