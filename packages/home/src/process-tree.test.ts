import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { endProcessTree } from './process-tree.ts';

test('a program that ignores TERM is killed, even if each step of the stop takes longer than the whole may', async () => {
  const program = spawn('sh', ['-c', 'trap "" TERM HUP; echo ready; read line'], { detached: true });
  onTestFinished(() => void program.kill('SIGKILL'));
  const exit = once(program, 'exit');
  await once(program.stdout, 'data');

  let now = 0;
  const stalling = vi.spyOn(performance, 'now').mockImplementation(() => (now += 60_000));
  await endProcessTree(randomUUID(), program.pid).finally(() => stalling.mockRestore());
  // If the program was not killed, this ends it with an exit code instead.
  program.stdin.on('error', () => {}).end();
  expect(await exit).toEqual([null, 'SIGKILL']);
});
