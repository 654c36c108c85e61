import { spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import type { Duplex } from 'node:stream';

/** What describes the account, and not the terminal, tool or service that roam happened to be started from. */
const ACCOUNT_VARIABLE = /^(HOME|USER|LOGNAME|SHELL|TZ|TMPDIR|LANG|LC_(?!TERMINAL)\w+|XDG_\w+_(HOME|DIR))$/;

export function accountVariables(env = process.env): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => (value && ACCOUNT_VARIABLE.test(name) ? [[name, value]] : [])),
  );
}

export interface Detached {
  /** Arguments to Node. */
  args: string[];
  cwd: string;
  env: Record<string, string>;
  /** Takes its standard error. */
  log: string;
}

/**
 * Starts Node outside the caller's process tree, group and terminal: the shell in between ends at once, so init adopts
 * the child. Returns a socket to the child's descriptor 3.
 */
export function startDetached({ args, cwd, env, log }: Detached): Duplex {
  const logFile = openSync(log, 'a', 0o600);
  try {
    const shell = spawn('/bin/sh', ['-c', '"$@" &', 'sh', process.execPath, ...args], {
      cwd,
      env,
      detached: true,
      stdio: ['ignore', 'ignore', logFile, 'pipe'],
    });
    const channel = shell.stdio?.[3] as Duplex | undefined;
    shell.on('error', (error) => channel?.destroy(error));
    if (!channel) throw new Error('too many files are open');
    return channel;
  } finally {
    closeSync(logFile);
  }
}
