import { withoutControls } from '@roam/agents/message-text';
import type { Proposal } from '@roam/protocol/sharing';
import { actorOf, type Principal } from '../../access/principal.ts';
import type { Proposals } from '../../access/proposals.ts';
import { type PostParts, post, postedEarlier } from '../../actions/send.ts';
import type { Occupants } from '../../agents/agent-registry.ts';
import type { Database } from '../../platform/database/database.ts';
import type { Attention } from '../../view/unread-state.ts';
import type { Api } from '../api.ts';

interface ProposalRouteParts extends PostParts {
  database: Database;
  proposals: Proposals;
  occupants: Occupants;
  attention: Attention;
}

const visibleTo =
  (principal: Principal) =>
  ({ sender }: Proposal) =>
    principal.kind === 'owner' || sender.id === actorOf(principal).id;

export function proposalRoutes(api: Api, parts: ProposalRouteParts): void {
  const { database, proposals, occupants, attention, audit } = parts;

  api.routeOnce('POST /sessions/:id/proposals', ({ params, body, principal, key }) => {
    if (key.earlier) return proposals.find(key.earlier, visibleTo(principal));
    const { session } = occupants.find(params.id);
    const proposal = database.transaction(() => {
      // The owner must read what would be typed.
      const added = proposals.add(session.id, actorOf(principal), withoutControls(body.text));
      key.store(added.id, session.id);
      return added;
    })();
    audit.record(session.id, principal, 'proposed', proposal.text);
    attention.mark(session, true);
    return proposal;
  });
  api.route('GET /sessions/:id/proposals', ({ params, principal }) =>
    proposals.list(occupants.find(params.id).session.id).filter(visibleTo(principal)),
  );
  api.routeOnce('POST /proposals/:id/accept', ({ params, principal, key }) => {
    const isVisible = visibleTo(principal);
    const occupant = occupants.find(proposals.find(params.id, isVisible).sessionId);
    if (key.earlier) return postedEarlier(parts, occupant, principal, key.earlier);
    const proposal = proposals.findOpen(params.id, isVisible);
    const alongside = (messageId: string) => {
      key.store(messageId, proposal.sessionId);
      proposals.save({ ...proposal, status: 'accepted' });
    };
    return post(parts, occupant, principal, { text: proposal.text, proposer: proposal.sender, alongside });
  });
  api.route('POST /proposals/:id/drop', ({ params, principal }) => {
    const dropped = proposals.save({ ...proposals.findOpen(params.id, visibleTo(principal)), status: 'dropped' });
    audit.record(dropped.sessionId, principal, 'dropped', `from ${dropped.sender.name}: ${dropped.text}`);
    return dropped;
  });
}
