import type { UnsentStorage } from '@roam/dashboard/unsent';
import { storageKey } from './client.ts';

// The prefix ends with a space, which a path cannot contain, so one server's prefix is never the start of another's.
const PREFIX = `${storageKey('unsent')} `;

export const unsentStorage: UnsentStorage = {
  keys: () => Object.keys(localStorage).flatMap((name) => (name.startsWith(PREFIX) ? name.slice(PREFIX.length) : [])),
  read: (key) => localStorage.getItem(PREFIX + key) ?? undefined,
  write: (key, text) => localStorage.setItem(PREFIX + key, text),
  delete: (key) => localStorage.removeItem(PREFIX + key),
};
