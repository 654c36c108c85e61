// What clients need to know about a search, without loading the schemas.

import { MAX_SEARCH_LENGTH } from './limits.ts';

export const SEARCH_SOURCES = ['terminal', 'screen', 'conversation'] as const;

/** The most lines of context on each side of a match. */
export const MAX_CONTEXT_LINES = 50;

/**
 * Returns a case-insensitive pattern for literal text, or for a regular expression. The server searches with it and
 * clients highlight with it, so both find the same matches. A client must not run a user's regular expression, which
 * may never finish: a match says where it starts and ends.
 */
export function searchPattern(text: string, { regex = false } = {}): RegExp {
  return new RegExp(regex ? text : text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'), 'giu');
}

/** What a view that opens at a match looks for. Views find only plain text, so for a regular expression it is the match. */
export function textToFind(
  search: { text: string; regex?: boolean },
  { text, start, end }: { text: string; start: number; end: number },
): string {
  return search.regex ? text.slice(start, end).slice(0, MAX_SEARCH_LENGTH) : search.text;
}
