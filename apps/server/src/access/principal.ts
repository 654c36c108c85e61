import { RoamError } from '@roam/protocol/errors';
import type { Actor, Device, Person } from '@roam/protocol/schemas';
import type { Guest } from '@roam/protocol/sharing';
import type { LinkLimits } from './link-limits.ts';

/** Who a request is from. The owner comes through a paired device, or with the owner key. */
export type Principal =
  { kind: 'owner'; device: Device | null } | { kind: 'agent'; sessionId: string; name: string } | GuestPrincipal;

export interface GuestPrincipal extends Guest {
  kind: 'guest';
  shareId: string;
  /** Set for a link without history. */
  limits: LinkLimits | undefined;
}

export const ROAM_ITSELF: Actor = { kind: 'roam', id: null, name: 'roam' };

export const limitsOf = (principal: Principal) => (principal.kind === 'guest' ? principal.limits : undefined);

export const floorOf = (principal: Principal) => limitsOf(principal)?.floor;

/** The id of the device, agent or link whose end is also this principal's. */
export function bearerOf(principal: Principal): string | undefined {
  if (principal.kind === 'owner') return principal.device?.id;
  return principal.kind === 'agent' ? principal.sessionId : principal.shareId;
}

export function actorOf(principal: Principal): Actor {
  const { kind } = principal;
  if (kind === 'owner') return { kind, id: null, name: principal.device?.name ?? 'owner' };
  return { kind, id: kind === 'agent' ? principal.sessionId : principal.id, name: principal.name };
}

export function personOf(principal: Principal): Omit<Person, 'typing'> {
  if (principal.kind === 'guest') return { id: principal.id, name: principal.name, role: principal.role };
  if (principal.kind === 'agent') return { id: principal.sessionId, name: principal.name, role: 'agent' };
  return { id: principal.device?.id ?? 'local', name: principal.device?.name ?? 'Local terminal', role: 'owner' };
}

/** Why a credential of this kind no longer counts. */
export function credentialEnded(kind: Principal['kind']): RoamError {
  const [cause, remedy] = ENDINGS[kind];
  return new RoamError('unauthorized', cause, remedy);
}

const ENDINGS = {
  owner: [
    'This device is not paired with the server, or was revoked.',
    "Run `roam pair` on the server's machine, and open the link or give it to `roam login`.",
  ],
  agent: [
    "This is the credential of an agent's run that has ended.",
    'Each launch has its own. A person can use a terminal outside the session.',
  ],
  guest: ['This link has expired or was revoked.', "Ask the session's owner for a new one."],
} as const;
