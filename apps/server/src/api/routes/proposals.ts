import { withoutControls } from '@roam/agents/message-text';
import type { Proposal } from '@roam/protocol/sharing';
import { actorOf, type Principal } from '../../access/principal.ts';
import type { Proposals } from '../../access/proposals.ts';
import { finishEarlierSend, type SendDeps, sendMessage } from '../../actions/send.ts';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import type { Database } from '../../platform/database/database.ts';
import type { UnreadState } from '../../view/unread-state.ts';
import type { Api } from '../api.ts';

interface ProposalRouteDeps extends SendDeps {
  database: Database;
  proposals: Proposals;
  agents: AgentRegistry;
  unread: UnreadState;
}

const visibleTo =
  (principal: Principal) =>
  ({ sender }: Proposal) =>
    principal.kind === 'owner' || sender.id === actorOf(principal).id;

export function proposalRoutes(api: Api, deps: ProposalRouteDeps): void {
  const { database, proposals, agents, unread, audit } = deps;

  api.routeOnce('POST /sessions/:id/proposals', ({ params, body, principal, key }) => {
    if (key.earlier) return proposals.find(key.earlier, visibleTo(principal));
    const { session } = agents.find(params.id);
    const proposal = database.transaction(() => {
      // Control characters are removed now, so that the owner reads exactly what would be typed.
      const added = proposals.add(session.id, actorOf(principal), withoutControls(body.text));
      key.store(added.id, session.id);
      return added;
    })();
    audit.record(session.id, actorOf(principal), 'proposed', proposal.text);
    unread.setUnseen(session, true);
    return proposal;
  });
  api.route('GET /sessions/:id/proposals', ({ params, principal }) =>
    proposals.list(agents.find(params.id).session.id).filter(visibleTo(principal)),
  );
  api.routeOnce('POST /proposals/:id/accept', ({ params, principal, key }) => {
    const isVisible = visibleTo(principal);
    const agent = agents.find(proposals.find(params.id, isVisible).sessionId);
    if (key.earlier) return finishEarlierSend(deps, agent, principal, key.earlier);
    const proposal = proposals.findOpen(params.id, isVisible);
    const inTransaction = (messageId: string) => {
      key.store(messageId, proposal.sessionId);
      proposals.save({ ...proposal, status: 'accepted' });
    };
    return sendMessage(deps, agent, principal, { text: proposal.text, proposer: proposal.sender, inTransaction });
  });
  api.route('POST /proposals/:id/drop', ({ params, principal }) => {
    const dropped = proposals.save({ ...proposals.findOpen(params.id, visibleTo(principal)), status: 'dropped' });
    audit.record(dropped.sessionId, actorOf(principal), 'dropped', `from ${dropped.sender.name}: ${dropped.text}`);
    return dropped;
  });
}
