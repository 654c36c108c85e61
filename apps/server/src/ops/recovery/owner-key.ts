import { readFileSync, rmSync } from 'node:fs';
import type { Home } from '@roam/home/home';

/** Deletes an owner key that no command could send, so that the server makes a new one. Commands read it for each request. */
export function discardDamagedOwnerKey(home: Home): void {
  try {
    if (/^[\w-]{43}$/.test(readFileSync(home.ownerKey, 'utf8').trim())) return;
  } catch {
    // It is missing or unreadable.
  }
  rmSync(home.ownerKey, { force: true, recursive: true });
}
