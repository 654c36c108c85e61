// Decides which client's window sets a session's size. That client is the size owner. A read-only client never is.

import type { ClientKind } from '@roam/protocol/schemas';
import type { Size } from '@roam/protocol/terminal';

export interface Viewer {
  kind: ClientKind;
  readOnly: boolean;
  /** The terminal size that would fill the client's window. */
  size: Size | undefined;
}

export type SizeTrigger =
  | 'attached'
  /** The client reconnected. `resumed-as-owner` means that it was the size owner before it lost its connection. */
  | 'resumed-as-owner'
  | 'resumed'
  | 'typed'
  | 'resized'
  | 'asked';

export function shouldOwnSize(
  viewer: Viewer,
  trigger: SizeTrigger,
  session: { owner: Viewer | undefined; viewers: number },
): boolean {
  if (viewer.readOnly || !viewer.size) return false;
  if (trigger === 'asked') return true;
  // After a server restart, the first client to reconnect is briefly alone. That must not make it the size owner.
  if (trigger === 'resumed') return false;
  if (trigger === 'resumed-as-owner') return session.owner === undefined;
  // A phone takes the size only by asking. From then on, the session follows the phone's layout.
  if (viewer.kind === 'phone') return session.owner === viewer;
  return trigger === 'typed' || session.owner === viewer || session.viewers === 1;
}
