import { platform } from '@roam/home/platform/current';
import { runBriefly } from './programs/spawn.ts';

const STTY_TIMEOUT_MS = 2000;
const TERMINAL_PATH = /^\/dev\/(pts\/|ttys)\d+$/;

export interface TerminalModes {
  /** The program gets whole lines. One that draws its own input reads key by key instead. */
  readsLines: boolean;
  echoes: boolean;
}

/** Returns the modes of a process's terminal, or undefined if it has none. */
export async function readTerminalModes(pid: number): Promise<TerminalModes | undefined> {
  const terminal = (await platform.openFiles(pid)).find((path) => TERMINAL_PATH.test(path));
  if (!terminal) return undefined;
  // The flag that names a terminal is -F in GNU's stty and -f in BSD's, but both read standard input.
  const env = { PATH: process.env.PATH ?? '/bin:/usr/bin' };
  const { stdout } = await runBriefly('/bin/sh', ['-c', 'stty -a < "$0"', terminal], env, { timeout: STTY_TIMEOUT_MS });
  const settings = `${stdout}`.split(/\s+/);
  return { readsLines: settings.includes('icanon'), echoes: !settings.includes('-echo') };
}
