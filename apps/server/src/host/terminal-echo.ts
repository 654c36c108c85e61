import { platform } from '@roam/home/platform/current';
import { runBriefly } from './programs/spawn.ts';

const STTY_TIMEOUT_MS = 2000;
const TERMINAL_PATH = /^\/dev\/(pts\/|ttys)\d+$/;

/**
 * Whether a process's terminal is reading a whole line without echoing it, as it does for a password. A program that
 * draws its own input turns echo off too, but reads key by key.
 */
export async function readsHiddenLine(pid: number): Promise<boolean> {
  const terminal = (await platform.openFiles(pid)).find((path) => TERMINAL_PATH.test(path));
  if (!terminal) return false;
  // The flag that names a terminal is -F in GNU's stty and -f in BSD's, but both read standard input.
  const env = { PATH: process.env.PATH ?? '/bin:/usr/bin' };
  const { stdout } = await runBriefly('/bin/sh', ['-c', 'stty -a < "$0"', terminal], env, { timeout: STTY_TIMEOUT_MS });
  const settings = `${stdout}`.split(/\s+/);
  return settings.includes('icanon') && settings.includes('-echo');
}
