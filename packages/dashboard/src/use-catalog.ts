import { useStore } from '@nanostores/react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useBackend } from './backend.ts';

const NOTHING: never[] = [];
const FRESH_MS = 10_000;

/** Each is asked for again when the link comes back, and when `occasion` changes, as when a person begins to type. */
function useListing<Value>(name: string, load: () => Promise<Value[]>, occasion?: unknown) {
  const enabled = useStore(useBackend().live.connection).state === 'live';
  const { data = NOTHING, ...query } = useQuery({
    queryKey: [name, occasion],
    queryFn: load,
    enabled,
    placeholderData: keepPreviousData,
  });
  // A link that is down has its own notice.
  return { data, error: enabled ? query.error : null, isLoading: query.isPending, refetch: query.refetch };
}

export function useProfiles(occasion?: unknown) {
  const { api } = useBackend();
  return useListing('profiles', () => api('GET /profiles'), occasion);
}

export function useRepos(occasion?: unknown) {
  const { api } = useBackend();
  return useListing('repos', () => api('GET /repos'), occasion);
}

/** Completion is a help, so a folder that cannot be read simply offers nothing. */
export function useOffers(query: { repo?: string; cwd?: string }, isWanted: boolean) {
  const { api } = useBackend();
  const queryFn = () => api('GET /offers', { query });
  const { data } = useQuery({ queryKey: ['offers', query], queryFn, staleTime: FRESH_MS, enabled: isWanted });
  return { offers: data ?? NOTHING };
}
