import { useStore } from '@nanostores/react';
import { connection } from './live-sessions.ts';

const begun = new Set<string>();

/** A browser never tries again for code that it once failed to load, so none is asked for while the server is away. */
export function useLoadable(part: string): boolean {
  if (useStore(connection).state === 'live') begun.add(part);
  return begun.has(part);
}
