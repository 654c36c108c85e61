import type { Scope } from '@roam/protocol/repos';
import type { Session } from '@roam/protocol/schemas';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { isReadable } from './availability.ts';
import { useBackend } from './backend.ts';

/**
 * Loads a session's changed files and commits, and loads them again after each turn. Give the calling component the
 * session's id as its React key, or it shows the previous session's changes while the new ones load.
 */
export function useChanges(session: Session, scope: Scope) {
  const { id, changes, changedAt } = session;
  const enabled = isReadable(session);
  const { api } = useBackend();

  async function load() {
    const request = { params: { id }, mayTakeLong: true };
    const [loaded] = await Promise.all([
      api('GET /sessions/:id/changes', { ...request, query: scope }),
      // This request makes the server recount the session's own figures, which decide the landing steps on offer.
      api('GET /sessions/:id/work', request),
    ]);
    return loaded;
  }

  const scopeKey = JSON.stringify(scope);
  const { data, error, dataUpdatedAt, refetch } = useQuery({
    queryKey: ['changes', scopeKey, id, changes, changedAt],
    queryFn: load,
    enabled,
    // The old list stays while a new one loads, but only if both show the same part of the work.
    placeholderData: (previous, query) => (query?.queryKey[1] === scopeKey ? previous : undefined),
    gcTime: 0,
  });
  // `dataUpdatedAt` is 0 while a new list loads. Keep the last version, so that the old patches stay until then.
  const [version, setVersion] = useState(0);
  if (dataUpdatedAt > version) setVersion(dataUpdatedAt);
  return { data, error: enabled ? error : null, version, refetch };
}
