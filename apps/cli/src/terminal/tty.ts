// Terminal handling that `roam attach` and the dashboard share.

import { DEFAULT_SIZE, type Size } from '@roam/protocol/terminal';

export const SAVE_TITLE = '\x1b[22;0t';
export const RESTORE_TITLE = '\x1b[23;0t';

const FATAL_SIGNALS = { SIGHUP: 1, SIGINT: 2, SIGQUIT: 3, SIGUSR2: 12, SIGALRM: 14, SIGTERM: 15 };

/** Turns fatal signals into a normal exit, so that `exit` listeners can restore the terminal. */
export function exitOnSignals(shouldExit: (signal: string) => boolean = () => true): void {
  for (const [signal, number] of Object.entries(FATAL_SIGNALS))
    process.on(signal, () => shouldExit(signal) && process.exit(128 + number));
  // The end of stdin means that the terminal is gone.
  for (const event of ['end', 'error']) process.stdin.on(event, () => process.exit(1));
}

/** Returns the terminal's size, or the default size if the terminal reports zero because it does not know. */
export const terminalSize = (): Size => ({
  cols: process.stdout.columns || DEFAULT_SIZE.cols,
  rows: process.stdout.rows || DEFAULT_SIZE.rows,
});
