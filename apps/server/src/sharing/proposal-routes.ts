import { withoutControls } from '@roam/agents/message-text';
import { codeOf } from '@roam/protocol/errors';
import type { Proposal } from '@roam/protocol/sharing';
import { actorOf, type Principal } from '../access/principal.ts';
import type { Occupants } from '../agents/occupants.ts';
import type { Attention } from '../attention/attention.ts';
import type { Api } from '../http/api.ts';
import { type PostParts, post } from '../inbox/post.ts';
import type { Proposals } from './proposals.ts';

interface ProposalRouteParts extends PostParts {
  proposals: Proposals;
  occupants: Occupants;
  attention: Attention;
}

const visibleTo =
  (principal: Principal) =>
  ({ sender }: Proposal) =>
    principal.kind === 'owner' || sender.id === actorOf(principal).id;

export function proposalRoutes(api: Api, parts: ProposalRouteParts): void {
  const { proposals, occupants, attention, audit } = parts;

  api.route('POST /sessions/:id/proposals', ({ params, body, principal }) => {
    const { session } = occupants.find(params.id);
    // The owner must read what would be typed.
    const proposal = proposals.add(session.id, actorOf(principal), withoutControls(body.text));
    audit.record(session.id, principal, 'proposed', proposal.text);
    attention.mark(session, true);
    return proposal;
  });
  api.route('GET /sessions/:id/proposals', ({ params, principal }) =>
    proposals.list(occupants.find(params.id).session.id).filter(visibleTo(principal)),
  );
  api.route('POST /proposals/:id/accept', ({ params, principal }) => {
    const proposal = proposals.findOpen(params.id, visibleTo(principal));
    const { sessionId, text, sender } = proposals.save({ ...proposal, status: 'accepted' });
    return post(parts, occupants.find(sessionId), principal, { text, proposer: sender }).catch((error) => {
      // After a failed launch the message is queued all the same.
      if (codeOf(error) !== 'launch-failed') proposals.save(proposal);
      throw error;
    });
  });
  api.route('POST /proposals/:id/drop', ({ params, principal }) => {
    const dropped = proposals.save({ ...proposals.findOpen(params.id, visibleTo(principal)), status: 'dropped' });
    audit.record(dropped.sessionId, principal, 'dropped', `from ${dropped.sender.name}: ${dropped.text}`);
    return dropped;
  });
}
