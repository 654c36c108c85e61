import type { Finding } from '@roam/home/upkeep';
import { messageOf, RoamError } from '@roam/protocol/errors';
import { execa } from 'execa';

export type Outcome = Omit<Finding, 'check'>;
export type Variables = Record<string, string>;

export const ANSWER_MS = 20_000;

export const ok = (text: string): Outcome => ({ status: 'ok', text, remedy: null });
export const warning = (text: string, remedy: string): Outcome => ({ status: 'warning', text, remedy });
export const failure = (text: string, remedy: string): Outcome => ({ status: 'failure', text, remedy });

/** A check that throws has failed, and the others go on. */
export async function finding(check: string, look: () => Outcome | Promise<Outcome>): Promise<Finding> {
  try {
    return { check, ...(await look()) };
  } catch (error) {
    return {
      check,
      status: 'failure',
      text: messageOf(error),
      remedy: error instanceof RoamError ? error.remedy : null,
    };
  }
}

/** Runs a short command with no terminal. */
export function ask([program = '', ...args]: string[], env: Variables) {
  const quiet = { stdin: 'ignore', reject: false, detached: true, extendEnv: false } as const;
  return execa(program, args, { ...quiet, env, cwd: env.HOME, timeout: ANSWER_MS, killSignal: 'SIGKILL' });
}
