import { RoamError } from '@roam/protocol/errors';
import type { Match } from '@roam/protocol/history';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Machine, MissingMachine } from '@roam/protocol/machines';
import { SEARCH_SOURCES } from '@roam/protocol/search-pattern';
import { useEffect, useState } from 'react';
import { useBackend } from './backend.ts';
import { useMachines } from './use-machines.ts';

/** How many more matches are shown at a time for each session, so that one session cannot crowd out the others. */
const MATCHES_AT_A_TIME = 20;
/** How many more sessions are shown at a time. A common word is in thousands of archived sessions. */
const SESSIONS_AT_A_TIME = 50;

export interface Search {
  text: string;
  regex?: boolean;
  since?: string;
  context?: number;
}

interface Group {
  id: string;
  name: string;
  matches: Match[];
  hasMore: boolean;
  /** The session's oldest output was dropped, and so was not searched. */
  hasDroppedOutput: boolean;
  hasUnreadableConversation?: boolean;
}

interface Progress {
  isSearching: boolean;
  error?: unknown;
}

/** To show more, the search runs again with a higher limit. The index makes that cheap. */
type Scope = { limit: number } & ({ session: string; maxSessions?: never } | { session?: never; maxSessions: number });

/** A hub calls another machine's session `MACHINE:NAME`. With several machines, this gives "NAME on MACHINE". */
function titleOf(name: string, machines: Machine[]): string {
  const machine = machines.find((other) => name.startsWith(`${other.name}:`))?.name;
  if (machine) return `${name.slice(machine.length + 1)} on ${machine}`;
  return machines.length > 0 ? `${name} on ${LOCAL_MACHINE}` : name;
}

/**
 * Searches all history and conversations, and returns the newest matches of each session as they stream in. Give the
 * calling component a new key for a new search.
 */
export function useMatches({ text, regex, since, context }: Search) {
  const { api } = useBackend();
  const machines = useMachines();
  const [groups, setGroups] = useState<ReadonlyMap<string, Group>>(new Map());
  const [progress, setProgress] = useState<Progress>({ isSearching: true });
  const [hasMoreSessions, setHasMoreSessions] = useState(false);
  const [missing, setMissing] = useState<MissingMachine[]>([]);
  const [scope, setScope] = useState<Scope>({ limit: MATCHES_AT_A_TIME, maxSessions: SESSIONS_AT_A_TIME });

  useEffect(() => {
    const stop = new AbortController();
    const { signal } = stop;
    const { session, limit, maxSessions } = scope;
    // A group that is already shown stays until this search has as much for it.
    const show = (group: Group) =>
      setGroups((shown) =>
        group.matches.length < (shown.get(group.id)?.matches.length ?? 0) ? shown : new Map(shown).set(group.id, group),
      );

    const search = async () => {
      const found = new Map<string, Group>();
      // The one match beyond the limit only shows that there are more.
      const range = { session, order: 'newest' as const, limit: limit + 1, sources: [...SEARCH_SOURCES] };
      const query = { text, regex, since, context: context || undefined, ...range };
      if (maxSessions) {
        setHasMoreSessions(false);
        setMissing([]);
      }
      for await (const result of await api('GET /search', { query, signal })) {
        if (signal.aborted) return;
        if (result.type === 'stopped') throw new RoamError('timed-out', result.error.message, result.error.remedy);
        if (result.type === 'missing') {
          setMissing((known) => [...known.filter(({ machine }) => machine !== result.machine), result]);
          continue;
        }
        const { sessionId: id, sessionName: name } = result;
        if (!found.has(id) && found.size === maxSessions) return setHasMoreSessions(true);
        const group: Group = { id, name, matches: [], hasMore: false, hasDroppedOutput: false, ...found.get(id) };
        if (result.type === 'dropped') group.hasDroppedOutput = true;
        else if (result.type === 'unreadable') group.hasUnreadableConversation = true;
        else if (group.matches.length === limit) group.hasMore = true;
        else group.matches = [...group.matches, result];
        found.set(id, group);
        show(group);
      }
    };
    setProgress({ isSearching: true });
    const finish = (error?: unknown) => {
      if (!signal.aborted) setProgress({ isSearching: false, error });
      stop.abort();
    };
    search().then(() => finish(), finish);
    return () => stop.abort();
  }, [api, text, regex, since, context, scope]);

  const { isSearching } = progress;
  return {
    ...progress,
    /** The machines that could not be searched, or not to the end. */
    missing,
    groups: [...groups.values()].map((group) => ({
      ...group,
      name: titleOf(group.name, machines),
      hasMore: group.hasMore && !isSearching,
    })),
    hasMoreSessions: hasMoreSessions && !isSearching,
    showMore: (session: string) =>
      setScope({ session, limit: (groups.get(session)?.matches.length ?? 0) + MATCHES_AT_A_TIME }),
    showMoreSessions: () => setScope({ limit: MATCHES_AT_A_TIME, maxSessions: groups.size + SESSIONS_AT_A_TIME }),
  };
}
