// A umask travels with its environment, as one more variable that no session is given. So whatever runs with a
// session's environment gets its umask too: a respawn, git in its worktree, its processes and the agents that it starts.

import { readFileSync } from 'node:fs';

type Variables = Record<string, string>;

/** Its value is octal. */
export const UMASK_VARIABLE = 'ROAM_UMASK';

/** For roam's own files, which hold keys and environments. */
export const PRIVATE_UMASK = 0o077;

/** What the system gives a login, before the shell's start-up files. */
function systemUmask(): string {
  try {
    return /^\s*UMASK\s+([0-7]+)/m.exec(readFileSync('/etc/login.defs', 'utf8'))?.[1] ?? '022';
  } catch {
    return '022';
  }
}

export function umaskOf(env: Variables): number {
  const octal = env[UMASK_VARIABLE] ?? '';
  return Number.parseInt(/^0*[0-7]{1,3}$/.test(octal) ? octal : systemUmask(), 8);
}

export function withUmask(env: Variables, umask: number | undefined): Variables {
  return umask === undefined ? env : { ...env, [UMASK_VARIABLE]: umask.toString(8) };
}

/** The environment and the umask as a holder or a runner takes them. */
export function splitUmask(variables: Variables): { env: Variables; umask: number } {
  const { [UMASK_VARIABLE]: _, ...env } = variables;
  return { env, umask: umaskOf(variables) };
}

/** A child takes its parent's umask, so `spawn` must start the child before it returns. */
export function underUmask<Child>(umask: number, spawn: () => Child): Child {
  const own = process.umask(umask);
  try {
    return spawn();
  } finally {
    process.umask(own);
  }
}

/** Node can read a umask only by setting one. */
export const ownUmask = () => {
  const umask = process.umask(PRIVATE_UMASK);
  process.umask(umask);
  return umask;
};
