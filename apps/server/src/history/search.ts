import type { SearchQuery } from '@roam/protocol/history';
import { searchPattern } from '@roam/protocol/search-pattern';
import type { Row } from '@roam/terminal/emulator';
import type { Journal } from './journal.ts';
import { droppedBytes, listParts, type Part, partsWithRows, playRows } from './parts.ts';

type Hit = { type: 'match'; row: number; text: string };
export type Found = Hit | { type: 'dropped'; dropped: number };

/** Of a longer line, only this many characters on each side of a match are given. */
const CONTEXT = 200;

/** Yields what each part holds, so that other readings get their turn between. */
export function* search(journal: Journal, query: SearchQuery): Generator<Found[]> {
  const { after = -1, before = Number.POSITIVE_INFINITY, order } = query;
  const inOrder = <Item>(items: Item[]) => (order === 'newest' ? items.reverse() : items);
  const all = listParts(journal);
  const dropped = droppedBytes(journal, all);
  let left = query.limit ?? Number.POSITIVE_INFINITY;
  for (const part of inOrder(partsWithRows(all, after + 1, before))) {
    if (left === 0) return;
    if (part === all[0] && dropped > 0) yield [{ type: 'dropped', dropped }];
    const hits = searchPart(journal, part, searchPattern(query.text)).filter(({ row }) => row > after && row < before);
    const given = inOrder(hits).slice(0, left);
    left -= given.length;
    yield given;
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
  // A match that starts in this part's last line may end on the screen that the next part carries on.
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
        .slice(Math.max(match.index - CONTEXT, 0), match.index)
        .split('\n')
        .at(-1) ?? '';
    const [after = ''] = text.slice(pattern.lastIndex, pattern.lastIndex + CONTEXT).split('\n', 1);
    hits.push({ type: 'match', row, text: withoutHalves(before + match[0] + after.trimEnd()) });
    pattern.lastIndex += after.length;
  }
  return hits;
}

/** A cut may fall inside a surrogate pair. */
const withoutHalves = (text: string) => text.replace(/^\p{Surrogate}|\p{Surrogate}$/gu, '');
