// Remembers how far this device has read each session, as an offset into the session's output.

import { storageKey } from '../../api/client.ts';
import { sessions } from '../../api/live-sessions.ts';

export const UNREAD_LABEL = 'Since you left';

const PREFIX = `${storageKey('read')}:`;

export function loadReadOffset(sessionId: string): number | undefined {
  return Number(localStorage.getItem(PREFIX + sessionId)) || undefined;
}

export function saveReadOffset(sessionId: string, offset: number): void {
  localStorage.setItem(PREFIX + sessionId, `${offset}`);
}

export function forgetRemovedSessions(): void {
  const isRemoved = (key: string) => sessions.get()?.every(({ id }) => key !== PREFIX + id);
  for (const key of Object.keys(localStorage))
    if (key.startsWith(PREFIX) && isRemoved(key)) localStorage.removeItem(key);
}
