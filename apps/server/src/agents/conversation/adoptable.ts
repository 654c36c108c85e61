// To adopt a conversation is to resume, in a new session, one that began outside roam.

import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { findAdapter } from '@roam/agents/adapters/find-adapter';
import type { Profile } from '@roam/agents/profile/schema';
import type { ProcessEntry } from '@roam/home/process-table';
import type { SavedConversation, SavedConversations, SavedConversationsQuery } from '@roam/protocol/conversation';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import type { Journals } from '../../history/journals.ts';
import type { StorePlace } from '../../host/conversations/database.ts';
import { findOpeners, type Opener } from '../../host/conversations/open-conversations.ts';
import { creatorEnvironment } from '../../host/environment.ts';
import type { Database } from '../../platform/database/database.ts';
import { realFolder } from '../../platform/folders.ts';
import type { Settings } from '../../platform/settings.ts';
import { withProfileVariables } from '../agent-launch.ts';
import type { AgentRegistry } from '../agent-registry.ts';

interface AdoptableDeps {
  database: Database;
  agents: AgentRegistry;
  settings: Settings;
  journals: Journals;
}

const sessionAgentOf = (agents: AgentRegistry, { tree }: ProcessEntry) => (tree ? agents.get(tree) : undefined);

const isDispatchedIn = (agents: AgentRegistry) => (process: ProcessEntry) =>
  sessionAgentOf(agents, process)?.record !== undefined;

/**
 * The conversations that sessions have left through a rewind or its undo, each with its session's name. They are near
 * copies of the current ones. An archived session counts too, and is not in memory, so this asks the database.
 */
const listRewound = (database: Database) =>
  database
    .prepare<[], { id: string; name: string }>(
      `SELECT earlier.value ->> 'id' AS id, sessions.name
       FROM agents JOIN sessions ON sessions.id = session_id, json_each(agents.value, '$.earlierConversations') AS earlier
       WHERE session_id IN (SELECT session_id FROM rewinds) AND earlier.value ->> 'isRewound'`,
    )
    .all();

function certaintyOf(opener: Opener | undefined): SavedConversation['openElsewhere'] {
  if (!opener) return 'no';
  return opener.isCertain ? 'yes' : 'maybe';
}

/** Lists the saved conversations that no session has, newest first. It looks where a dispatch with `env` would look. */
export async function listAdoptable(
  { database, agents, settings, journals }: AdoptableDeps,
  { agent, env: givenEnv }: SavedConversationsQuery,
): Promise<SavedConversations> {
  settings.reload();
  // Several profiles can share one CLI's conversations. Each is listed once, for the default profile if possible.
  const isDefault = ({ name }: Profile) => Number(name === settings.config.default_agent);
  const profiles = agent
    ? [settings.profile(agent)]
    : settings.profiles.toSorted((a, b) => isDefault(b) - isDefault(a));
  const creatorEnv = await creatorEnvironment({ env: givenEnv });
  const taken = [
    ...agents.all().flatMap(({ record }) => record?.conversation.id ?? []),
    ...listRewound(database).map(({ id }) => id),
  ];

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
      const place = { env, cwd: homedir() };
      const saved = await journals.savedConversations({ format: profile.hooks, except, ...place });
      const openers = await findOpeners(profile, saved, place, isDispatchedIn(agents));
      for (const { isInTurn: _, ...conversation } of saved)
        conversations.push({
          ...conversation,
          agent: profile.name,
          openElsewhere: certaintyOf(openers.get(conversation.id)),
        });
    } catch (error) {
      warnings.add(errorMessage(error));
    }
  }
  return {
    conversations: conversations.sort((a, b) => b.updatedAt.localeCompare(a.updatedAt)),
    warnings: [...warnings],
  };
}

/**
 * `resume` is an id, or true for the latest conversation in `place.cwd`. Returns undefined if roam cannot find the
 * conversation. The CLI itself may still find it.
 */
export async function findSaved(journals: Journals, profile: Profile, resume: string | true, place: StorePlace) {
  if (!profile.hooks || !findAdapter(profile)) return undefined;
  const wanted = resume === true ? { inFolder: realFolder(place.cwd) } : { id: resume };
  const saved = await journals
    .savedConversations({ format: profile.hooks, except: [], ...wanted, ...place })
    .catch(() => []);
  return saved[0];
}

/** Two processes in one conversation would each miss the other's turns, and would both work on the same task. */
export async function refuseOpenConversation(
  { database, agents, journals }: AdoptableDeps,
  profile: Profile,
  resume: string | true,
  place: StorePlace,
): Promise<void> {
  const saved = await findSaved(journals, profile, resume, place);
  const rewound = saved && listRewound(database).find(({ id }) => id === saved.id);
  if (rewound) {
    throw new RoamError(
      'conversation-open',
      `The session "${rewound.name}" left that conversation in a rewind, and may return to it.`,
      'Fork that session instead. Or adopt the conversation anyway (--force).',
    );
  }
  const opener = saved && (await findOpeners(profile, [saved], place, isDispatchedIn(agents))).get(saved.id);
  if (!opener) return;
  const { process, isCertain, service } = opener;
  const session = sessionAgentOf(agents, process)?.session;
  let where = session ? `the session "${session.name}"` : 'another terminal';
  if (service) where = `the background service of ${findAdapter(profile)?.title}`;
  throw new RoamError(
    'conversation-open',
    `That conversation ${isCertain ? 'is' : 'may be'} open in ${where} (process ${process.pid}).`,
    `${service?.remedy ?? 'Quit the agent there, and try again.'} Or adopt it anyway (--force).`,
  );
}
