// Which part of a session's work a review shows.

import type { ResponseOf } from '@roam/protocol/operations';
import type { Scope } from '@roam/protocol/repos';
import type { Session } from '@roam/protocol/schemas';
import { useInfiniteQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { isReadable } from './availability.ts';
import { useBackend } from './backend.ts';

export type Shown = { type: 'all' | 'new' } | { type: 'turn'; number: number } | { type: 'against'; id: string };

const TURNS_PER_PAGE = 50;

/** Loads a session's latest turns, and earlier ones on request. They are listed newest first. */
function useTurns(session: Session) {
  const { id, changes, changedAt } = session;
  const { api } = useBackend();
  const { data, error, hasNextPage, fetchNextPage, refetch } = useInfiniteQuery({
    queryKey: ['turns', id, changes, changedAt],
    queryFn: ({ pageParam: before, signal }) =>
      api('GET /sessions/:id/turns', {
        params: { id },
        query: { limit: TURNS_PER_PAGE, before },
        signal,
        mayTakeLong: true,
      }),
    enabled: isReadable(session),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: ({ turns, hasEarlier }) => (hasEarlier ? turns[0]?.number : undefined),
    placeholderData: (previous) => previous,
    gcTime: 0,
  });
  const pages = data?.pages ?? [];
  return {
    list: pages.flatMap(({ turns }) => turns.toReversed()),
    lastRewind: pages[0]?.lastRewind ?? null,
    ...{ error, hasEarlier: hasNextPage, loadEarlier: () => fetchNextPage(), refetch: () => refetch() },
  };
}

/**
 * Tells the server each time that a person is shown new changes, and returns their look before the review was opened.
 * A review that is left open on an empty desk records no look.
 */
function useLastLook({ id, changes, changedAt, agent, archivedAt }: Session, isLooking: boolean) {
  const { api, idleDetector } = useBackend();
  const [first, setFirst] = useState<ResponseOf<'POST /sessions/:id/look', never>>();
  const isWanted = isLooking && agent !== null && !archivedAt;
  const version = JSON.stringify([changes, changedAt]);
  useEffect(() => {
    // Without a checkpoint there is no look, and the rest of the review still works.
    const look = () =>
      api('POST /sessions/:id/look', { params: { id }, mayTakeLong: true }).then(
        (answer) => setFirst((earlier) => earlier ?? answer),
        () => {},
      );
    return isWanted ? idleDetector.whenActive(look) : undefined;
  }, [api, idleDetector, id, isWanted, version]);
  return first?.since ?? null;
}

export type ReviewScope = ReturnType<typeof useReviewScope>;

/** Give the calling component the session's id as its React key. */
export function useReviewScope(session: Session, isVisible: boolean) {
  const [shown, show] = useState<Shown>({ type: 'all' });
  const turns = useTurns(session);
  const lastLook = useLastLook(
    session,
    isVisible && isReadable(session) && (shown.type === 'all' || shown.type === 'new'),
  );
  const query: Scope = {
    turn: shown.type === 'turn' ? shown.number : undefined,
    since: shown.type === 'new' ? lastLook?.checkpoint : undefined,
    against: shown.type === 'against' ? shown.id : undefined,
  };
  return { shown, show, query, turns, lastLook, turn: turns.list.find(({ number }) => number === query.turn) };
}

/** The other agents in the same repository on the same machine, newest first. */
export const comparableWith = ({ id, repo, machine }: Session, all: Session[]) =>
  all
    .filter(
      (other) =>
        other.id !== id && other.machine === machine && other.agent !== null && repo !== null && other.repo === repo,
    )
    .toReversed();

export const EMPTY_TEXTS = {
  new: 'Nothing has changed since you last looked',
  turn: 'This turn changed no file',
  against: 'Their files are the same',
};
