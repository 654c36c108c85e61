// Gives a rewind or a fork the conversation as it was at the end of an earlier turn.

import { isPlainId } from '@roam/agents/adapter-api/conversation-store';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import type { Conversation } from '@roam/agents/command-line';
import { cutInDatabase, cutTranscript, deleteConversation } from '../host/conversations/cut.ts';
import type { StorePlace } from '../host/conversations/database.ts';
import { findTranscriptAt } from '../host/conversations/transcript-files.ts';
import { NO_CONVERSATION } from './agent-launch.ts';
import type { SessionAgent } from './session-agent.ts';

/** The end of a turn. Turn 0 ends when the session is created, and has the conversation that turn 1 began in. */
export interface CutPoint {
  /** The agent's `conversationId` at that moment. */
  id: string | null;
  until: number;
}

/** roam must be the one that launches the agent, and must be able to name the conversation to resume. */
export function canCut({ dispatchedProfile: profile }: SessionAgent): boolean {
  if (!profile?.resume_args?.some((arg) => arg.includes('{conversation}'))) return false;
  return findAdapter(profile)?.conversations.cutting !== undefined;
}

/**
 * Makes a new conversation with the turns up to `point`, to be resumed in `place`. The agent may be running. Returns the
 * unstarted conversation if there are no such turns, and undefined if the conversation cannot be found or cut.
 */
export async function cutConversation(
  agent: SessionAgent,
  point: CutPoint,
  place: StorePlace,
): Promise<Conversation | undefined> {
  if (!canCut(agent)) return undefined;
  const conversation = await cutSaved(agent, point, place);
  if (conversation || point.until > Date.parse(agent.session.record.createdAt)) return conversation;
  // The start of a session needs no saved conversation, unless the session adopted one.
  await agent.tracker.catchUp();
  const isOwn = agent.tracker.reader.past.beganConversation || !agent.record?.conversation.isStarted;
  return isOwn ? NO_CONVERSATION : undefined;
}

/** Deletes a cut that was made for a rewind or a fork which then failed. */
export async function deleteCut({ dispatchedProfile: profile }: SessionAgent, { id }: Conversation, place: StorePlace) {
  const store = profile && findAdapter(profile)?.conversations;
  if (store && id) await deleteConversation(store, profile.command, id, place);
}

async function cutSaved(agent: SessionAgent, { id, until }: CutPoint, to: StorePlace) {
  const { dispatchedProfile: profile, session } = agent;
  const store = profile && findAdapter(profile)?.conversations;
  if (!profile || !store || id === null || !isPlainId(id)) return undefined;
  const request = { sourceId: id, until, from: session.record, to };
  if (store.type === 'database') return cutInDatabase(store, profile.command, request);

  const source = await (agent.transcriptKeeper?.putBack(id) ?? findTranscriptAt(store, id, session.record, until));
  if (!source) return undefined;
  await agent.waitUntilSaved(until);
  return cutTranscript(store, source, request);
}
