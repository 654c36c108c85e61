// Cuts what a result shows out of the text that was searched.

import type { Match } from '@roam/protocol/history';
import { joinHardWraps, LINE_BREAKS } from './hard-wraps.ts';

export interface Span {
  start: number;
  end: number;
}

/** A result has at most this many characters of its line on each side of the match. */
const SIDE_LENGTH = 200;
/** A longer match of a regular expression, and a longer line of context, are cut to this many characters. */
const MAX_SHOWN_LENGTH = 500;

/** Cutting text can split a surrogate pair. */
const withoutLoneSurrogates = (text: string) => text.replace(/^\p{Surrogate}|\p{Surrogate}$/gu, '');

/** Returns where the result for a match that ends at `end` stops. */
export function shownEnd(text: string, end: number): number {
  const after = text.slice(end, end + SIDE_LENGTH);
  const lineEnd = after.search(LINE_BREAKS);
  return end + (lineEnd < 0 ? after.length : lineEnd);
}

export function excerptOf(text: string, { start, end }: Span): Pick<Match, 'text' | 'start' | 'end'> {
  const lineStart = text.slice(Math.max(start - SIDE_LENGTH, 0), start).split(LINE_BREAKS);
  const before = withoutLoneSurrogates(lineStart.at(-1) ?? '');
  const whole = text.slice(start, end);
  const joined = whole.search(LINE_BREAKS) < 0 ? whole : joinHardWraps(whole);
  const found = withoutLoneSurrogates(joined.slice(0, MAX_SHOWN_LENGTH));
  const after = found === joined ? withoutLoneSurrogates(text.slice(end, shownEnd(text, end)).trimEnd()) : '';
  return { text: before + found + after, start: before.length, end: before.length + found.length };
}

/** Returns the index of the last of the ascending `starts` that is at most `position`, or -1. */
export function indexAt(starts: number[], position: number): number {
  let [low, high] = [0, starts.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((starts[middle] as number) <= position) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export const lineStartsOf = (text: string) => [0, ...Array.from(text.matchAll(LINE_BREAKS), ({ index }) => index + 1)];

/** Returns a function that gives up to `count` lines on each side of a match in this text. */
export function contextIn(text: string, count: number): (span: Span) => Match['context'] {
  const starts = lineStartsOf(text);
  const lines = (from: number, to: number) =>
    starts.slice(from, to).map((start, index) => {
      const end = Math.min((starts[from + index + 1] ?? text.length + 1) - 1, start + MAX_SHOWN_LENGTH);
      return withoutLoneSurrogates(text.slice(start, end)).trimEnd();
    });
  return ({ start, end }) => {
    const [first, last] = [indexAt(starts, start), indexAt(starts, end)];
    return { before: lines(Math.max(first - count, 0), first), after: lines(last + 1, last + 1 + count) };
  };
}
