// Remembers which dialog this CLI last printed for each session, so that `roam answer` does not answer a different
// dialog from the one that the user read.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as is from '@roam/dashboard/schema';
import { findHome } from '@roam/home/home';
import type { Session } from '@roam/protocol/schemas';

const MAX_SESSIONS = 200;

/** Pairs of a session id and a dialog id, with the most recently shown last. */
const fileSchema = is.array((value): value is [string, string] => is.array(is.string)(value) && value.length === 2);

const path = () => join(findHome().root, 'shown-dialogs.json');

/** Returns dialog ids by session id. A missing or damaged file counts as empty. */
function read(): Map<string, string> {
  try {
    const pairs: unknown = JSON.parse(readFileSync(path(), 'utf8'));
    return new Map(fileSchema(pairs) ? pairs : []);
  } catch {
    return new Map();
  }
}

export const lastShownDialog = (sessionId: string) => read().get(sessionId);

export function rememberShownDialogs(sessions: Pick<Session, 'id' | 'prompt'>[]): void {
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
