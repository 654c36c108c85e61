import type { Session } from '@roam/protocol/schemas';
import { matchesFilter } from '@roam/protocol/session-text';
import { findSessions } from '../../terminal/find-sessions.ts';

const FILTER_WORD = /(?<!\S)[asgm]:(?:"[^"]*"?|\S)*/gi;

/**
 * Returns the sessions that the switcher of `roam attach` would find, followed by those that have the text in their folder
 * or command. Words such as `s:working` narrow both.
 */
export function matchSessions(all: Session[], text: string, recent: string[]): Session[] {
  const filter = text.match(FILTER_WORD)?.join(' ') ?? '';
  const letters = text.replace(FILTER_WORD, '').trim();
  const sessions = all.filter((session) => matchesFilter(session, filter));
  return [
    ...new Set([
      ...findSessions(sessions, letters, recent),
      ...sessions.filter((session) => matchesFilter(session, letters)),
    ]),
  ];
}
