import './search.css';
import { splitAtMatch, useMatches } from '@roam/dashboard/use-matches';
import type { Match } from '@roam/protocol/history';
import { MAX_SEARCH_LENGTH } from '@roam/protocol/limits';
import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { Search } from 'lucide-react';
import { Button, Form } from 'react-aria-components';
import { HomeBar } from '../../features/navigation/home-bar.tsx';
import { useTitle } from '../../features/status/use-title.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';

/** At most this many characters are shown before a match, so that the match is visible in a narrow window. */
const MAX_PREFIX_LENGTH = 40;

export function SearchPage() {
  const { text = '' } = useSearch({ from: '/search' });
  const navigate = useNavigate();
  useTitle(text ? `${text} · Search` : 'Search');
  const submit = (fields: FormData) => navigate({ to: '/search', search: { text: `${fields.get('text')}` } });

  return (
    <>
      <HomeBar />
      <main className="list-page">
        <h1>Search all history</h1>
        <Form key={`form ${text}`} className="search-form" role="search" action={submit}>
          <input
            className="input code"
            name="text"
            type="search"
            aria-label="Text to find"
            placeholder="Text that any session printed"
            defaultValue={text}
            maxLength={MAX_SEARCH_LENGTH}
            autoCapitalize="off"
            autoCorrect="off"
            spellCheck={false}
            required
            // biome-ignore lint/a11y/noAutofocus: searching is the only purpose of this page
            autoFocus
          />
          <Button className="button primary" type="submit">
            <Search />
            Search
          </Button>
        </Form>
        {text && <Results key={text} text={text} />}
      </main>
    </>
  );
}

function Results({ text }: { text: string }) {
  const { groups, isSearching, error, showMore } = useMatches(text);
  const isEmpty = !error && groups.every(({ matches }) => matches.length === 0);
  return (
    <>
      {groups.map(({ id, name, matches, hasMore, hasDroppedOutput }) => (
        <section key={id} className="card search-group" aria-label={name}>
          <h2 className="truncated">{name}</h2>
          <ul>
            {matches.map((match) => (
              <MatchRow key={`${match.row} ${match.text}`} match={match} text={text} />
            ))}
          </ul>
          {hasDroppedOutput && !hasMore && (
            <p className="muted">This session's oldest output was deleted when its history reached its size limit.</p>
          )}
          {hasMore && (
            <Button className="button quiet" onPress={() => showMore(id)}>
              Show earlier matches
            </Button>
          )}
        </section>
      ))}
      <ErrorMessage error={error} />
      <p className="muted" role="status">
        {isSearching
          ? 'Searching…'
          : isEmpty &&
            'No line has this text. The output of full-screen programs is not searched, but Replay shows it.'}
      </p>
    </>
  );
}

function MatchRow({ match: { sessionId, row, text: line }, text }: { match: Match; text: string }) {
  const [before, found, after] = splitAtMatch(line, text, MAX_PREFIX_LENGTH);
  return (
    <li>
      <Link to="/s/$id" params={{ id: sessionId }} search={{ row, find: text }}>
        <code className="muted">{row}</code>
        <code className="truncated">
          {before}
          <mark>{found}</mark>
          {after}
        </code>
      </Link>
    </li>
  );
}
