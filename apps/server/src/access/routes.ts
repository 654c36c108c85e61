import { RoamError } from '@roam/protocol/errors';
import type { Location } from '../address/listen.ts';
import type { Api } from '../http/api.ts';
import type { Database } from '../store/database.ts';
import type { Devices } from './devices.ts';
import { createPairing, isSecret, redeemPairing } from './pairings.ts';

/** Wrong codes a minute, from one address. */
const PAIRING_TRIES = 10;

export interface AccessRouteParts {
  devices: Devices;
  database: Database;
  location: Location;
}

export function accessRoutes(api: Api, { devices, database, location }: AccessRouteParts): void {
  const countTry = api.app.createRateLimit({ max: PAIRING_TRIES, timeWindow: 60_000 });

  api.route('POST /pairings', () => createPairing(database, location.url));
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
    if (!redeemPairing(database, body.code)) {
      throw new RoamError(
        'bad-pairing-code',
        'That pairing link or code is wrong, already used, or more than ten minutes old.',
        "Get a new one from Devices in a paired browser, or from `roam pair` on the server's machine.",
      );
    }
    if (limit) await countTry(request, { refund: true });
    return devices.add(body.name);
  });
  api.route('GET /devices', () => devices.list());
  api.route('POST /devices/check-in', ({ principal }) => ({
    device: principal.kind === 'owner' ? principal.device : null,
    guest: principal.kind === 'guest' ? principal : null,
  }));
  api.route('DELETE /devices/:id', ({ params }) => devices.revoke(params.id));
}
