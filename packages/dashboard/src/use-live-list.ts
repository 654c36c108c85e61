import { useStore } from '@nanostores/react';
import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { useBackend } from './backend.ts';

/** Loads a list, and loads it again when the server reports a change to it and after each reconnect. */
export function useLiveList<Item>(
  list: 'processes' | 'tickets',
  load: () => Promise<Item[]>,
  refetchInterval?: number,
) {
  const { live } = useBackend();
  const enabled = useStore(live.connection).state === 'live';
  const changes = useStore(live.changeCounts)[list];
  const { data, error, refetch } = useQuery({ queryKey: [list], queryFn: load, enabled, gcTime: 0, refetchInterval });
  useEffect(() => {
    if (enabled && changes > 0) refetch();
  }, [changes, enabled, refetch]);
  return { data, error };
}
