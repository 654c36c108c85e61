import type { SearchQuery } from '@roam/protocol/history';
import { searchPattern } from '@roam/protocol/search-pattern';
import type { Row } from '@roam/terminal/emulator';
import type { Journal } from './journal.ts';
import { droppedBytes, listParts, type Part, partsWithRows, playRows } from './parts.ts';

type Hit = { type: 'match'; row: number; text: string };
export type SearchResult = Hit | { type: 'dropped'; dropped: number };

/** A result has at most this many characters of its line on each side of the match. */
const CONTEXT_LENGTH = 200;

/** Yields the matches of one part at a time, so that other requests get a turn in between. */
export function* search(journal: Journal, query: SearchQuery): Generator<SearchResult[]> {
  const { after = -1, before = Number.POSITIVE_INFINITY, order } = query;
  const inOrder = <Item>(items: Item[]) => (order === 'newest' ? items.reverse() : items);
  const all = listParts(journal);
  const dropped = droppedBytes(journal, all);
  let remaining = query.limit ?? Number.POSITIVE_INFINITY;
  for (const part of inOrder(partsWithRows(all, after + 1, before))) {
    if (remaining === 0) return;
    if (part === all[0] && dropped > 0) yield [{ type: 'dropped', dropped }];
    const hits = searchPart(journal, part, searchPattern(query.text)).filter(({ row }) => row > after && row < before);
    const results = inOrder(hits).slice(0, remaining);
    remaining -= results.length;
    yield results;
  }
}

function searchPart(journal: Journal, part: Part, pattern: RegExp): Hit[] {
  const pieces: string[] = [];
  const numbers: number[] = [];
  const ends: number[] = [];
  const onRow = ({ text, wrapped }: Row, number: number) => {
    const piece = wrapped ? text : `\n${text}`;
    pieces.push(piece);
    numbers.push(number);
    ends.push((ends.at(-1) ?? 0) + piece.length);
  };
  const { emulator, nextRow } = playRows(journal, part, { onRow });
  // The part's last line may wrap onto rows that belong to the next part. Those are added, so a match can end in them.
  for (const { text, wrapped } of nextRow === part.next?.firstRow ? emulator.normalScreen() : []) {
    if (!wrapped) break;
    pieces.push(text);
  }

  const text = pieces.join('');
  const hits: Hit[] = [];
  let index = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    while ((ends[index] ?? Number.POSITIVE_INFINITY) <= match.index) index++;
    const row = numbers[index];
    if (row === undefined) break;
    const before =
      text
        .slice(Math.max(match.index - CONTEXT_LENGTH, 0), match.index)
        .split('\n')
        .at(-1) ?? '';
    const [after = ''] = text.slice(pattern.lastIndex, pattern.lastIndex + CONTEXT_LENGTH).split('\n', 1);
    hits.push({ type: 'match', row, text: dropLoneSurrogates(before + match[0] + after.trimEnd()) });
    pattern.lastIndex += after.length;
  }
  return hits;
}

/** Cutting the context out of a line can split a surrogate pair. */
const dropLoneSurrogates = (text: string) => text.replace(/^\p{Surrogate}|\p{Surrogate}$/gu, '');
