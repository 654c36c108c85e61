import { useStore } from '@nanostores/react';
import { connection } from './live-sessions.ts';

const allowedParts = new Set<string>();

/**
 * Returns true once it is safe to import a lazy part of the app. A browser never retries a failed import, so no import
 * starts until the server is reachable.
 */
export function useCanLoadCode(part: string): boolean {
  if (useStore(connection).state === 'live') allowedParts.add(part);
  return allowedParts.has(part);
}
