// Archived sessions are not in the event stream, so the dashboards ask for them.

import { useStore } from '@nanostores/react';
import { errorCode } from '@roam/protocol/errors';
import { namesOf } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { keepPreviousData, useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { type Backend, useBackend } from './backend.ts';
import { loadMerged, NONE_MISSING, useReachableKey } from './use-machines.ts';
import type { Notice } from './use-notice.ts';

/** The archived sessions that match a filter, a page at a time, starting with the one that was archived last. */
export function useArchive(filter: string) {
  const backend = useBackend();
  // A session that is archived or unarchived changes the length of the list.
  const listedCount = useStore(backend.live.sessions)?.length;
  const { data, error, hasNextPage, isFetching, fetchNextPage, refetch } = useInfiniteQuery({
    queryKey: ['archive', filter, listedCount, useReachableKey()],
    queryFn: ({ pageParam: after, signal }) =>
      loadMerged(backend, (api) => api('GET /archive', { query: { filter, after }, signal })),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ value }) => value.next,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return {
    sessions: data?.pages.flatMap(({ value }) => value.sessions),
    missing: data?.pages.findLast(({ missing }) => missing.length > 0)?.missing ?? NONE_MISSING,
    error,
    hasMore: hasNextPage,
    isFetching,
    showMore: () => void (hasNextPage && !isFetching && fetchNextPage()),
    refetch,
  };
}

export const emptyArchiveText = (filter: string): [title: string, next: string] =>
  filter.trim()
    ? ['No archived session matches', 'Change the filter.']
    : [
        'The archive is empty',
        'Archive a session when you are done with it. It leaves the list, and keeps its history.',
      ];

const isNamed = (session: Session, reference: string | undefined) =>
  namesOf(session).some((name) => name === reference);

/** Finds a session by its id, its name or `MACHINE:NAME`, in the list or else in the archive. */
export function useAnySession(reference: string | undefined): {
  session?: Session;
  isLoading: boolean;
  error?: unknown;
} {
  const { api, live, guest } = useBackend();
  const all = useStore(live.sessions);
  const named = all?.filter((session) => isNamed(session, reference)) ?? [];
  // If several machines have the name, the server decides.
  const listed = all?.find(({ id }) => id === reference) ?? (named.length === 1 ? named[0] : undefined);
  const isWanted = Boolean(all && !listed && reference && !guest);
  const { data, error, isLoading } = useQuery({
    queryKey: ['archived session', reference, isWanted],
    queryFn: () => api('GET /sessions/:id', { params: { id: reference ?? '' } }),
    enabled: isWanted,
    gcTime: 0,
  });
  if (!isWanted) return { session: listed, isLoading: !all };
  const isUnknown =
    errorCode(error) === 'unknown-session' || (errorCode(error) === 'ambiguous-id' && named.length === 0);
  if (isUnknown) return { isLoading: false };
  // The server also takes the start of a name.
  return { session: data && (data.id === reference || isNamed(data, reference)) ? data : undefined, isLoading, error };
}

/** Brings a session back, and returns what to tell the user. */
export async function unarchive({ api, env }: Pick<Backend, 'api' | 'env'>, { id }: Session): Promise<Notice> {
  const { name, notes } = await api('POST /sessions/:id/unarchive', {
    params: { id },
    body: { env },
    mayTakeLong: true,
  });
  return { text: `“${name}” is back.`, lines: notes.length > 0 ? notes : undefined };
}
