import { useStore } from '@nanostores/react';
import type { Api } from '@roam/client/api';
import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { useBackend } from './backend.ts';
import { loadMerged, NONE_MISSING, useReachableKey } from './use-machines.ts';

/**
 * Loads a list, and loads it again when the server reports a change to it, after each reconnect, and when a machine
 * comes or goes.
 */
export function useLiveList<Item>(
  list: 'processes' | 'tickets',
  load: (api: Api) => Promise<Item[]>,
  refetchInterval?: number,
) {
  const backend = useBackend();
  const { live } = backend;
  const enabled = useStore(live.connection).state === 'live';
  const changes = useStore(live.changeCounts)[list];
  const { data, error, refetch } = useQuery({
    queryKey: [list, useReachableKey()],
    queryFn: () => loadMerged(backend, load),
    enabled,
    gcTime: 0,
    placeholderData: (previous) => previous,
    refetchInterval,
  });
  useEffect(() => {
    if (enabled && changes > 0) refetch();
  }, [changes, enabled, refetch]);
  return { data: data?.value, missing: data?.missing ?? NONE_MISSING, error };
}
