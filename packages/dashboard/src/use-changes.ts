import type { Session } from '@roam/protocol/schemas';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useBackend } from './backend.ts';

/** A session's files and commits, as they are now and after each turn. Give its component the session's id as a key. */
export function useChanges({ id, changes, changedAt }: Session) {
  const { api } = useBackend();
  const request = { params: { id }, isPatient: true };
  return useQuery({
    queryKey: ['changes', id, changes, changedAt],
    // Counting afresh brings the session's own figures, and so the steps that are offered, up to date.
    queryFn: async () =>
      (
        await Promise.all([
          api('GET /sessions/:id/changes', { ...request, query: {} }),
          api('GET /sessions/:id/work', request),
        ])
      )[0],
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}
