import { RoamError } from '@roam/protocol/errors';
import { LINK_LABELS } from '@roam/protocol/link-text';
import { deviceIdOf } from '../../access/devices.ts';
import { linkText, type Presence } from '../../access/presence.ts';
import { ROAM_ITSELF } from '../../access/principal.ts';
import { cancelMessagesOf, type RevokeDeps, revokeLink } from '../../actions/revoke-share.ts';
import { isReachable } from '../../ops/address/choose.ts';
import type { Location } from '../../ops/address/listen.ts';
import type { Api } from '../api.ts';

/** Each join is an entry in the audit trail, which one link must not be able to flood. */
const JOINS_PER_MINUTE = 30;

interface SharingRouteParts extends RevokeDeps {
  presence: Presence;
  location: Location;
}

export function sharingRoutes(api: Api, parts: SharingRouteParts): void {
  const { shares, occupants, audit, presence, location } = parts;
  const countJoin = api.app.createRateLimit({
    max: JOINS_PER_MINUTE,
    timeWindow: 60_000,
    keyGenerator: ({ body }) => (body as { secret: string }).secret,
  });

  shares.on('ended', ({ id }) => api.revoke(id));
  shares.on('expired', (share) => {
    audit.add(share.sessionId, ROAM_ITSELF, 'expired', linkText(share.role, share.id), share.expiresAt);
    cancelMessagesOf(parts, share);
  });

  shares.on('narrowed', ({ id, sessionId, role }) =>
    audit.add(sessionId, ROAM_ITSELF, 'shared', `${linkText(role, id)} now shows only the conversation`),
  );

  api.route('GET /sessions/:id/share-preview', async ({ params }) => ({
    shows: await shares.preview(occupants.find(params.id).session.id),
  }));
  api.route('POST /sessions/:id/shares', async ({ params, body, principal, credential }) => {
    const madeBy = deviceIdOf(principal);
    const { share, secret } = await shares.create(occupants.find(params.id).session.id, body, madeBy, credential);
    audit.record(
      share.sessionId,
      principal,
      'shared',
      `${linkText(share.role, share.id)}, ${LINK_LABELS[share.shows]}`,
    );
    const url = `${location.url}/g/${share.id}#${secret}`;
    return { ...share, warnings: [], url, reachable: isReachable(location.url) };
  });
  api.route('GET /shares', () => shares.list());
  api.route('DELETE /shares/:id', ({ params, principal }) => revokeLink(parts, params.id, principal));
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
