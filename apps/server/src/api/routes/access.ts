import { RoamError } from '@roam/protocol/errors';
import { deviceIdOf } from '../../access/devices.ts';
import { createPairing, isSecret, redeemPairing } from '../../access/pairings.ts';
import { type RevokeParts, revokeDevice } from '../../actions/revoke-device.ts';
import type { Location } from '../../ops/address/listen.ts';
import type { Api } from '../api.ts';

/** Wrong codes a minute, from one address. */
const PAIRING_TRIES = 10;

export interface AccessRouteParts extends RevokeParts {
  location: Location;
}

export function accessRoutes(api: Api, parts: AccessRouteParts): void {
  const { devices, database, location } = parts;
  const countTry = api.app.createRateLimit({ max: PAIRING_TRIES, timeWindow: 60_000 });

  api.route('POST /pairings', ({ principal }) => createPairing(database, location.url, deviceIdOf(principal)));
  api.route('POST /devices', async ({ body, request, reply }) => {
    // Behind a proxy all come from one address. A stranger who uses up its tries must not keep the owner's link out.
    const limit = isSecret(body.code) ? undefined : await countTry(request);
    if (limit && !limit.isAllowed && limit.isExceeded) {
      reply.header('retry-after', limit.ttlInSeconds);
      throw new RoamError(
        'rate-limited',
        'Too many wrong pairing codes were tried.',
        `Use the link, or try again in ${limit.ttlInSeconds} seconds.`,
      );
    }
    const pairing = redeemPairing(database, body.code);
    if (!pairing) {
      throw new RoamError(
        'bad-pairing-code',
        'That pairing link or code is wrong, already used, or more than ten minutes old.',
        "Get a new one from Devices in a paired browser, or from `roam pair` on the server's machine.",
      );
    }
    // Stored before anything is awaited, so that a revocation of the code's maker cannot miss it.
    const paired = await devices.add(body.name, pairing.madeBy);
    if (limit) await countTry(request, { refund: true });
    return paired;
  });
  api.route('GET /devices', () => devices.list());
  api.route('POST /devices/check-in', ({ principal }) => ({
    device: principal.kind === 'owner' ? principal.device : null,
    guest: principal.kind === 'guest' ? principal : null,
  }));
  api.route('DELETE /devices/:id', ({ params, principal }) => revokeDevice(parts, params.id, principal));
}
