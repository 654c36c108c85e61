// Hooks for the data about one session that its `Session` object does not carry.

import { useStore } from '@nanostores/react';
import type { Message } from '@roam/protocol/agents';
import type { Entry } from '@roam/protocol/conversation';
import { MAX_ENTRIES } from '@roam/protocol/limits';
import type { Session } from '@roam/protocol/schemas';
import type { Proposal } from '@roam/protocol/sharing';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useMemo, useRef } from 'react';
import { isPassingFailure, isReadable, RETRY_MS } from './availability.ts';
import { roleAllows, useBackend } from './backend.ts';
import { ConversationWindow, type WindowOptions } from './conversation-window.ts';

const BUSY_POLL_MS = 1000;

/** An idle session's screen is polled too, because someone may type into its terminal. */
const IDLE_POLL_MS = 3000;

const NO_ENTRIES: Entry[] = [];
const CONVERSATION_PAGE: WindowOptions = { pageSize: 200, keep: MAX_ENTRIES };
const LATEST_ENTRIES: WindowOptions = { pageSize: 3, keep: 3 };

/**
 * Loads data about a session, polls it, and reloads it when the session changes. The old data shows in the meantime.
 */
function useSessionQuery<Value>(session: Session, name: string, load: () => Promise<Value>, isWanted = true) {
  const { id, changedAt, summary, inbox, proposals, state, endedAt, dormant } = session;
  const isLive = useStore(useBackend().live.connection).state === 'live';
  const isBusy = state === 'working' || state === 'running' || inbox.waiting > 0;
  const pollMs = isBusy ? BUSY_POLL_MS : IDLE_POLL_MS;
  const enabled = isWanted && isLive && isReadable(session);
  const query = useQuery<Value>({
    queryKey: [name, id],
    queryFn: load,
    enabled,
    gcTime: 0,
    refetchInterval: (last) => (!(endedAt || dormant) || isPassingFailure(last.state.error)) && pollMs,
    placeholderData: (last, before) => (before?.queryKey[1] === id ? last : undefined),
  });
  const { refetch } = query;
  const version = JSON.stringify([changedAt, summary, inbox, proposals]);
  const loadedVersion = useRef(version);
  useEffect(() => {
    if (version !== loadedVersion.current && enabled) refetch();
    loadedVersion.current = version;
  }, [version, enabled, refetch]);
  return { data: query.data, error: isReadable(session) ? query.error : null, refetch };
}

/** Follows a session's conversation, from its end or from the entry at the position `around`. */
export function useConversation(session: Session, isWanted = true, options: Partial<WindowOptions> = {}) {
  const { id, agent, machine } = session;
  const { api, live } = useBackend();
  const { pageSize, keep, around } = { ...CONVERSATION_PAGE, ...options };
  const isLive = useStore(live.connection).state === 'live';
  const isFollowed = isWanted && isReadable(session);
  // A cursor is good only on the machine that gave it, so a move starts afresh.
  const loaded = useMemo(
    () => new ConversationWindow(api, id, { pageSize, keep, around }),
    [api, id, machine, pageSize, keep, around],
  );
  useEffect(() => {
    if (!isFollowed) return;
    void loaded.refresh();
    return live.feeds.followConversation(id, loaded.refresh);
  }, [live, id, loaded, isFollowed]);
  const { source, error, ...shown } = useStore(loaded.state);
  useEffect(() => {
    const timer = isFollowed && isPassingFailure(error) ? setTimeout(loaded.refresh, RETRY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [loaded, error, isFollowed]);
  const { loadEarlier, loadLater, loadWhole } = loaded;
  // The lines that were sent to a plain program are no conversation.
  const isPlain = agent === null && source === 'inbox' && around === undefined;
  return {
    ...(isPlain ? { entries: NO_ENTRIES, hasEarlier: false, hasLater: false } : shown),
    error: isLive && isReadable(session) ? error : undefined,
    ...{ loadEarlier, loadLater, loadWhole },
  };
}

/**
 * Returns the reply that ended the agent's turn. If there is no such reply, returns the lines on the session's screen.
 */
export function useLastReplyOrScreen(session: Session): { reply?: string; lines?: string[]; error: unknown } {
  const { api } = useBackend();
  const hasFinishedTurn = session.agent !== null && ['completed', 'idle', 'stopped'].includes(session.state);
  const conversation = useConversation(session, hasFinishedTurn, LATEST_ENTRIES);
  const last = hasFinishedTurn ? conversation.entries?.at(-1) : undefined;
  const reply = last?.type === 'reply' ? last.text : undefined;

  const needsScreen = !reply && !session.prompt && !(hasFinishedTurn && !conversation.entries && !conversation.error);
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

/** Returns every message that is still pending, and the last few that are done. Long texts are cut short. */
export function useInbox({ id, inbox: { held } }: Session): Message[] {
  const { feeds } = useBackend().live;
  useEffect(() => feeds.followMessages(id), [feeds, id]);
  const messages = useStore(feeds.messages)[id] ?? [];
  // A hold is the session's, so no message is sent again when it changes.
  return messages.map((message) => (message.status === 'queued' ? { ...message, held } : message));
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
export function useMarkSeen(session: Session, isLooking = true): void {
  const { id, changedAt } = session;
  const unseen = session.unseen && isReadable(session);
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
