// What the checks of `roam doctor` share. A finding is shown after its check's name, so its text may say "it".

import type { Finding } from '@roam/home/admin';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import { execa } from 'execa';

export type CheckResult = Omit<Finding, 'check'>;
export type Variables = Record<string, string>;

export const TIMEOUT_MS = 20_000;

export const ok = (text: string): CheckResult => ({ status: 'ok', text, remedy: null });
export const warning = (text: string, remedy: string): CheckResult => ({ status: 'warning', text, remedy });
export const failure = (text: string, remedy: string): CheckResult => ({ status: 'failure', text, remedy });

/** Runs one check. If the check throws, the result is a failure, so the other checks still run. */
export async function runCheck(check: string, inspect: () => CheckResult | Promise<CheckResult>): Promise<Finding> {
  try {
    return { check, ...(await inspect()) };
  } catch (error) {
    return {
      check,
      status: 'failure',
      text: errorMessage(error),
      remedy: error instanceof RoamError ? error.remedy : null,
    };
  }
}

/** Runs a short command with no terminal. */
export function runQuietly([program = '', ...args]: string[], env: Variables) {
  const quiet = { stdin: 'ignore', reject: false, detached: true, extendEnv: false } as const;
  return execa(program, args, { ...quiet, env, cwd: env.HOME, timeout: TIMEOUT_MS, killSignal: 'SIGKILL' });
}
