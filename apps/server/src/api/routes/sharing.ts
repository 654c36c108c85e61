import { RoamError } from '@roam/protocol/errors';
import { LINK_LABELS } from '@roam/protocol/link-text';
import { linkLabel, type Presence } from '../../access/presence.ts';
import { actorOf, deviceIdOf } from '../../access/principal.ts';
import { type RevokeShareDeps, revokeShare } from '../../actions/revoke-share.ts';
import type { RemoteShares } from '../../hub/remote-shares.ts';
import { isReachable } from '../../platform/loopback.ts';
import type { Api } from '../api.ts';

/** Each guest who joins makes an entry in the audit trail, so one link must not be able to flood that trail. */
const MAX_JOINS_PER_MINUTE = 30;

interface SharingRouteDeps extends RevokeShareDeps {
  presence: Presence;
  remoteShares: RemoteShares;
  baseUrl(): string;
}

export function sharingRoutes(api: Api, deps: SharingRouteDeps): void {
  const { shares, agents, audit, presence, baseUrl } = deps;
  const countJoin = api.app.createRateLimit({
    max: MAX_JOINS_PER_MINUTE,
    timeWindow: 60_000,
    keyGenerator: ({ body }) => (body as { secret: string }).secret,
  });

  api.route('GET /sessions/:id/share-preview', async ({ params }) => ({
    shows: await shares.preview(agents.find(params.id)),
  }));

  api.route('POST /sessions/:id/shares', async ({ params, body, principal, revoked }) => {
    const { share, secret } = await shares.create(agents.find(params.id), body, deviceIdOf(principal), revoked);
    audit.record(
      share.sessionId,
      actorOf(principal),
      'shared',
      `${linkLabel(share.role, share.id)}, ${LINK_LABELS[share.shows]}`,
    );
    return { ...share, warnings: [], url: `${baseUrl()}/g/${share.id}#${secret}`, reachable: isReachable(baseUrl()) };
  });

  api.route('GET /shares', () => shares.list());
  api.route('DELETE /shares/:id', ({ params, principal }) => revokeShare(deps, params.id, actorOf(principal)));

  api.route('POST /guests', async ({ body, request }) => {
    const remote = await deps.remoteShares.join(body.secret, body.name);
    const joined = remote ? undefined : await shares.join(body.secret, body.name);
    const limit = await countJoin(request);
    if (!limit.isAllowed && limit.isExceeded) {
      const cause = `This link was opened ${MAX_JOINS_PER_MINUTE} times in a minute.`;
      throw new RoamError('rate-limited', cause, `Try again in ${limit.ttlInSeconds} seconds.`);
    }
    if (joined) presence.auditJoin(joined.guest.sessionId, joined.guest);
    return (joined ?? remote) as NonNullable<typeof remote>;
  });

  api.route('GET /sessions/:id/audit', ({ params, query }) =>
    audit.list(agents.find(params.id).session.id, query.limit),
  );
}
