import { messageOf } from '@roam/protocol/errors';
import type { SearchQuery } from '@roam/protocol/history';
import { MAX_SEARCH_LENGTH } from '@roam/protocol/limits';
import { ArrowDown, ArrowUp, X } from 'lucide-react';
import { type KeyboardEvent, type Ref, useEffect, useRef, useState } from 'react';
import { Button } from 'react-aria-components';
import { api } from '../../api/client.ts';
import { AS_TYPED } from '../../ui/field.tsx';

const TYPING_MS = 200;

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

type Step = Pick<SearchQuery, 'order' | 'before' | 'after'>;

const earlier = (before: number): Step => ({ order: 'newest', before });
const later = (after: number): Step => ({ order: 'oldest', after });

export function FindBar({ sessionId, text, origin, inputRef, onText, onFound, onClose }: FindBarProps) {
  const [status, setStatus] = useState('');
  const search = useRef<AbortController>(null);
  useEffect(() => () => search.current?.abort(), []);

  /** Runs the searches in order, and shows the first match found. Shows `notFoundText` if there is no match. */
  async function find(wanted: string, steps: Step[], failure: string, delayMs = 0) {
    search.current?.abort();
    search.current = new AbortController();
    const { signal } = search.current;
    const say = (message: string) => {
      if (!signal.aborted) setStatus(message);
    };
    if (!wanted) return say('');
    await new Promise((resolve) => setTimeout(resolve, delayMs));
    say('Searching…');
    let hasDropped = false;
    try {
      for (const step of steps) {
        const query = { text: wanted, session: sessionId, limit: 1, ...step };
        for await (const finding of await api('GET /search', { query, signal })) {
          hasDropped ||= finding.type === 'dropped';
          if (finding.type !== 'match' || signal.aborted) continue;
          onFound(finding.row);
          return say('');
        }
      }
      return say(hasDropped ? `${failure}; the oldest output was dropped` : failure);
    } catch (error) {
      return say(messageOf(error));
    }
  }

  const findEarlier = () => find(text, [earlier(origin())], 'No earlier match');
  const findLater = () => find(text, [later(origin())], 'No later match');
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== 'Enter') return;
    if (event.shiftKey) findLater();
    else findEarlier();
  };

  return (
    <search className="banner find-bar" onKeyDownCapture={({ key }) => key === 'Escape' && onClose()}>
      <input
        ref={inputRef}
        className="input code"
        aria-label="Find in history"
        placeholder="Find in history"
        {...AS_TYPED}
        maxLength={MAX_SEARCH_LENGTH}
        value={text}
        onKeyDown={onKeyDown}
        onChange={({ target: { value } }) => {
          onText(value);
          find(value, [earlier(origin() + 1), later(origin())], 'No match', TYPING_MS);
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
