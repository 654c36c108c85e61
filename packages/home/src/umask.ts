// roam stores a umask inside an environment, as an extra variable that is removed before a program starts. Everything
// that runs with a session's environment therefore gets the session's umask too: a respawn, git in its worktree, its
// background processes, and the agents that it starts.

import { readFileSync } from 'node:fs';

type Variables = Record<string, string>;

/** The variable's value is in octal. */
export const UMASK_VARIABLE = 'ROAM_UMASK';

/** The umask for roam's own files, which hold keys and environments. */
export const PRIVATE_UMASK = 0o077;

/** Returns the umask that a login gets before the shell's start-up files run. */
function systemUmask(): string {
  try {
    return /^\s*UMASK\s+([0-7]+)/m.exec(readFileSync('/etc/login.defs', 'utf8'))?.[1] ?? '022';
  } catch {
    return '022';
  }
}

export function readUmask(env: Variables): number {
  const octal = env[UMASK_VARIABLE] ?? '';
  return Number.parseInt(/^0*[0-7]{1,3}$/.test(octal) ? octal : systemUmask(), 8);
}

export function withUmask(env: Variables, umask: number | undefined): Variables {
  return umask === undefined ? env : { ...env, [UMASK_VARIABLE]: umask.toString(8) };
}

/** Takes the umask out of an environment, because holders and runners expect the two separately. */
export function splitUmask(variables: Variables): { env: Variables; umask: number } {
  const { [UMASK_VARIABLE]: _, ...env } = variables;
  return { env, umask: readUmask(variables) };
}

/**
 * Calls `spawn` with this umask set. A child inherits the umask when it is created, so `spawn` must start the child
 * synchronously.
 */
export function runWithUmask<Child>(umask: number, spawn: () => Child): Child {
  const own = process.umask(umask);
  try {
    return spawn();
  } finally {
    process.umask(own);
  }
}

/** Returns this process's umask. Node can read the umask only by setting it, so this sets it and then restores it. */
export const currentUmask = () => {
  const umask = process.umask(PRIVATE_UMASK);
  process.umask(umask);
  return umask;
};
