// Revoking a share link cancels its guests' queued messages and drops their open proposals. Expiry cancels only the messages.

import type { Actor } from '@roam/protocol/schemas';
import type { Share } from '@roam/protocol/sharing';
import { linkLabel } from '../access/presence.ts';
import type { Proposals } from '../access/proposals.ts';
import { isGuestOf, type Shares } from '../access/shares.ts';
import type { AgentRegistry } from '../agents/agent-registry.ts';
import type { Inbox } from '../agents/inbox/inbox.ts';
import { ROAM_ITSELF } from '../sessions/actor.ts';
import type { Audit } from '../sessions/audit.ts';

export interface RevokeShareDeps {
  shares: Shares;
  proposals: Proposals;
  agents: AgentRegistry;
  inbox: Inbox;
  audit: Audit;
}

export function revokeShare(deps: RevokeShareDeps, reference: string, actor: Actor): Share {
  const { shares, proposals, audit } = deps;
  const share = shares.revoke(reference);
  audit.record(share.sessionId, actor, 'revoked', linkLabel(share.role, share.id));
  cancelGuestMessages(deps, share);
  for (const proposal of proposals.list(share.sessionId)) {
    if (proposal.status === 'open' && isGuestOf(share, proposal.sender.id))
      proposals.save({ ...proposal, status: 'dropped' });
  }
  return share;
}

/** Cancels the messages that the link's guests left queued. A proposal that the owner has accepted is still delivered. */
export function cancelGuestMessages(
  { inbox, agents, audit }: RevokeShareDeps,
  share: Pick<Share, 'id' | 'sessionId'>,
): void {
  for (const { id, status, sender, isAccepted, text } of inbox.open(agents.find(share.sessionId))) {
    if (status !== 'queued' || isAccepted || !isGuestOf(share, sender.id)) continue;
    inbox.revoke(id);
    audit.record(share.sessionId, ROAM_ITSELF, 'cancelled', text);
  }
}
