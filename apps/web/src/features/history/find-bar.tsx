import type { SearchQuery } from '@roam/protocol/history';
import { MAX_SEARCH_LENGTH } from '@roam/protocol/limits';
import { ArrowDown, ArrowUp, X } from 'lucide-react';
import { type KeyboardEvent, type Ref, useEffect, useRef, useState } from 'react';
import { Button } from 'react-aria-components';
import { api } from '../../api/client.ts';
import { NO_AUTOCORRECT } from '../../ui/field.tsx';
import { causeOf } from '../../ui/wording.ts';

const DEBOUNCE_MS = 200;

const PAST_EVERY_ROW = 2 ** 50;

const SOURCES: SearchQuery['sources'] = ['terminal', 'screen'];

export interface Found {
  row: number;
  /** The text that was searched for. */
  text: string;
}

interface FindBarProps {
  sessionId: string;
  text: string;
  match: Found | undefined;
  /** Returns undefined until the view has loaded. */
  rowsInView(): { top: number; bottom: number } | undefined;
  inputRef: Ref<HTMLInputElement>;
  onText(text: string): void;
  onFound(found: Found): void;
  onClose(): void;
}

type Direction = 'earlier' | 'later';
type SearchRange = Pick<SearchQuery, 'order' | 'before' | 'after'>;

const rowsBefore = (before: number): SearchRange => ({ order: 'newest', before });
const rowsAfter = (after: number): SearchRange => ({ order: 'oldest', after: after < 0 ? undefined : after });

export function FindBar({ sessionId, text, match, rowsInView, inputRef, onText, onFound, onClose }: FindBarProps) {
  const [status, setStatus] = useState('');
  const search = useRef<AbortController>(null);
  useEffect(() => () => search.current?.abort(), []);

  /** Runs the searches in order, and shows the first match found. Shows `notFoundText` if there is no match. */
  async function runSearches(wanted: string, steps: SearchRange[], notFoundText: string, delayMs = 0) {
    search.current?.abort();
    search.current = new AbortController();
    const { signal } = search.current;
    const showStatus = (message: string) => {
      if (!signal.aborted) setStatus(message);
    };
    if (!wanted) return showStatus('');
    if (delayMs > 0) await new Promise((resolve) => setTimeout(resolve, delayMs));
    showStatus('Searching…');
    let hasDropped = false;
    try {
      for (const step of steps) {
        const query = { text: wanted, session: sessionId, sources: SOURCES, limit: 1, ...step };
        for await (const finding of await api('GET /search', { query, signal })) {
          hasDropped ||= finding.type === 'dropped';
          if (finding.type !== 'match' || signal.aborted) continue;
          onFound({ row: finding.row, text: wanted });
          return showStatus('');
        }
      }
      return showStatus(hasDropped ? `${notFoundText}; the oldest output was deleted` : notFoundText);
    } catch (error) {
      return showStatus(causeOf(error));
    }
  }

  /** Returns the current match, unless the user has scrolled away from it. */
  function matchInView(): Found | undefined {
    const view = rowsInView();
    return match && (!view || (match.row >= view.top && match.row <= view.bottom)) ? match : undefined;
  }

  /** Searches every row: in one direction from the current match or the view, and then in the other. */
  function findNearest(wanted: string, direction: Direction, delayMs = 0) {
    const { top = PAST_EVERY_ROW, bottom = PAST_EVERY_ROW } = rowsInView() ?? {};
    const row = matchInView()?.row ?? (direction === 'earlier' ? bottom : top);
    const steps =
      direction === 'earlier' ? [rowsBefore(row + 1), rowsAfter(row)] : [rowsAfter(row - 1), rowsBefore(row)];
    return runSearches(wanted, steps, 'No match', delayMs);
  }

  /** Goes on from the current match. If this text has none in view yet, it finds the nearest, so that none is skipped. */
  function step(direction: Direction) {
    const from = matchInView();
    if (from?.text !== text) return findNearest(text, direction);
    return runSearches(text, [(direction === 'earlier' ? rowsBefore : rowsAfter)(from.row)], `No ${direction} match`);
  }

  const onKeyDown = ({ key, shiftKey, nativeEvent }: KeyboardEvent) => {
    if (key === 'Enter' && !nativeEvent.isComposing) step(shiftKey ? 'later' : 'earlier');
  };

  return (
    <search className="find-bar" onKeyDownCapture={({ key }) => key === 'Escape' && onClose()}>
      <input
        ref={inputRef}
        className="input code"
        aria-label="Find in history"
        placeholder="Find in history"
        {...NO_AUTOCORRECT}
        maxLength={MAX_SEARCH_LENGTH}
        value={text}
        onKeyDown={onKeyDown}
        onChange={({ target: { value } }) => {
          onText(value);
          findNearest(value, 'earlier', DEBOUNCE_MS);
        }}
      />
      <span className="muted" role="status">
        {status}
      </span>
      <Button className="button quiet" aria-label="Earlier match" onPress={() => step('earlier')}>
        <ArrowUp />
      </Button>
      <Button className="button quiet" aria-label="Later match" onPress={() => step('later')}>
        <ArrowDown />
      </Button>
      <Button className="button quiet" aria-label="Close find" onPress={onClose}>
        <X />
      </Button>
    </search>
  );
}
