import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, openSync, rmSync } from 'node:fs';
import { type Server, Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { finished } from 'node:stream/promises';
import { outOfDescriptorsError } from './descriptors.ts';
import { platform } from './platform/current.ts';
import { wantsScopes } from './systemd.ts';

/** What describes the account, and not the terminal, tool or service that roam happened to be started from. */
const ACCOUNT_VARIABLE = /^(HOME|USER|LOGNAME|SHELL|TZ|TMPDIR|LANG|LC_(?!TERMINAL)\w+|XDG_\w+_(HOME|DIR))$/;

export function accountVariables(): Record<string, string> {
  const own = Object.entries(process.env).filter(([name]) => ACCOUNT_VARIABLE.test(name));
  const all = [...own, ['SSH_AUTH_SOCK', platform.sshAgent()]];
  return Object.fromEntries(all.filter(([, value]) => value));
}

/** These keep a holder or a runner small, and cost a flood little. glibc gives back only what it maps, and keeps a heap for each thread. */
export const SMALL_NODE_FLAGS = ['--max-semi-space-size=1', '--v8-pool-size=1', '--expose-gc'];
export const SMALL_NODE_ENV = { MALLOC_ARENA_MAX: '1', MALLOC_MMAP_THRESHOLD_: '4096', UV_THREADPOOL_SIZE: '1' };

export interface Detached {
  /** What systemd calls its scope, after "roam-". */
  name: string;
  /** Arguments to Node. */
  args: string[];
  cwd: string;
  env: Record<string, string>;
  /** Takes its standard error. */
  log: string;
}

/**
 * From version 253, systemd would end a whole scope, agent and all, when one build in it runs out of memory; before
 * that it refuses the setting. A scope that cannot be had, as without a session bus, is no reason not to start.
 */
const IN_SCOPE = `{
  for policy in --property=OOMPolicy=continue ""; do
    systemd-run --user --scope --quiet $policy true 2>/dev/null &&
      exec systemd-run --user --scope --quiet $policy --collect "--unit=$0" "--description=$0" "$@"
  done
  exec "$@"
} &`;

/**
 * Starts Node outside the caller's process tree, group and terminal: the shell in between ends at once, so init adopts
 * the child. Under systemd it leaves the caller's control group too, which a logout, a stopped service or the
 * out-of-memory killer ends as a whole. Returns a socket to the child's descriptor 3.
 */
export function startDetached({ name, args, cwd, env, log }: Detached): Duplex {
  const isScoped = wantsScopes();
  const line = isScoped ? [IN_SCOPE, `roam-${name}-${randomBytes(4).toString('hex')}`] : ['"$@" &', 'sh'];
  const logFile = openSync(log, 'a', 0o600);
  try {
    const shell = spawn('/bin/sh', ['-c', ...line, process.execPath, ...args], {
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

/** In the child: listens before it asks what to run, so that a server that dies in between never leaves a program out of reach. */
export async function awaitLaunch<Launch>(listener: Server, socketName: string): Promise<Launch> {
  rmSync(socketName, { force: true });
  await once(listener.listen(socketName), 'listening');
  const launcher = new Socket({ fd: 3 });
  launcher.write('listening\n');
  return JSON.parse(Buffer.concat(await launcher.toArray()).toString());
}

/** In the server: the other half of that. Resolves once the child has taken the launch, or has failed to. */
export function launchDetached(detached: Detached, launch: object): Promise<void> {
  const channel = startDetached(detached);
  channel.once('data', () => channel.end(JSON.stringify(launch)));
  return finished(channel, { writable: false });
}
