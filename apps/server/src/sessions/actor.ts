// An actor is whoever does something to a session: the owner, a guest, an agent, or roam itself.

import { RoamError } from '@roam/protocol/errors';
import type { Actor } from '@roam/protocol/schemas';

export const ROAM_ITSELF: Actor = { kind: 'roam', id: null, name: 'roam' };

/** The error for an agent that tries something which only a person may do. `action` is a phrase such as "Close a dialog". */
export function ownerOnlyError(action: string): RoamError {
  return new RoamError(
    'refused',
    `${action}: only a person may do that, and this request came from an agent.`,
    'Ask a person to do it.',
  );
}
