import { MAX_ENTRIES } from '@roam/protocol/limits';
import { floorOf } from '../../access/principal.ts';
import type { Occupants } from '../../agents/agent-registry.ts';
import { type ConversationParts, readConversation } from '../../agents/conversation/conversation.ts';
import { recapText } from '../../agents/conversation/recap.ts';
import type { Attention } from '../../view/unread-state.ts';
import type { Api } from '../api.ts';

export function conversationRoutes(
  api: Api,
  parts: ConversationParts & { occupants: Occupants; attention: Attention },
): void {
  const { occupants, attention } = parts;

  api.route('GET /sessions/:id/conversation', ({ params, query, principal }) =>
    readConversation(parts, occupants.find(params.id), query.limit, floorOf(principal)?.time),
  );
  api.route('GET /sessions/:id/recap', async ({ params }) => {
    const occupant = occupants.find(params.id);
    const { session, agent } = occupant;
    const since = attention.leftAt(session);
    if (!agent) return { since, text: null };
    const { entries } = await readConversation(parts, occupant, MAX_ENTRIES);
    const news = entries.filter(({ time }) => time >= since);
    return { since, text: recapText(news, session.describe()) };
  });
}
