// A fork keeps its hand-over, because a rewind to its start takes away the message that held it.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const FILE = 'hand-over.md';

export function keepHandOver(sessionFolder: string, text: string): void {
  mkdirSync(sessionFolder, { recursive: true, mode: 0o700 });
  writeFileSync(join(sessionFolder, FILE), text, { mode: 0o600 });
}

/** Returns '' if the session got none. */
export function readHandOver(sessionFolder: string): string {
  const path = join(sessionFolder, FILE);
  return existsSync(path) ? readFileSync(path, 'utf8') : '';
}
