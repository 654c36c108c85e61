import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Launch } from '@roam/agents/adapter-api/launch';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import { type Conversation, prepareLaunch } from '@roam/agents/command-line';
import type { Profile } from '@roam/agents/profile/schema';
import { glob } from 'tinyglobby';
import type { AgentRecord } from '../platform/database/records/agent.ts';
import type { SessionRecord } from '../platform/database/records/session.ts';
import { readEndOfFile } from '../platform/read-end.ts';
import type { Settings } from '../platform/settings.ts';

export const NO_CONVERSATION: Conversation = { id: null, isStarted: false };

/** A profile removes a variable by setting it to an empty string. */
export function withProfileVariables(env: Record<string, string>, fromProfile: Record<string, string> = {}) {
  return Object.fromEntries(Object.entries({ ...env, ...fromProfile }).filter(([name]) => fromProfile[name] !== ''));
}

/** Returns the conversation that the agent was last in. One that the user has cleared stays cleared. */
export async function lastConversation(
  profile: Profile,
  { conversation, switchedTo }: AgentRecord,
  { env }: SessionRecord,
): Promise<Conversation> {
  if (switchedTo === undefined) return conversation;
  const store = findAdapter(profile)?.conversations;
  if (store?.type !== 'files' || !switchedTo) return NO_CONVERSATION;
  // Only the start of the id is known. If no transcript has such an id, the conversation has had no prompt yet.
  const paths = await glob(store.pattern, { cwd: store.folder(env) });
  const id = paths.map(store.idInPath).find((other) => other.startsWith(switchedTo));
  return id ? { id, isStarted: true } : NO_CONVERSATION;
}

/** Returns the change to a record that puts the agent in another conversation, and remembers the one that it leaves. */
export function withConversation(
  { conversation: left, earlierConversations }: AgentRecord,
  conversation: Conversation,
  isRewound = false,
): Pick<AgentRecord, 'conversation' | 'earlierConversations'> {
  if (left.id === conversation.id) return { conversation, earlierConversations };
  const others = (earlierConversations ?? []).filter(({ id }) => id !== conversation.id);
  const earlier = left.id && left.isStarted ? [...others, { id: left.id, isRewound }] : others;
  return { conversation, earlierConversations: earlier.length > 0 ? earlier : undefined };
}

/** Adds roam's hooks and tools, and the conversation to resume, to a dispatched agent's command. */
export function planLaunch(
  profile: Profile,
  { id, command, env, cwd }: SessionRecord,
  previous: Conversation,
  { settings, inBundle }: { settings: Settings; inBundle(name: string): string },
): { launch: Launch; conversation: Conversation } {
  const launch = new Launch(command, env, {
    cwd,
    folder: join(settings.home.session(id), 'agent-files'),
    readFile: readEndOfFile,
    readPlugin: (name) => readFileSync(inBundle(`plugins/${name}`), 'utf8'),
  });
  return { launch, conversation: prepareLaunch(profile, launch, previous, settings.config.allow_tools) };
}
