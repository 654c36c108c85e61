// Remembers the sessions that this CLI attached to last, for `roam attach` with no id and for the switcher.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as is from '@roam/dashboard/schema';
import type { Home } from '@roam/home/home';

/** Enough for the sessions of several servers, since the file does not say which server a session is on. */
const MAX_SESSIONS = 100;

const path = (home: Home) => join(home.root, 'recent-sessions.json');

/** Returns session ids, the most recent first. A missing or damaged file counts as empty. */
export function recentSessions(home: Home): string[] {
  try {
    const ids: unknown = JSON.parse(readFileSync(path(home), 'utf8'));
    return is.array(is.string)(ids) ? ids : [];
  } catch {
    return [];
  }
}

export function rememberAttached(home: Home, id: string): void {
  const ids = [...new Set([id, ...recentSessions(home)])].slice(0, MAX_SESSIONS);
  try {
    writeFileSync(path(home), JSON.stringify(ids), { mode: 0o600 });
  } catch {
    // A full disk must not keep anyone from attaching.
  }
}
