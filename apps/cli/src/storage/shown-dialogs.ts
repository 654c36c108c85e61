// Remembers which dialog of each session this CLI last printed, so that `roam answer` does not answer another.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findHome } from '@roam/home/home';
import type { Session } from '@roam/protocol/schemas';

const MAX_SESSIONS = 200;

const path = () => join(findHome().root, 'shown-dialogs.json');

/** Dialog ids by session id, the most recently shown last. */
function read(): Map<string, string> {
  try {
    return new Map(JSON.parse(readFileSync(path(), 'utf8')));
  } catch {
    return new Map();
  }
}

export const lastShownDialog = (sessionId: string) => read().get(sessionId);

/** Call with the sessions that a command prints. */
export function noteShown(sessions: Pick<Session, 'id' | 'prompt'>[]): void {
  const shown = read();
  const changed = sessions.filter(({ id, prompt }) => shown.get(id) !== prompt?.id);
  if (changed.length === 0) return;
  for (const { id, prompt } of changed) {
    shown.delete(id);
    if (prompt) shown.set(id, prompt.id);
  }
  try {
    writeFileSync(path(), JSON.stringify([...shown].slice(-MAX_SESSIONS)), { mode: 0o600 });
  } catch {
    // A full disk must not keep anyone from looking at a session.
  }
}
