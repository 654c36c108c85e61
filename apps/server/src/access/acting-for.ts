// A hub says for whom it acts by adding a suffix to its token. A server that does not know the suffix refuses the whole
// token, and so cannot take a guest for the owner.

import { displayName } from '@roam/protocol/schemas';
import * as z from 'zod';
import { type Principal, personOf } from './principal.ts';

const actingForSchema = z.object({
  id: z.string().regex(/^[\w-]{1,100}$/),
  name: z.string().transform((name) => displayName.safeParse(name).data ?? 'owner'),
  /** Set for a guest: the id of their link. */
  share: z.string().optional(),
});
export type ActingFor = z.infer<typeof actingForSchema>;

export function actingFor(principal: Principal): ActingFor {
  const { id, name } = personOf(principal);
  return principal.kind === 'guest' ? { id, name, share: principal.shareId } : { id, name };
}

export const tokenActingFor = (token: string, person: ActingFor) =>
  `${token}~${Buffer.from(JSON.stringify(person)).toString('base64url')}`;

/** Returns undefined if the suffix is damaged. */
export function parseActingFor(suffix: string): ActingFor | undefined {
  try {
    return actingForSchema.parse(JSON.parse(Buffer.from(suffix, 'base64url').toString()));
  } catch {
    return undefined;
  }
}
