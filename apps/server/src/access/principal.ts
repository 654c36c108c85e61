import { RoamError } from '@roam/protocol/errors';
import type { Actor, Device, Person } from '@roam/protocol/schemas';
import type { Guest } from '@roam/protocol/sharing';
import type { LinkLimits } from './link-limits.ts';

/** Who a request comes from. The owner comes either through a paired device, or with the owner key on this machine. */
export type Principal =
  { kind: 'owner'; device: Device | null } | { kind: 'agent'; sessionId: string; name: string } | GuestPrincipal;

export interface GuestPrincipal extends Guest {
  kind: 'guest';
  shareId: string;
  /** Set if the guest's link is without history. */
  limits: LinkLimits | undefined;
}

export const linkLimitsOf = (principal: Principal) => (principal.kind === 'guest' ? principal.limits : undefined);

/** The point in a session's history before which this principal may see nothing. */
export const historyCutoffOf = (principal: Principal) => linkLimitsOf(principal)?.cutoff;

/** The paired device that a request comes from, if it comes from one. */
export const deviceIdOf = (principal: Principal) => (principal.kind === 'owner' ? principal.device?.id : undefined);

/** The id of the device, agent or link that the principal's credential belongs to. The owner key has none, as it is never revoked. */
export function credentialIdOf(principal: Principal): string | undefined {
  if (principal.kind === 'owner') return principal.device?.id;
  return principal.kind === 'agent' ? principal.sessionId : principal.shareId;
}

/** The principal as messages and the audit trail name it. */
export function actorOf(principal: Principal): Actor {
  const { kind } = principal;
  if (kind === 'owner') return { kind, id: null, name: principal.device?.name ?? 'owner' };
  return { kind, id: kind === 'agent' ? principal.sessionId : principal.id, name: principal.name };
}

/** The principal as the list of people at a session shows it. */
export function personOf(principal: Principal): Omit<Person, 'typing'> {
  if (principal.kind === 'guest') return { id: principal.id, name: principal.name, role: principal.role };
  if (principal.kind === 'agent') return { id: principal.sessionId, name: principal.name, role: 'agent' };
  return { id: principal.device?.id ?? 'local', name: principal.device?.name ?? 'Local terminal', role: 'owner' };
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
