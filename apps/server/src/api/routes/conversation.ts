import { MAX_ENTRIES } from '@roam/protocol/limits';
import { historyCutoffOf } from '../../access/principal.ts';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import { listAdoptable } from '../../agents/conversation/adoptable.ts';
import type { Conversations } from '../../agents/conversation/conversations.ts';
import { formatRecap } from '../../agents/conversation/recap.ts';
import { streamConversation } from '../../agents/conversation/stream.ts';
import { listFilesChangedSince } from '../../code/diff/recent-files.ts';
import type { Worktrees } from '../../code/worktrees/worktrees.ts';
import type { Journals } from '../../history/journals.ts';
import type { Clock } from '../../platform/clock.ts';
import type { Database } from '../../platform/database/database.ts';
import type { Settings } from '../../platform/settings.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import { untilMoving } from '../../sessions/until-moving.ts';
import type { Directory } from '../../view/directory.ts';
import type { UnreadState } from '../../view/unread-state.ts';
import type { Api } from '../api.ts';

interface ConversationRouteDeps {
  database: Database;
  conversations: Conversations;
  journals: Journals;
  agents: AgentRegistry;
  unread: UnreadState;
  directory: Directory;
  settings: Settings;
  worktrees: Worktrees;
  clock: Clock;
}

/** A recap that comes later than this is of little use, so it goes without what git would have added. */
const RECAP_GIT_MS = 1500;

export function conversationRoutes(api: Api, deps: ConversationRouteDeps): void {
  const { agents, conversations, unread, directory, worktrees, clock } = deps;

  async function changedFilesOf(session: ManagedSession, since: string): Promise<string[]> {
    const worktree = worktrees.of(session);
    if (!worktree) return [];
    // git can fail while the agent is in the middle of an operation.
    const listing = listFilesChangedSince(worktree, worktrees.envOf(session), Date.parse(since)).catch(() => []);
    await clock.waitAtMost(RECAP_GIT_MS, listing);
    return Promise.race([listing, []]);
  }

  api.route('POST /conversations/search', ({ body }) => listAdoptable(deps, body));

  api.route('GET /sessions/:id/conversation', ({ params, query, principal }) =>
    conversations.page(agents.find(params.id), { ...query, since: historyCutoffOf(principal)?.time }),
  );

  api.route('GET /sessions/:id/conversation/changes', ({ params, query, principal }) =>
    conversations.update(agents.find(params.id), { ...query, since: historyCutoffOf(principal)?.time }),
  );

  api.route('GET /sessions/:id/conversation/stream', ({ params, query, principal, signal }) => {
    const since = historyCutoffOf(principal)?.time;
    const agent = agents.find(params.id);
    const open = (until: AbortSignal) => streamConversation(conversations, agent, { ...query, since }, until);
    return query.follow ? untilMoving(agent.session, signal, open) : open(signal);
  });

  api.route('GET /sessions/:id/recap', async ({ params }) => {
    const agent = agents.find(params.id);
    const since = unread.leftAt(agent.session);
    if (!agent.profile) return { since, text: null };
    const [{ entries: all, source }, changedFiles] = await Promise.all([
      conversations.page(agent, { limit: MAX_ENTRIES, from: Date.parse(since) }),
      changedFilesOf(agent.session, since),
    ]);
    const entries = all.filter(({ time }) => time >= since);
    const session = directory.view(agent.session);
    return { since, text: formatRecap({ session, since, entries, source, changedFiles }) };
  });
}
