import { spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import type { AdminTasks } from '@roam/home/admin';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The watchdog's script. Its input closes when this process dies, even by SIGKILL. A line of input cancels the deletion. */
const DELETE_UNLESS_DISMISSED = 'read line || rm -rf -- "$0"';

/** Runs `work`, and deletes `path` afterwards, even if this process is interrupted or killed. */
export const withTemporary: AdminTasks['withTemporary'] = async (path, work) => {
  const watchdog = spawn('/bin/sh', ['-c', DELETE_UNLESS_DISMISSED, path], {
    cwd: '/',
    env: { PATH: '/usr/bin:/bin' },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  watchdog.on('error', () => {}).stdin.on('error', () => {});

  function cleanUp(): void {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
    watchdog.stdin.end('\n');
  }
  function interrupt(signal: NodeJS.Signals): void {
    cleanUp();
    process.kill(process.pid, signal);
  }
  for (const signal of SIGNALS) process.on(signal, interrupt);
  return work().finally(cleanUp);
};
