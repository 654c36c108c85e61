import { normalizeIP } from '@fastify/rate-limit';
import { RoamError } from '@roam/protocol/errors';
import { isPairingSecret } from '../../access/pairings.ts';
import { deviceIdOf } from '../../access/principal.ts';
import { type RevokeDeviceDeps, revokeDevice } from '../../actions/revoke-device.ts';
import type { Api } from '../api.ts';

/** How many wrong pairing codes one address may try in a minute. */
const MAX_WRONG_CODES = 10;

export function accessRoutes(api: Api, deps: RevokeDeviceDeps & { baseUrl(): string }): void {
  const { devices, pairings, baseUrl } = deps;
  const countTry = api.app.createRateLimit({
    max: MAX_WRONG_CODES,
    timeWindow: 60_000,
    // A request over the Unix socket has no address.
    keyGenerator: ({ ip }) => (ip ? normalizeIP(ip) : 'local'),
  });

  api.route('POST /pairings', ({ principal }) => pairings.create(baseUrl(), deviceIdOf(principal)));

  api.route('POST /pairings/check', ({ body }) => {
    const { valid, deviceId } = pairings.check(body.code);
    return { valid, device: devices.list().find(({ id }) => id === deviceId) ?? null };
  });

  api.route('POST /devices', async ({ body, request, reply }) => {
    // Only short codes are limited. Behind a proxy everyone has one address, so a stranger could use up the owner's tries.
    const limit = isPairingSecret(body.code) ? undefined : await countTry(request);
    if (limit && !limit.isAllowed && limit.isExceeded) {
      reply.header('retry-after', limit.ttlInSeconds);
      throw new RoamError(
        'rate-limited',
        'Too many wrong pairing codes were tried.',
        `Use the link, or try again in ${limit.ttlInSeconds} seconds.`,
      );
    }
    const pairing = pairings.redeem(body.code);
    if (!pairing) {
      throw new RoamError(
        'bad-pairing-code',
        'That pairing link or code is wrong, already used, or more than ten minutes old.',
        "Get a new one from Devices in a paired browser, or from `roam pair` on the server's machine.",
      );
    }
    // Nothing is awaited between redeeming the code and storing the device, so revoking the code's maker finds one or the other.
    const paired = await devices.add(body.name, pairing.madeBy);
    pairings.recordUse(pairing, paired.device.id);
    if (limit) await countTry(request, { refund: true });
    return paired;
  });

  api.route('GET /devices', () => devices.list());
  api.route('POST /devices/check-in', ({ principal }) => ({
    device: principal.kind === 'owner' ? principal.device : null,
    guest: principal.kind === 'guest' ? principal : null,
  }));
  api.route('DELETE /devices/:id', ({ params, principal }) => revokeDevice(deps, params.id, principal));
}
