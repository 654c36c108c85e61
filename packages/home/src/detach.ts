// Starts the server, holders and runners as processes that outlive whatever started them.

import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, openSync, rmSync } from 'node:fs';
import { type Server, Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { finished } from 'node:stream/promises';
import { platform } from './platform/current.ts';
import { outOfDescriptorsError } from './platform/file-descriptors.ts';
import { shouldUseScopes } from './systemd.ts';

/** The variables that describe the user's account, as opposed to the terminal, tool or service that started roam. */
const ACCOUNT_VARIABLE = /^(HOME|USER|LOGNAME|SHELL|TZ|TMPDIR|LANG|LC_(?!TERMINAL)\w+|XDG_\w+_(HOME|DIR))$/;

export function accountVariables(): Record<string, string> {
  const own = Object.entries(process.env).filter(([name]) => ACCOUNT_VARIABLE.test(name));
  const all = [...own, ['SSH_AUTH_SOCK', platform.sshAgent()]];
  return Object.fromEntries(all.filter(([, value]) => value));
}

/**
 * These flags and variables reduce the memory use of a holder or a runner, and barely slow down heavy output. The
 * MALLOC variables are needed because glibc returns only mmapped memory to the system, and keeps a heap for each
 * thread.
 */
export const SMALL_NODE_FLAGS = ['--max-semi-space-size=1', '--v8-pool-size=1', '--expose-gc'];
export const SMALL_NODE_ENV = { MALLOC_ARENA_MAX: '1', MALLOC_MMAP_THRESHOLD_: '4096', UV_THREADPOOL_SIZE: '1' };

export interface DetachedLaunch {
  /** Used in the name of the process's systemd scope, after "roam-". */
  name: string;
  /** Arguments to Node. */
  args: string[];
  cwd: string;
  env: Record<string, string>;
  /** The file that receives the process's standard error. */
  log: string;
}

/**
 * A shell script that runs its arguments in a new systemd scope, whose name is `$0`.
 *
 * Since version 253, systemd ends a whole scope, including the agent, when one process in it runs out of memory.
 * `OOMPolicy=continue` prevents that, but older versions refuse the setting, so the script tries with and without it.
 * If no scope can be created, for example without a session bus, the command runs without a scope.
 */
const RUN_IN_SCOPE_SCRIPT = `{
  for policy in --property=OOMPolicy=continue ""; do
    systemd-run --user --scope --quiet $policy true 2>/dev/null &&
      exec systemd-run --user --scope --quiet $policy --collect "--unit=$0" "--description=$0" "$@"
  done
  exec "$@"
} &`;

/**
 * Starts Node outside the caller's process tree, process group and terminal. It goes through a shell that exits at
 * once, so init adopts the child. Under systemd the child also leaves the caller's control group, because a logout, a
 * stopped service or the out-of-memory killer ends a whole control group. Returns a socket to the child's descriptor 3.
 */
export function startDetached({ name, args, cwd, env, log }: DetachedLaunch): Duplex {
  const isScoped = shouldUseScopes();
  const shellArgs = isScoped
    ? [RUN_IN_SCOPE_SCRIPT, `roam-${name}-${randomBytes(4).toString('hex')}`]
    : ['"$@" &', 'sh'];
  const logFile = openSync(log, 'a', 0o600);
  try {
    const shell = spawn('/bin/sh', ['-c', ...shellArgs, process.execPath, ...args], {
      cwd,
      env: isScoped ? { ...env, XDG_RUNTIME_DIR: process.env.XDG_RUNTIME_DIR } : env,
      detached: true,
      stdio: ['ignore', 'ignore', logFile, 'pipe'],
    });
    const channel = shell.stdio?.[3] as Duplex | undefined;
    shell.on('error', (error) => channel?.destroy(error));
    if (!channel) throw outOfDescriptorsError();
    return channel;
  } finally {
    closeSync(logFile);
  }
}

/**
 * Runs in the detached child: listens on its socket, and then reads what to launch from descriptor 3. Listening comes
 * first so that, if the server dies in between, no program is left running that a server cannot reach.
 */
export async function awaitLaunch<Launch>(listener: Server, socketName: string): Promise<Launch> {
  rmSync(socketName, { force: true });
  await once(listener.listen(socketName), 'listening');
  const launcher = new Socket({ fd: 3 });
  launcher.write('listening\n');
  return JSON.parse(Buffer.concat(await launcher.toArray()).toString());
}

/**
 * Runs in the parent, as the counterpart of `awaitLaunch`. Resolves when the child has read `launch`, or has failed to.
 */
export function launchDetached(detached: DetachedLaunch, launch: object): Promise<void> {
  const channel = startDetached(detached);
  channel.once('data', () => channel.end(JSON.stringify(launch)));
  return finished(channel, { writable: false });
}
