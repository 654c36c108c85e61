import { RoamError } from '@roam/protocol/errors';
import type { Share } from '@roam/protocol/sharing';
import { ROAM_ITSELF } from '../access/principal.ts';
import { isReachable } from '../address/choose.ts';
import type { Location } from '../address/listen.ts';
import type { Occupants } from '../agents/occupants.ts';
import type { Audit } from '../audit/audit.ts';
import type { Api } from '../http/api.ts';
import type { Inbox } from '../inbox/inbox.ts';
import { linkText, type Presence } from '../presence/presence.ts';
import type { Proposals } from './proposals.ts';
import { isGuestOf, type Shares } from './shares.ts';

/** Each join is an entry in the audit trail, which one link must not be able to flood. */
const JOINS_PER_MINUTE = 30;

interface SharingRouteParts {
  shares: Shares;
  proposals: Proposals;
  occupants: Occupants;
  inbox: Inbox;
  audit: Audit;
  presence: Presence;
  location: Location;
}

export function sharingRoutes(api: Api, parts: SharingRouteParts): void {
  const { shares, proposals, occupants, inbox, audit, presence, location } = parts;
  const countJoin = api.app.createRateLimit({
    max: JOINS_PER_MINUTE,
    timeWindow: 60_000,
    keyGenerator: ({ body }) => (body as { secret: string }).secret,
  });

  /** Nothing that a link's guests left waiting reaches the agent after its end. What the owner accepted does. */
  function cancelMessagesOf(share: Pick<Share, 'id' | 'sessionId'>): void {
    for (const { id, status, sender, isAccepted, text } of inbox.open(occupants.find(share.sessionId))) {
      if (status !== 'queued' || isAccepted || !isGuestOf(share, sender.id)) continue;
      inbox.cancel(id);
      audit.add(share.sessionId, ROAM_ITSELF, 'cancelled', text);
    }
  }

  function dropProposalsOf(share: Share): void {
    for (const proposal of proposals.list(share.sessionId)) {
      if (proposal.status === 'open' && isGuestOf(share, proposal.sender.id))
        proposals.save({ ...proposal, status: 'dropped' });
    }
  }

  shares.on('ended', ({ id }) => api.revoke(id));
  shares.on('expired', (share) => {
    audit.add(share.sessionId, ROAM_ITSELF, 'expired', linkText(share.role, share.id), share.expiresAt);
    cancelMessagesOf(share);
  });

  api.route('POST /sessions/:id/shares', async ({ params, body, principal }) => {
    const { share, secret, warnings } = await shares.create(occupants.find(params.id).session, body);
    const detail = `${linkText(share.role, share.id)}, ${share.history ? 'with' : 'without'} earlier history`;
    audit.record(share.sessionId, principal, 'shared', detail);
    return { ...share, warnings, url: `${location.url}/g/${share.id}#${secret}`, reachable: isReachable(location.url) };
  });
  api.route('GET /shares', () => shares.list());
  api.route('DELETE /shares/:id', ({ params, principal }) => {
    const share = shares.revoke(params.id);
    audit.record(share.sessionId, principal, 'revoked', linkText(share.role, share.id));
    cancelMessagesOf(share);
    dropProposalsOf(share);
    return share;
  });
  api.route('POST /guests', async ({ body, request }) => {
    const joined = await shares.join(body.secret, body.name);
    const limit = await countJoin(request);
    if (!limit.isAllowed && limit.isExceeded) {
      const cause = `This link was opened ${JOINS_PER_MINUTE} times in a minute.`;
      throw new RoamError('rate-limited', cause, `Try again in ${limit.ttlInSeconds} seconds.`);
    }
    presence.arrived(joined.guest.sessionId, joined.guest);
    return joined;
  });
  api.route('GET /sessions/:id/audit', ({ params, query }) =>
    audit.list(occupants.find(params.id).session.id, query.limit),
  );
}
