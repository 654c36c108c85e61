// Searches a session's terminal: its history, its screen, and the screen of a full-screen program.

import { type Part, partsWithRows } from '../parts.ts';
import { isRowless } from '../rowless-parts.ts';
import { contextIn, excerptOf, indexAt, lineStartsOf } from './excerpts.ts';
import { LINE_BREAKS } from './hard-wraps.ts';
import type { IndexedTerminal } from './indexed-terminal.ts';
import type { Matcher } from './matcher.ts';
import type { Hit, SearchRequest } from './request.ts';
import type { Finding, Steps } from './steps.ts';

export function* searchTerminal(terminal: IndexedTerminal, matcher: Matcher, request: SearchRequest): Finding<Hit> {
  const { after = -1, before = Number.POSITIVE_INFINITY, since = 0, order } = request;
  const { parts } = terminal;
  const wanted = new Set(partsWithRows(parts, after + 1, before));
  const indexes = [...parts.keys()];
  for (const index of order === 'newest' ? indexes.reverse() : indexes) {
    const part = parts[index];
    if (!part || !wanted.has(part) || (part.next && part.next.time < since)) continue;
    const dropped = index === 0 ? terminal.droppedBytes : 0;
    if (dropped > 0 && part.time >= since) yield { type: 'dropped', dropped };
    if (terminal.mayHaveMatch(part)) yield* searchPart(terminal, index, matcher, request);
  }
}

function* searchPart(terminal: IndexedTerminal, index: number, matcher: Matcher, request: SearchRequest): Finding<Hit> {
  const { after = -1, before = Number.POSITIVE_INFINITY, since = 0, context = 0, order, sources } = request;
  const part = terminal.parts[index];
  if (!part) return;
  const { text, ownLength, rowCount, continues, wraps, times, timeStarts, alternateFrom } =
    yield* terminal.textOf(part);
  if (rowCount === 0) return;

  // A line that began in the part before is searched from its start, so that it is found once, and shown whole.
  const earlier = continues ? yield* textBefore(terminal, index, 1, true) : '';
  const lead = earlier.slice(lineStartsOf(earlier).at(-1));
  const searched = lead + text;
  const ownEnd = lead.length + ownLength;
  const spans = matcher
    .find(searched)
    .filter(({ start, end }) => start >= lead.length && (start < ownEnd || end === ownEnd));
  if (spans.length === 0) return;

  const rowStarts = [...lineStartsOf(text), ...wraps].sort((a, b) => a - b);
  const above = context > 0 ? yield* textBefore(terminal, index, context, continues) : '';
  const below = context > 0 ? yield* textAfter(terminal, index, context) : '';
  const contextOf = context > 0 ? contextIn(above + text.slice(0, ownLength) + below, context) : undefined;
  const shift = above.length - lead.length;

  for (const span of order === 'newest' ? spans.reverse() : spans) {
    const rowIndex = Math.min(indexAt(rowStarts, span.start - lead.length), rowCount - 1);
    const row = part.firstRow + rowIndex;
    const source = rowIndex < alternateFrom ? 'terminal' : 'screen';
    if (row <= after || row >= before || !sources.includes(source)) continue;
    const time = yield* terminal.resolveTime(index, times[indexAt(timeStarts, rowIndex)] ?? part.time);
    if (time < since) continue;
    const around = contextOf?.({ start: span.start + shift, end: span.end + shift });
    yield { type: 'match', source, row, time, ...excerptOf(searched, span), context: around };
  }
}

/** Context stops after this much text from other parts, even if it has too few lines, as in one endless line. */
const MAX_NEIGHBOUR_LENGTH = 2_000_000;

const hasRows = (part: Part) => !isRowless(part);

const isEnough = (text: string, lines: number) =>
  text.length > MAX_NEIGHBOUR_LENGTH || text.split(LINE_BREAKS, lines + 3).length === lines + 3;

/** Returns text that ends where a part's text starts, with more than `lines` lines if there are so many. */
function* textBefore(terminal: IndexedTerminal, index: number, lines: number, continues: boolean): Steps<string> {
  let collected = '';
  let isJoined = continues;
  for (const part of terminal.parts.slice(0, index).filter(hasRows).reverse()) {
    const { text, ownLength, rowCount, continues: partContinues } = yield* terminal.textOf(part);
    if (rowCount === 0) continue;
    collected = text.slice(0, ownLength) + (isJoined ? '' : '\n') + collected;
    isJoined = partContinues;
    if (isEnough(collected, lines)) break;
  }
  return collected;
}

function* textAfter(terminal: IndexedTerminal, index: number, lines: number): Steps<string> {
  let collected = '';
  for (const part of terminal.parts.slice(index + 1).filter(hasRows)) {
    const { text, ownLength, rowCount, continues } = yield* terminal.textOf(part);
    if (rowCount > 0) collected += (continues ? '' : '\n') + text.slice(0, ownLength);
    // A match that spans hard wraps may end in the first few of these lines.
    if (isEnough(collected, 2 * lines + 100)) break;
  }
  return collected;
}

/** Returns the row that the terminal had reached at a time. */
export function* rowAtTime(terminal: IndexedTerminal, time: number): Steps<number> {
  const part = terminal.parts.findLast((candidate) => candidate.time <= time) ?? terminal.parts[0];
  if (!part || isRowless(part)) return part?.firstRow ?? 0;
  const { times, timeStarts, alternateFrom } = yield* terminal.textOf(part);
  const rowIndex = timeStarts[times.findIndex((rowTime) => rowTime >= time)] ?? alternateFrom;
  return part.firstRow + Math.max(Math.min(rowIndex, alternateFrom - 1), 0);
}
