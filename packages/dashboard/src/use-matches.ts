import type { Match, SearchResult } from '@roam/protocol/history';
import { searchPattern } from '@roam/protocol/search-pattern';
import { useEffect, useState } from 'react';
import { useBackend } from './backend.ts';

/** How many matches are fetched at a time for each session, so that one session cannot crowd out the others. */
const BATCH_SIZE = 20;

interface Group {
  id: string;
  name: string;
  matches: Match[];
  hasMore: boolean;
  /** The session's oldest output was dropped, and so was not searched. */
  hasDroppedOutput: boolean;
}

/**
 * Adds a search result to its session's group. `isExtra` marks the one match beyond the batch, which is requested only
 * to learn that there are more.
 */
function addFinding(groups: Group[], finding: SearchResult, isExtra: boolean): Group[] {
  const { sessionId: id, sessionName: name } = finding;
  const index = groups.findIndex((group) => group.id === id);
  const group = groups[index] ?? { id, name, matches: [], hasMore: false, hasDroppedOutput: false };
  const changed =
    finding.type === 'dropped'
      ? { ...group, hasDroppedOutput: true }
      : { ...group, hasMore: isExtra, matches: isExtra ? group.matches : [...group.matches, finding] };
  return index < 0 ? [...groups, changed] : groups.with(index, changed);
}

/** Splits a matching line around its match. At most `maxBefore` characters precede it, so that it shows in a narrow list. */
export function splitAtMatch(
  line: string,
  text: string,
  maxBefore: number,
): [before: string, found: string, after: string] {
  const { index = 0, 0: found = '' } = searchPattern(text).exec(line) ?? {};
  const before = line.slice(0, index).trimStart();
  return [before.length > maxBefore ? `…${before.slice(-maxBefore)}` : before, found, line.slice(index + found.length)];
}

/** Searches all history, and returns the newest matches of each session as they stream in. */
export function useMatches(text: string) {
  const { api } = useBackend();
  const [groups, setGroups] = useState<Group[]>([]);
  const [state, setState] = useState<{ isSearching: boolean; error?: unknown }>({ isSearching: true });
  const [scope, setScope] = useState<{ session?: string; before?: number }>({});

  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const search = async () => {
      const counts = new Map<string, number>();
      const query = { text, order: 'newest' as const, limit: BATCH_SIZE + 1, ...scope };
      for await (const finding of await api('GET /search', { query, signal })) {
        const count = (counts.get(finding.sessionId) ?? 0) + Number(finding.type === 'match');
        counts.set(finding.sessionId, count);
        if (!signal.aborted) setGroups((before) => addFinding(before, finding, count > BATCH_SIZE));
      }
    };
    setState({ isSearching: true });
    const finish = (error?: unknown) => {
      if (!signal.aborted) setState({ isSearching: false, error });
    };
    search().then(() => finish(), finish);
    return () => stop.abort();
  }, [api, text, scope]);

  const showMore = (session: string) =>
    setScope({ session, before: groups.find(({ id }) => id === session)?.matches.at(-1)?.row });
  return {
    ...state,
    groups: groups.map((group) => ({ ...group, hasMore: group.hasMore && !state.isSearching })),
    showMore,
  };
}
