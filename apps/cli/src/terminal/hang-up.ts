import { closeSync } from 'node:fs';
import { isatty } from 'node:tty';

/** As it exits, Node restores its terminals, and aborts if one has hung up. It passes over those that are closed. */
export function exitQuietlyAfterHangUp(): void {
  const terminals = [0, 1, 2].filter(isatty);
  process.on('exit', () => {
    for (const descriptor of terminals) if (!isatty(descriptor)) closeSync(descriptor);
  });
}
