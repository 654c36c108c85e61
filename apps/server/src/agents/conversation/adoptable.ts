// To adopt a conversation is to resume, in a new session, one that began outside roam.

import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import type { Profile } from '@roam/agents/profile/schema';
import type { SavedConversation, SavedConversations, SavedConversationsQuery } from '@roam/protocol/conversation';
import { errorMessage } from '@roam/protocol/errors';
import type { Journals } from '../../history/journals.ts';
import type { StorePlace } from '../../host/conversations/database.ts';
import { creatorEnvironment } from '../../host/environment.ts';
import { realFolder } from '../../platform/folders.ts';
import type { Settings } from '../../platform/settings.ts';
import { withProfileVariables } from '../agent-launch.ts';
import type { AgentRegistry } from '../agent-registry.ts';

interface AdoptableDeps {
  agents: AgentRegistry;
  settings: Settings;
  journals: Journals;
}

/** Lists the saved conversations that no session has, newest first. It looks where a dispatch with `env` would look. */
export async function listAdoptable(
  { agents, settings, journals }: AdoptableDeps,
  { agent, env: givenEnv }: SavedConversationsQuery,
): Promise<SavedConversations> {
  settings.reload();
  // Several profiles can share one CLI's conversations. Each is listed once, for the default profile if possible.
  const isDefault = ({ name }: Profile) => Number(name === settings.config.default_agent);
  const profiles = agent
    ? [settings.profile(agent)]
    : settings.profiles.toSorted((a, b) => isDefault(b) - isDefault(a));
  const creatorEnv = await creatorEnvironment({ env: givenEnv });
  const taken = agents.all().flatMap(({ record }) => record?.conversation.id ?? []);

  const conversations: SavedConversation[] = [];
  const warnings = new Set<string>();
  const storesRead = new Set<string>();
  for (const profile of profiles) {
    const store = findAdapter(profile)?.conversations;
    if (!profile.hooks || !profile.resume_args || !store) continue;
    const env = withProfileVariables(creatorEnv, profile.env);
    const folder = realFolder(resolve(homedir(), store.folder(env)));
    const storeKey = [profile.hooks, folder, store.type === 'database' && store.file(env)].join();
    if (storesRead.has(storeKey)) continue;
    storesRead.add(storeKey);
    const except = [...taken, ...conversations.map(({ id }) => id)];
    try {
      const saved = await journals.savedConversations({ format: profile.hooks, env, cwd: homedir(), except });
      conversations.push(...saved.map((conversation) => ({ ...conversation, agent: profile.name })));
    } catch (error) {
      warnings.add(errorMessage(error));
    }
  }
  return {
    conversations: conversations.sort((a, b) => b.updatedAt.localeCompare(a.updatedAt)),
    warnings: [...warnings],
  };
}

/** Returns undefined if roam cannot find the conversation. The CLI itself may still find it. */
export async function findSavedTitle(journals: Journals, profile: Profile, id: string, place: StorePlace) {
  if (!profile.hooks || !findAdapter(profile)) return undefined;
  const saved = await journals.savedConversations({ format: profile.hooks, id, except: [], ...place }).catch(() => []);
  return saved[0]?.title;
}
