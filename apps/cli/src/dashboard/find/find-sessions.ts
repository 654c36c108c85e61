import type { Session } from '@roam/protocol/schemas';
import { matchesFilter } from '@roam/protocol/session-text';
import fuzzysort from 'fuzzysort';

const FILTER_WORD = /(?<!\S)[asg]:(?:"[^"]*"?|\S)*/gi;

const needsInput = ({ state }: Session) => Number(state === 'needs-input');

/**
 * Returns the sessions whose names have the text's letters in order, best first. They are followed by the sessions that
 * have the text in their folder, branch or command. Words such as `s:working` narrow both.
 */
export function findSessions(all: Session[], text: string): Session[] {
  const filter = text.match(FILTER_WORD)?.join(' ') ?? '';
  const letters = text.replace(FILTER_WORD, '').trim();
  const sessions = all
    .filter((session) => matchesFilter(session, filter))
    .sort((a, b) => needsInput(b) - needsInput(a) || a.position - b.position);
  if (!letters) return sessions;
  const byName = fuzzysort.go(letters, sessions, { key: 'name', threshold: 0, limit: 0 }).map(({ obj }) => obj);
  return [...new Set([...byName, ...sessions.filter((session) => matchesFilter(session, letters))])];
}
