import { closeSync } from 'node:fs';
import { isatty } from 'node:tty';

/**
 * On exit, Node restores the settings of its terminals, and aborts if a terminal has hung up. Node skips closed
 * descriptors, so this closes the descriptors of any terminal that has hung up.
 */
export function exitQuietlyAfterHangUp(): void {
  const terminals = [0, 1, 2].filter(isatty);
  process.on('exit', () => {
    for (const descriptor of terminals) if (!isatty(descriptor)) closeSync(descriptor);
  });
}
