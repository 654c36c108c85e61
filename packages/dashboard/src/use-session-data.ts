// Hooks that load the data about one session that the event stream does not carry.

import { useStore } from '@nanostores/react';
import type { Message } from '@roam/protocol/agents';
import type { Session } from '@roam/protocol/schemas';
import type { Proposal } from '@roam/protocol/sharing';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { roleAllows, useBackend } from './backend.ts';

const BUSY_POLL_MS = 1000;

/**
 * Idle sessions are polled too, because an agent writes its transcript just after it reports its state, and because
 * someone may type into its terminal.
 */
const IDLE_POLL_MS = 3000;

const RECENT_MESSAGES = 3;
const LATEST_ENTRIES = 3;

/**
 * Loads data about a session, polls it, and reloads it when the session changes. The old data shows in the meantime.
 */
function useSessionQuery<Value>(session: Session, name: string, load: () => Promise<Value>, isWanted = true) {
  const { id, changedAt, summary, inbox, proposals, state, endedAt, dormant } = session;
  const isLive = useStore(useBackend().live.connection).state === 'live';
  const isBusy = state === 'working' || state === 'running' || inbox.waiting > 0;
  const pollMs = isBusy ? BUSY_POLL_MS : IDLE_POLL_MS;
  const enabled = isWanted && isLive;
  const query = useQuery<Value>({
    queryKey: [name, id],
    queryFn: load,
    enabled,
    gcTime: 0,
    refetchInterval: endedAt || dormant ? false : pollMs,
    placeholderData: (last, before) => (before?.queryKey[1] === id ? last : undefined),
  });
  const { refetch } = query;
  const version = JSON.stringify([changedAt, summary, inbox, proposals]);
  const loadedVersion = useRef(version);
  useEffect(() => {
    if (version !== loadedVersion.current && enabled) refetch();
    loadedVersion.current = version;
  }, [version, enabled, refetch]);
  return query;
}

export function useConversation(session: Session, limit: number, isWanted = true) {
  const { api } = useBackend();
  const load = () => api('GET /sessions/:id/conversation', { params: { id: session.id }, query: { limit } });
  return useSessionQuery(session, `conversation ${limit}`, load, isWanted && session.agent !== null);
}

/**
 * Returns the reply that ended the agent's turn. If there is no such reply, returns the lines on the session's screen.
 */
export function useLastReplyOrScreen(session: Session): { reply?: string; lines?: string[]; error: unknown } {
  const { api } = useBackend();
  const hasFinishedTurn = session.agent !== null && ['completed', 'idle', 'stopped'].includes(session.state);
  const conversation = useConversation(session, LATEST_ENTRIES, hasFinishedTurn);
  const last = hasFinishedTurn ? conversation.data?.entries.at(-1) : undefined;
  const reply = last?.type === 'reply' ? last.text : undefined;

  const needsScreen = !reply && !session.prompt && !(hasFinishedTurn && conversation.isPending);
  const load = () => api('GET /sessions/:id/screen', { params: { id: session.id }, query: {} });
  const { data, error } = useSessionQuery(session, 'screen', load, needsScreen);
  const lines = data?.lines.filter((line, index, all) => line !== '' || (index > 0 && all[index - 1] !== ''));
  return { reply, lines: needsScreen ? lines?.slice(0, lines.findLastIndex(Boolean) + 1) : undefined, error };
}

/** Loads the screen with its colours, which may be all that shows which option of a dialog is selected. */
export function useColouredScreen(session: Session, format: 'ansi' | 'spans', isWanted = true) {
  const { api } = useBackend();
  const load = () => api('GET /sessions/:id/screen', { params: { id: session.id }, query: { [format]: true } });
  return useSessionQuery(session, `screen ${format}`, load, isWanted);
}

/** Returns every message that is still pending, and the last few that are done. */
export function useInbox(session: Session): { messages: Message[]; refresh(): unknown } {
  const { api } = useBackend();
  const request = { params: { id: session.id }, query: {} };
  const { data = [], refetch } = useSessionQuery(session, 'messages', () => api('GET /sessions/:id/messages', request));
  const messages = data.filter(({ done }, index) => !done || index >= data.length - RECENT_MESSAGES);
  return { messages, refresh: refetch };
}

/**
 * Returns the proposals that wait for the owner's decision. A guest gets only their own proposals, including the latest
 * one even if it has been decided.
 */
export function useProposals(session: Session): { proposals: Proposal[]; refresh(): unknown } {
  const backend = useBackend();
  const { api, guest } = backend;
  const load = () => api('GET /sessions/:id/proposals', { params: { id: session.id } });
  const isWanted = guest ? roleAllows(backend, 'suggest') : session.proposals > 0;
  const { data = [], refetch } = useSessionQuery(session, 'proposals', load, isWanted);
  const shown = data.filter((proposal) => proposal.status === 'open' || (guest && proposal === data.at(-1)));
  return { proposals: isWanted ? shown : [], refresh: refetch };
}

/** While the user is looking at a session, shows them as present there and marks the session as seen. */
export function useMarkSeen({ id, unseen, changedAt }: Session, isLooking = true): void {
  const { api, live, idleDetector } = useBackend();
  useEffect(() => {
    if (!isLooking) return;
    live.visit(id);
    return () => live.visit(null);
  }, [live, id, isLooking]);
  useEffect(() => {
    const mark = () => api('PATCH /sessions/:id', { params: { id }, body: { unseen: false } }).catch(() => {});
    return unseen && changedAt && isLooking ? idleDetector.whenActive(mark) : undefined;
  }, [api, idleDetector, id, unseen, changedAt, isLooking]);
}
