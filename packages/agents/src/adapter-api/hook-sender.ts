// For the plugins that roam loads into an agent CLI. This code runs in the CLI's own process.

import { spawn } from 'node:child_process';

const TIMEOUT_MS = 10_000;

function runHook(source: string, payload: object): Promise<unknown> {
  return new Promise((resolve) => {
    const hook = spawn(`${process.env.ROAM_HOME}/hook`, [source], {
      stdio: ['pipe', 'ignore', 'ignore'],
      timeout: TIMEOUT_MS,
    });
    hook.on('error', resolve).on('close', resolve);
    hook.stdin.on('error', () => {}).end(JSON.stringify(payload));
  });
}

/** Returns a function that runs roam's hook. Hooks run one at a time and in order, and a failure never reaches the CLI. */
export function createHookSender(source: string) {
  let last: Promise<unknown> = Promise.resolve();
  return (payload: object | Promise<object | undefined>): Promise<unknown> => {
    last = last
      .then(() => payload)
      .then((ready) => ready && runHook(source, ready))
      .catch(() => {});
    return last;
  };
}
