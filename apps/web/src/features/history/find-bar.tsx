import { errorMessage } from '@roam/protocol/errors';
import type { SearchQuery } from '@roam/protocol/history';
import { MAX_SEARCH_LENGTH } from '@roam/protocol/limits';
import { ArrowDown, ArrowUp, X } from 'lucide-react';
import { type KeyboardEvent, type Ref, useEffect, useRef, useState } from 'react';
import { Button } from 'react-aria-components';
import { api } from '../../api/client.ts';
import { NO_AUTOCORRECT } from '../../ui/field.tsx';

const DEBOUNCE_MS = 200;

interface FindBarProps {
  sessionId: string;
  text: string;
  /** Returns the row to search from: the current match, or else the bottom of the view. */
  origin(): number;
  inputRef: Ref<HTMLInputElement>;
  onText(text: string): void;
  onFound(row: number): void;
  onClose(): void;
}

type SearchRange = Pick<SearchQuery, 'order' | 'before' | 'after'>;

const rowsBefore = (before: number): SearchRange => ({ order: 'newest', before });
const rowsAfter = (after: number): SearchRange => ({ order: 'oldest', after });

export function FindBar({ sessionId, text, origin, inputRef, onText, onFound, onClose }: FindBarProps) {
  const [status, setStatus] = useState('');
  const search = useRef<AbortController>(null);
  useEffect(() => () => search.current?.abort(), []);

  /** Runs the searches in order, and shows the first match found. Shows `notFoundText` if there is no match. */
  async function find(wanted: string, steps: SearchRange[], notFoundText: string, delayMs = 0) {
    search.current?.abort();
    search.current = new AbortController();
    const { signal } = search.current;
    const showStatus = (message: string) => {
      if (!signal.aborted) setStatus(message);
    };
    if (!wanted) return showStatus('');
    await new Promise((resolve) => setTimeout(resolve, delayMs));
    showStatus('Searching…');
    let hasDropped = false;
    try {
      for (const step of steps) {
        const query = { text: wanted, session: sessionId, limit: 1, ...step };
        for await (const finding of await api('GET /search', { query, signal })) {
          hasDropped ||= finding.type === 'dropped';
          if (finding.type !== 'match' || signal.aborted) continue;
          onFound(finding.row);
          return showStatus('');
        }
      }
      return showStatus(hasDropped ? `${notFoundText}; the oldest output was deleted` : notFoundText);
    } catch (error) {
      return showStatus(errorMessage(error));
    }
  }

  const findEarlier = () => find(text, [rowsBefore(origin())], 'No earlier match');
  const findLater = () => find(text, [rowsAfter(origin())], 'No later match');
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== 'Enter') return;
    if (event.shiftKey) findLater();
    else findEarlier();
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
          find(value, [rowsBefore(origin() + 1), rowsAfter(origin())], 'No match', DEBOUNCE_MS);
        }}
      />
      <span className="muted" role="status">
        {status}
      </span>
      <Button className="button quiet" aria-label="Earlier match" onPress={findEarlier}>
        <ArrowUp />
      </Button>
      <Button className="button quiet" aria-label="Later match" onPress={findLater}>
        <ArrowDown />
      </Button>
      <Button className="button quiet" aria-label="Close find" onPress={onClose}>
        <X />
      </Button>
    </search>
  );
}
