import { MAX_ENTRIES } from '@roam/protocol/limits';
import { historyCutoffOf } from '../../access/principal.ts';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import { listAdoptable } from '../../agents/conversation/adoptable.ts';
import { type ConversationDeps, readConversation } from '../../agents/conversation/conversation.ts';
import { formatRecap } from '../../agents/conversation/recap.ts';
import type { Settings } from '../../platform/settings.ts';
import type { Directory } from '../../view/directory.ts';
import type { UnreadState } from '../../view/unread-state.ts';
import type { Api } from '../api.ts';

interface ConversationRouteDeps extends ConversationDeps {
  agents: AgentRegistry;
  unread: UnreadState;
  directory: Directory;
  settings: Settings;
}

export function conversationRoutes(api: Api, deps: ConversationRouteDeps): void {
  const { agents, unread, directory } = deps;

  api.route('POST /conversations/search', ({ body }) => listAdoptable(deps, body));

  api.route('GET /sessions/:id/conversation', ({ params, query, principal }) =>
    readConversation(deps, agents.find(params.id), query.limit, historyCutoffOf(principal)?.time),
  );

  api.route('GET /sessions/:id/recap', async ({ params }) => {
    const agent = agents.find(params.id);
    const since = unread.leftAt(agent.session);
    if (!agent.profile) return { since, text: null };
    const { entries } = await readConversation(deps, agent, MAX_ENTRIES);
    const newEntries = entries.filter(({ time }) => time >= since);
    return { since, text: formatRecap(newEntries, directory.view(agent.session)) };
  });
}
