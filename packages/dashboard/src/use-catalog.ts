import { useStore } from '@nanostores/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type Backend, useBackend } from './backend.ts';
import { mayRunElsewhere } from './machine-choice.ts';
import { mergeRepos } from './merge-repos.ts';
import { useMachines, useReachableKey } from './use-machines.ts';

const EMPTY_LIST: never[] = [];
const FRESH_MS = 10_000;
/** The server takes 16 KiB of headers, and escaping a PATH for a URL can double its length. */
const MAX_PATH_LENGTH = 7000;

/**
 * Loads a list. It is loaded again after a reconnect, and when `refetchKey` changes, such as when the user starts
 * typing.
 */
function useListing<Value>(name: string, load: () => Promise<Value[]>, refetchKey?: unknown) {
  const enabled = useStore(useBackend().live.connection).state === 'live';
  const { data = EMPTY_LIST, ...query } = useQuery({
    queryKey: [name, refetchKey],
    queryFn: load,
    enabled,
    placeholderData: keepPreviousData,
  });
  // Hide the error while disconnected, because the dashboard already shows a notice about the connection.
  return { data, error: enabled ? query.error : null, isLoading: query.isPending, refetch: query.refetch };
}

/** A dispatch on the server's own machine gets this client's PATH, so that decides which agents are installed. */
async function loadProfiles({ api, env }: Backend, on: string | undefined, canAsk: boolean) {
  const path = env?.PATH;
  if (canAsk) return api('GET /profiles', { query: { on } });
  if (!on && (!path || path.length <= MAX_PATH_LENGTH)) return api('GET /profiles', { query: { path } });
  // Nobody can be asked about this PATH or this machine, so no agent is marked as missing.
  return (await api('GET /profiles', { query: {} })).map((profile) => ({ ...profile, installed: true }));
}

/** The agents of the machine `on`. For `auto` and for a machine that is unreachable, those of this server stand in. */
export function useProfiles(refetchKey?: unknown, on?: string) {
  const backend = useBackend();
  const other = mayRunElsewhere(on) ? on : undefined;
  const canAsk = useMachines().some(({ name, reachable }) => name === other && reachable);
  return useListing('profiles', () => loadProfiles(backend, other, canAsk), [refetchKey, other, canAsk]);
}

export function useRepos(refetchKey?: unknown) {
  const { api } = useBackend();
  return useListing('repos', () => api('GET /repos').then(mergeRepos), [refetchKey, useReachableKey()]);
}

/** Loads the skills and subagents in a folder. Errors are ignored, because the list is only used for completion. */
export function useOffers(query: { repo?: string; cwd?: string; on?: string }, isWanted: boolean) {
  const { api } = useBackend();
  const queryFn = () => api('GET /offers', { query });
  const { data } = useQuery({ queryKey: ['offers', query], queryFn, staleTime: FRESH_MS, enabled: isWanted });
  return { offers: data ?? EMPTY_LIST };
}
