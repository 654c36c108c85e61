// What `roam attach` and the dashboard both need of the terminal that they take over.

import { DEFAULT_SIZE, type Size } from '@roam/protocol/terminal';

export const SAVE_TITLE = '\x1b[22;0t';
export const RESTORE_TITLE = '\x1b[23;0t';

const ENDING_SIGNALS = { SIGHUP: 1, SIGINT: 2, SIGQUIT: 3, SIGUSR2: 12, SIGALRM: 14, SIGTERM: 15 };

/** Makes every end an ordinary exit, whose listeners can give the terminal back. */
export function endOnSignals(isMeant: (signal: string) => boolean = () => true): void {
  for (const [signal, number] of Object.entries(ENDING_SIGNALS))
    process.on(signal, () => isMeant(signal) && process.exit(128 + number));
  // The terminal itself is gone.
  for (const event of ['end', 'error']) process.stdin.on(event, () => process.exit(1));
}

/** A terminal that does not know its size reports zero. */
export const ownSize = (): Size => ({
  cols: process.stdout.columns || DEFAULT_SIZE.cols,
  rows: process.stdout.rows || DEFAULT_SIZE.rows,
});
