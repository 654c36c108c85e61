// The one place where the server starts a program and waits for it. Holders and runners outlive the server, and are
// started by `host/holders/launch.ts`.

import { withDescriptorsFor } from '@roam/home/platform/file-descriptors';
import { readUmask, runWithUmask } from '@roam/home/umask';
import { execa, type Options } from 'execa';

type Variables = Record<string, string>;

/** Starts a program with only the variables in `env`, and with the umask that they name. A failure does not reject. */
export function spawnProgram<const Given extends Options>(
  program: string,
  args: string[],
  env: Variables,
  options: Given,
) {
  return runWithUmask(readUmask(env), () => execa(program, args, { ...options, env, extendEnv: false, reject: false }));
}

/** Runs a program that needs no input, and kills it if it takes longer than `timeout` milliseconds. */
export function runBriefly(
  program: string,
  args: string[],
  env: Variables,
  options: { cwd?: string; timeout: number },
) {
  return withDescriptorsFor('program', () =>
    spawnProgram(program, args, env, { ...options, stdin: 'ignore', killSignal: 'SIGKILL' }),
  );
}
