import { RoamError } from '@roam/protocol/errors';
import type { Actor, Device, Person } from '@roam/protocol/schemas';
import type { Guest } from '@roam/protocol/sharing';
import type { LinkLimits } from './link-limits.ts';

/** Who a request comes from. The owner comes either through a paired device, or with the owner key on this machine. */
export type Principal = OwnerPrincipal | { kind: 'agent'; sessionId: string; name: string } | GuestPrincipal;

export interface OwnerPrincipal {
  kind: 'owner';
  device: Device | null;
  /** If the device is a hub: the hub's own device for which it acts. */
  via?: { id: string; name: string };
}

export interface GuestPrincipal extends Guest {
  kind: 'guest';
  shareId: string;
  /** Set if the guest's link is without history. */
  limits: LinkLimits | undefined;
  /** The id of the device of the hub that the guest came through, if any. */
  hubDeviceId?: string;
  /** Set on a hub if the session is on another machine. Only that machine knows the link's limits, so only it may answer. */
  isRemote?: true;
}

/** The id of the hub's device, if the request comes from a hub. */
export function hubDeviceIdOf(principal: Principal): string | undefined {
  if (principal.kind === 'guest') return principal.hubDeviceId;
  return principal.kind === 'owner' && principal.device?.isHub ? principal.device.id : undefined;
}

/** Whether the request is a hub's own, and not one that the hub passes on for someone. */
export const isHubItself = (principal: Principal) =>
  principal.kind === 'owner' && principal.device?.isHub === true && !principal.via;

export const linkLimitsOf = (principal: Principal) => (principal.kind === 'guest' ? principal.limits : undefined);

/** The point in a session's history before which this principal may see nothing. */
export const historyCutoffOf = (principal: Principal) => linkLimitsOf(principal)?.cutoff;

/**
 * The paired device that a request comes from, if it comes from one. Through a hub it is `DEVICE@HUB`, so that revoking
 * either finds what the request left behind.
 */
export function deviceIdOf(principal: Principal): string | undefined {
  if (principal.kind !== 'owner') return undefined;
  return principal.via ? `${principal.via.id}@${principal.device?.id}` : principal.device?.id;
}

/** Whether a stored result of `deviceIdOf` involves this device. */
export const involvesDevice = (stored: string | undefined, deviceId: string) =>
  stored?.split('@').includes(deviceId) ?? false;

/** The id of the device, agent or link that the principal's credential belongs to. The owner key has none, as it is never revoked. */
export function credentialIdOf(principal: Principal): string | undefined {
  if (principal.kind === 'owner') return principal.device?.id;
  return principal.kind === 'agent' ? principal.sessionId : principal.shareId;
}

/** The principal as messages and the audit trail name it. */
export function actorOf(principal: Principal): Actor {
  const { kind } = principal;
  if (kind === 'owner' && principal.via)
    return { kind, id: null, name: `${principal.via.name} via ${principal.device?.name}` };
  if (kind === 'owner') return { kind, id: null, name: principal.device?.name ?? 'owner' };
  return { kind, id: kind === 'agent' ? principal.sessionId : principal.id, name: principal.name };
}

export const LOCAL_PERSON = { id: 'local', name: 'Local terminal' };

/** The principal as the list of people at a session shows it. */
export function personOf(principal: Principal): Omit<Person, 'typing'> {
  if (principal.kind === 'guest') return { id: principal.id, name: principal.name, role: principal.role };
  if (principal.kind === 'agent') return { id: principal.sessionId, name: principal.name, role: 'agent' };
  const { id, name } = principal.via ?? principal.device ?? LOCAL_PERSON;
  return { id, name, role: 'owner' };
}

const INVALID_CREDENTIAL = {
  owner: [
    'This device is not paired with the server, or was revoked.',
    {
      cli: "Run `roam pair` on the server's machine, and open the link or give it to `roam login`.",
      web: 'Pair this browser again.',
    },
  ],
  agent: [
    "This is the credential of an agent's run that has ended.",
    'An agent gets a new credential each time it starts. If you are a person, use a terminal outside the session.',
  ],
  guest: ['This link has expired or was revoked.', "Ask the session's owner for a new one."],
} as const;

export function invalidCredentialError(kind: Principal['kind']): RoamError {
  const [cause, remedy] = INVALID_CREDENTIAL[kind];
  return new RoamError('unauthorized', cause, remedy);
}
