import { splitAtMatch, useMatches } from '@roam/dashboard/use-matches';
import type { Match } from '@roam/protocol/history';
import { useState } from 'react';
import { clip } from '../../terminal/fit-text.ts';
import { type Choice, ChoiceList, useChoice } from '../ui/choice-list.tsx';
import { useKeys, useSize } from '../ui/context.ts';
import type { ViewProps } from '../ui/controls.ts';
import { Hint } from '../ui/hint.tsx';
import { toLines } from '../ui/lines.tsx';
import { noticeLines } from '../ui/notice-lines.ts';
import { FixedLines } from '../ui/pager-view.tsx';
import { TextBox, useText } from '../ui/text-box.tsx';

const NO_MATCH = 'No line has this text. The output of full-screen programs is not searched.';

/** A match, or else the row that loads a session's earlier matches. */
type Result = Choice & { id: string; match?: Match };

/** Searches the output of all sessions. */
export function SearchView({ text: initial, ...view }: ViewProps & { text: string }) {
  const [search, setSearch] = useState({ text: initial, number: 0 });
  const onSearch = (text: string) => setSearch({ text, number: search.number + 1 });
  return <Results key={search.number} searched={search.text} onSearch={onSearch} {...view} />;
}

function Results({
  searched,
  onSearch,
  controls,
  notice,
  onClose,
}: ViewProps & { searched: string; onSearch(text: string): void }) {
  const width = useSize().cols - 2;
  const [text, setText] = useState(searched);
  const state = useText(text, setText);
  const { groups, isSearching, error, showMore } = useMatches(searched);

  const [extendedId, setExtendedId] = useState<string>();

  const results = groups.flatMap(({ id, name, matches, hasMore, hasDroppedOutput }): Result[] => {
    const heading = `${name}${hasDroppedOutput ? '  (its oldest output has been deleted)' : ''}`;
    const rowWidth = `${matches[0]?.row}`.length;
    const found = matches.map((match, index) => {
      const line = splitAtMatch(match.text, searched, Math.floor(width / 3)).join('');
      return { key: `${id} ${index}`, id, heading, match, text: `${`${match.row}`.padStart(rowWidth)}  ${line}` };
    });
    // This row has the key of the next match, so that the selection goes on to that match once it has loaded.
    const more = {
      key: `${id} ${matches.length}`,
      id,
      heading,
      text: 'Show earlier matches',
      style: { dimColor: true },
    };
    return hasMore || (isSearching && id === extendedId) ? [...found, more] : found;
  });
  const { chosen, handle } = useChoice(results);
  const isEdited = text !== searched;

  function submit(): void {
    if (isEdited || !chosen) text.trim() && onSearch(text);
    else if (chosen.match) controls.openView({ type: 'history', id: chosen.id, row: chosen.match.row, text });
    else if (!isSearching) {
      setExtendedId(chosen.id);
      showMore(chosen.id);
    }
  }

  useKeys((key) => {
    if (key.name === 'enter') return submit();
    if (key.name === 'escape' || key.name === 'ctrl+c') return onClose();
    return handle(key) || state.handle(key);
  });

  const title = `Output with “${searched}”${isSearching ? '  Searching…' : ''}`;
  return (
    <>
      <FixedLines lines={[{ text: clip(title, width), bold: true }, ...noticeLines({ error }, width)]} />
      <ChoiceList
        choices={results}
        chosen={chosen}
        search={searched}
        empty={isSearching || error ? [] : toLines(NO_MATCH, width)}
      />
      {notice}
      <TextBox state={state} mark="/" placeholder="Text that any session printed" />
      <Hint
        parts={isEdited || !chosen ? ['Enter searches', 'Esc closes'] : ['Enter shows it', '↑↓ choose', 'Esc closes']}
      />
    </>
  );
}
