import { readFileSync, rmSync } from 'node:fs';
import type { Home } from '@roam/home/home';

/**
 * Deletes a malformed owner key, so that the server creates a new one. That is safe, because commands read the key
 * again for each request.
 */
export function discardDamagedOwnerKey(home: Home): void {
  try {
    if (/^[\w-]{43}$/.test(readFileSync(home.ownerKey, 'utf8').trim())) return;
  } catch {
    // The key file is missing or unreadable, which counts as damaged.
  }
  rmSync(home.ownerKey, { force: true, recursive: true });
}
