// What ends with a link: all that its guests left waiting.

import type { Share } from '@roam/protocol/sharing';
import { linkText } from '../access/presence.ts';
import { type Principal, ROAM_ITSELF } from '../access/principal.ts';
import type { Proposals } from '../access/proposals.ts';
import { isGuestOf, type Shares } from '../access/shares.ts';
import type { Occupants } from '../agents/agent-registry.ts';
import type { Inbox } from '../agents/inbox/inbox.ts';
import type { Audit } from '../sessions/audit.ts';

export interface RevokeDeps {
  shares: Shares;
  proposals: Proposals;
  occupants: Occupants;
  inbox: Inbox;
  audit: Audit;
}

/** No message that a link's guests left queued reaches the agent after its end. What the owner accepted does. */
export function cancelMessagesOf(
  { inbox, occupants, audit }: RevokeDeps,
  share: Pick<Share, 'id' | 'sessionId'>,
): void {
  for (const { id, status, sender, isAccepted, text } of inbox.open(occupants.find(share.sessionId))) {
    if (status !== 'queued' || isAccepted || !isGuestOf(share, sender.id)) continue;
    inbox.cancel(id);
    audit.add(share.sessionId, ROAM_ITSELF, 'cancelled', text);
  }
}

export function revokeLink(deps: RevokeDeps, reference: string, principal: Principal): Share {
  const { shares, proposals, audit } = deps;
  const share = shares.revoke(reference);
  audit.record(share.sessionId, principal, 'revoked', linkText(share.role, share.id));
  cancelMessagesOf(deps, share);
  for (const proposal of proposals.list(share.sessionId)) {
    if (proposal.status === 'open' && isGuestOf(share, proposal.sender.id))
      proposals.save({ ...proposal, status: 'dropped' });
  }
  return share;
}

/** A revoked device must not get back in through a link that it made. */
export function revokeLinksMadeBy(deps: RevokeDeps, deviceId: string, principal: Principal): Share[] {
  return deps.shares.idsMadeBy(deviceId).map((id) => revokeLink(deps, id, principal));
}
