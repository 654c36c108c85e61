import type { Session } from '@roam/protocol/schemas';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useBackend } from './backend.ts';

/**
 * Loads a session's changed files and commits, and loads them again after each turn. Give the calling component the
 * session's id as its React key, or it shows the previous session's changes while the new ones load.
 */
export function useChanges({ id, changes, changedAt }: Session) {
  const { api } = useBackend();

  async function load() {
    const request = { params: { id }, mayTakeLong: true };
    const [loaded] = await Promise.all([
      api('GET /sessions/:id/changes', { ...request, query: {} }),
      // This request makes the server recount the session's own figures, which decide the landing steps on offer.
      api('GET /sessions/:id/work', request),
    ]);
    return loaded;
  }

  return useQuery({
    queryKey: ['changes', id, changes, changedAt],
    queryFn: load,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}
