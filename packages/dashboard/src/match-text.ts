// How every client words a search and its matches.

import type { Match } from '@roam/protocol/history';

/** The ages that the dashboards offer for a search's `since`. */
export const SEARCH_AGES = [
  { since: undefined, label: 'Any time' },
  { since: '1h', label: 'Past hour' },
  { since: '1d', label: 'Past day' },
  { since: '7d', label: 'Past week' },
  { since: '30d', label: 'Past 30 days' },
] as const;

/** The numbers of lines around a match that the dashboards offer. */
export const SEARCH_CONTEXTS = [0, 1, 3, 10];

export const contextLabel = (lines: number) =>
  lines === 0 ? 'No context' : `${lines} ${lines === 1 ? 'line' : 'lines'} of context`;

/** Says where in its session a match is: "row 12", "screen", "reply" or "Bash output". */
export function placeOf({ source, row, entry }: Match): string {
  if (entry) return [entry.isUndone && 'undone', entry.tool, entry.field].filter(Boolean).join(' ');
  return source === 'screen' ? 'screen' : `row ${row}`;
}

/** The local time to the minute, as "2026-01-31 09:05". It has one width, so that it lines up in a list. */
export function minuteOf(time: string): string {
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace('T', ' ');
}

/** Splits a matching line around its match. At most `maxBefore` characters precede it, so that it shows in a narrow list. */
export function splitAtMatch(
  { text, start, end }: Match,
  maxBefore: number,
): [before: string, found: string, after: string] {
  const before = text.slice(0, start);
  const shown = before.length > maxBefore ? before.trimStart() : before;
  return [shown.length > maxBefore ? `…${shown.slice(-maxBefore)}` : shown, text.slice(start, end), text.slice(end)];
}
