import {
  contextLabel,
  minuteOf,
  placeOf,
  SEARCH_AGES,
  SEARCH_CONTEXTS,
  splitAtMatch,
} from '@roam/dashboard/match-text';
import { type Search, useMatches } from '@roam/dashboard/use-matches';
import type { Match } from '@roam/protocol/history';
import { textToFind } from '@roam/protocol/search-pattern';
import { useState } from 'react';
import { cell, clip } from '../../terminal/fit-text.ts';
import { type Choice, ChoiceList, useChoice } from '../ui/choice-list.tsx';
import { useKeys, useSize } from '../ui/context.ts';
import type { View, ViewProps } from '../ui/controls.ts';
import { Hint } from '../ui/hint.tsx';
import { toLines } from '../ui/lines.tsx';
import { missingLines, noticeLines } from '../ui/notice-lines.ts';
import { FixedLines } from '../ui/pager-view.tsx';
import { TextBox, useText } from '../ui/text-box.tsx';

/** In a narrower terminal, a match's time has no year. */
const WIDE_COLS = 100;
const MAX_PLACE_WIDTH = 14;

/** A match, or else a row that loads more matches. */
type Result = Choice & { run(): void };

const after = <Item,>(items: readonly Item[], current: Item) => items[(items.indexOf(current) + 1) % items.length];

/** What each key does to the search. */
const OPTION_KEYS: Record<string, (search: Search) => Partial<Search>> = {
  'ctrl+r': ({ regex }) => ({ regex: !regex }),
  'ctrl+t': ({ since }) => ({
    since: after(
      SEARCH_AGES.map((age) => age.since as string | undefined),
      since,
    ),
  }),
  'ctrl+o': ({ context = 0 }) => ({ context: after(SEARCH_CONTEXTS, context) }),
};

function titleOf({ text, regex, since, context }: Search): string {
  const age = since && SEARCH_AGES.find((other) => other.since === since)?.label;
  const parts = [regex ? `Matches of /${text}/` : `Lines with “${text}”`, age, context && contextLabel(context)];
  return parts.filter(Boolean).join(' · ');
}

function viewOf(match: Match, search: Search): View {
  const { sessionId: id, row, entry } = match;
  const text = textToFind(search, match);
  return entry ? { type: 'conversation', id, at: { entry: entry.position, text } } : { type: 'history', id, row, text };
}

function describeMatch(match: Match, placeWidth: number, width: number): Omit<Choice, 'key'> {
  const time = minuteOf(match.time).slice(width < WIDE_COLS ? 'YYYY-'.length : 0);
  const place = `${time}  ${cell(placeOf(match), placeWidth)}  `;
  const [before, found, rest] = splitAtMatch(match, Math.max(Math.floor((width - place.length) / 3), 1));
  const indent = (lines: string[] = []) => lines.map((line) => ' '.repeat(place.length) + line);
  const around = match.context && { above: indent(match.context.before), below: [...indent(match.context.after), ''] };
  return { text: place + before + found + rest, search: found, ...around };
}

/** Searches the output and the conversations of all sessions. */
export function SearchView({ text, ...view }: ViewProps & { text: string }) {
  const [{ search, number }, setSearch] = useState<{ search: Search; number: number }>({ search: { text }, number: 0 });
  const onSearch = (change: Partial<Search>) => setSearch({ search: { ...search, ...change }, number: number + 1 });
  return <Results key={number} search={search} onSearch={onSearch} {...view} />;
}

function Results({
  search,
  onSearch,
  controls,
  notice,
  onClose,
}: ViewProps & { search: Search; onSearch(change: Partial<Search>): void }) {
  const width = useSize().cols - 2;
  const [text, setText] = useState(search.text);
  const state = useText(text, setText);
  const { groups, missing, isSearching, error, hasMoreSessions, showMore, showMoreSessions } = useMatches(search);
  const [extendedId, setExtendedId] = useState<string>();

  const style = { dimColor: true };
  const results = groups.flatMap(
    ({ id, name, matches, hasMore, hasDroppedOutput, hasUnreadableConversation }): Result[] => {
      const heading = `${name}${hasDroppedOutput ? '  (its oldest output has been deleted)' : ''}`;
      const placeWidth = Math.min(Math.max(...matches.map((match) => placeOf(match).length)), MAX_PLACE_WIDTH);
      const found = matches.map(
        (match, index): Result => ({
          ...describeMatch(match, placeWidth, width),
          key: `${id} ${index}`,
          heading,
          run: () => controls.openView(viewOf(match, search)),
        }),
      );
      function run(): void {
        if (isSearching) return;
        setExtendedId(id);
        showMore(id);
      }
      // This row has the key of the next match, so that the selection goes on to that match once it has loaded.
      const more = { key: `${id} ${matches.length}`, heading, text: 'Show earlier matches', style, run };
      if (hasUnreadableConversation)
        found.unshift({ key: `${id} unreadable`, heading, text: 'Its conversation could not be read.', run() {} });
      return hasMore || (isSearching && id === extendedId) ? [...found, more] : found;
    },
  );
  if (hasMoreSessions)
    results.push({ key: 'more', heading: 'Older sessions', text: 'Show more sessions', style, run: showMoreSessions });
  const { chosen, handle } = useChoice(results);
  const opened = text === search.text ? chosen : undefined;

  useKeys((key) => {
    const changeOption = OPTION_KEYS[key.name];
    if (changeOption) return onSearch({ text: text.trim() ? text : search.text, ...changeOption(search) });
    if (key.name === 'enter') return opened ? opened.run() : text.trim() && onSearch({ text });
    if (key.name === 'escape' || key.name === 'ctrl+c') return onClose();
    return handle(key) || state.handle(key);
  });

  const title = `${titleOf(search)}${isSearching ? '  Searching…' : ''}`;
  return (
    <>
      <FixedLines
        lines={[
          { text: clip(title, width), bold: true },
          ...missingLines(missing, width),
          ...noticeLines({ error }, width),
        ]}
      />
      <ChoiceList
        choices={results}
        chosen={chosen}
        empty={isSearching || error ? [] : toLines(search.regex ? 'No line matches.' : 'No line has this text.', width)}
      />
      {notice}
      <TextBox state={state} mark="/" placeholder="Text from any terminal or conversation" />
      <Hint
        parts={[
          opened ? 'Enter shows it' : 'Enter searches',
          search.regex ? 'Ctrl+R plain text' : 'Ctrl+R regex',
          'Ctrl+T time',
          'Ctrl+O context',
          'Esc closes',
        ]}
      />
    </>
  );
}
