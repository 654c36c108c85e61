// A machine's routes about its hub: joining and leaving one, and what a hub asks of it.

import { hubOnlyError } from '../../access/authority.ts';
import type { Devices } from '../../access/devices.ts';
import { actorOf } from '../../access/principal.ts';
import { cancelLeftovers } from '../../actions/revoke-device.ts';
import type { RevokeShareDeps } from '../../actions/revoke-share.ts';
import type { Capacity } from '../../machines/capacity.ts';
import type { HubMembership } from '../../machines/hub-membership.ts';
import type { Api } from '../api.ts';

interface HubRouteDeps extends RevokeShareDeps {
  hubMembership: HubMembership;
  devices: Devices;
  capacity: Capacity;
  serverId: string;
}

export function hubRoutes(api: Api, deps: HubRouteDeps): void {
  const { hubMembership, devices, capacity, serverId } = deps;

  api.route('GET /hub', () => ({ hub: hubMembership.describe() }));
  api.route('POST /hub', ({ body, principal }) =>
    hubMembership.join(body.link, body.name, (principal.kind === 'owner' && principal.device?.id) || null),
  );
  api.route('DELETE /hub', () => hubMembership.leave());

  api.route('POST /hub/check-in', ({ body, principal }) => {
    if (principal.kind !== 'owner' || !principal.device || principal.via) throw hubOnlyError('Check in');
    if (!principal.device.isHub) devices.markAsHub(principal.device.id);
    for (const id of body.revokedDevices) cancelLeftovers(deps, { id }, actorOf(principal));
    return {};
  });

  api.route('GET /hub/status', async ({ query }) => {
    const obstacle = query.agent === undefined ? undefined : await capacity.obstacleFor(query.agent);
    return { id: serverId, load: capacity.load(), obstacle: obstacle ?? null };
  });
}
