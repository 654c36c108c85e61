import './search.css';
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
import { MAX_SEARCH_LENGTH } from '@roam/protocol/limits';
import { textToFind } from '@roam/protocol/search-pattern';
import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { Search as SearchIcon } from 'lucide-react';
import { type FormEvent, useRef } from 'react';
import { Button, Form } from 'react-aria-components';
import { MissingMachines } from '../../features/machines/missing-machines.tsx';
import { HomeBar } from '../../features/navigation/home-bar.tsx';
import { useTitle } from '../../features/status/use-title.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { NO_AUTOCORRECT } from '../../ui/field.tsx';

/** At most this many characters are shown before a match, so that the match is visible in a narrow window. */
const MAX_PREFIX_LENGTH = 40;

export function SearchPage() {
  const query = useSearch({ from: '/search' });
  const { text = '', regex, since, context } = query;
  const search = { text, regex: regex === 'true', since, context: Number(context) || undefined };
  const navigate = useNavigate();
  const input = useRef<HTMLInputElement>(null);
  useTitle(text ? `${text} · Search` : 'Search');

  /** The address holds the search, so that Back returns to it. An option applies at once to what has been typed. */
  const apply = (change: typeof query) =>
    navigate({ to: '/search', search: { ...query, text: input.current?.value || undefined, ...change } });
  function submit(event: FormEvent): void {
    event.preventDefault();
    apply({});
  }

  return (
    <>
      <HomeBar />
      <main className="list-page">
        <h1>Search all history</h1>
        <Form className="search-form" role="search" onSubmit={submit}>
          <input
            key={text}
            ref={input}
            className="input code"
            name="text"
            type="search"
            aria-label="Text to find"
            placeholder="Text from any terminal or conversation"
            defaultValue={text}
            maxLength={MAX_SEARCH_LENGTH}
            {...NO_AUTOCORRECT}
            required
            // biome-ignore lint/a11y/noAutofocus: searching is the only purpose of this page
            autoFocus
          />
          <Button className="button primary" type="submit">
            <SearchIcon />
            Search
          </Button>
          <div className="search-options">
            <select
              className="input"
              aria-label="Time"
              value={since ?? ''}
              onChange={({ target }) => apply({ since: target.value || undefined })}
            >
              {SEARCH_AGES.map((age) => (
                <option key={age.label} value={age.since ?? ''}>
                  {age.label}
                </option>
              ))}
              {SEARCH_AGES.every((age) => age.since !== since) && <option value={since}>Since {since}</option>}
            </select>
            <select
              className="input"
              aria-label="Context"
              value={search.context ?? 0}
              onChange={({ target }) => apply({ context: target.value === '0' ? undefined : target.value })}
            >
              {[...new Set([...SEARCH_CONTEXTS, search.context ?? 0])].map((lines) => (
                <option key={lines} value={lines}>
                  {contextLabel(lines)}
                </option>
              ))}
            </select>
            <label className="checkbox">
              <input
                type="checkbox"
                checked={search.regex}
                onChange={({ target }) => apply({ regex: target.checked ? 'true' : undefined })}
              />
              Regular expression
            </label>
          </div>
        </Form>
        {text && <Results key={JSON.stringify(search)} search={search} />}
      </main>
    </>
  );
}

function Results({ search }: { search: Search }) {
  const { groups, missing, isSearching, error, hasMoreSessions, showMore, showMoreSessions } = useMatches(search);
  const isEmpty = !error && groups.every(({ matches }) => matches.length === 0);
  return (
    <>
      <MissingMachines missing={missing} />
      {groups.map(({ id, name, matches, hasMore, hasDroppedOutput, hasUnreadableConversation }) => (
        <section key={id} className="card search-group" aria-label={name}>
          <h2 className="truncated">{name}</h2>
          <ul>
            {matches.map((match, index) => (
              <MatchRow key={index} match={match} search={search} />
            ))}
          </ul>
          {hasDroppedOutput && !hasMore && (
            <p className="muted">This session's oldest output was deleted when its history reached its size limit.</p>
          )}
          {hasUnreadableConversation && <p className="muted">This session's conversation could not be read.</p>}
          {hasMore && (
            <Button className="button quiet" onPress={() => showMore(id)}>
              Show earlier matches
            </Button>
          )}
        </section>
      ))}
      {hasMoreSessions && (
        <Button className="button" onPress={showMoreSessions}>
          Show more sessions
        </Button>
      )}
      <ErrorMessage error={error} />
      <p className="muted" role="status">
        {isSearching ? 'Searching…' : isEmpty && (search.regex ? 'No line matches.' : 'No line has this text.')}
      </p>
    </>
  );
}

function MatchRow({ match, search }: { match: Match; search: Search }) {
  const { sessionId: id, row, entry, time, context } = match;
  const [before, found, after] = splitAtMatch(match, MAX_PREFIX_LENGTH);
  const find = textToFind(search, match);
  const target = entry
    ? ({ to: '/s/$id/conversation', search: { entry: entry.position, find } } as const)
    : ({ to: '/s/$id', search: { row, find } } as const);
  return (
    <li className={context && 'with-context'}>
      <Link {...target} params={{ id }}>
        <span className="search-place muted">
          <time dateTime={time}>{minuteOf(time)}</time>
          <span className="truncated">{placeOf(match)}</span>
        </span>
        <span className="search-lines">
          <ContextLines lines={context?.before} />
          <code className="truncated matching">
            {before}
            <mark>{found}</mark>
            {after}
          </code>
          <ContextLines lines={context?.after} />
        </span>
      </Link>
    </li>
  );
}

function ContextLines({ lines = [] }: { lines: string[] | undefined }) {
  return lines.map((line, index) => (
    <code key={index} className="truncated muted">
      {line || ' '}
    </code>
  ));
}
