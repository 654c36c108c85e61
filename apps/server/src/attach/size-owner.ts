// Who decides a session's size. Looking never resizes.

import type { ClientKind } from '@roam/protocol/schemas';
import type { Size } from '@roam/protocol/terminal';

export interface Viewer {
  kind: ClientKind;
  readOnly: boolean;
  /** The size that would fill its window. */
  size: Size | undefined;
}

export type Occasion =
  | 'attached'
  /** Came back after a cut, as the size's owner or not. */
  | 'resumed-as-owner'
  | 'resumed'
  | 'typed'
  | 'height-changed'
  | 'width-changed'
  | 'asked';

export function takesSize(
  viewer: Viewer,
  occasion: Occasion,
  room: { owner: Viewer | undefined; viewers: number },
): boolean {
  if (viewer.readOnly || !viewer.size) return false;
  if (occasion === 'asked') return true;
  // After a server restart the first one back is alone for a moment, which must not win it the size.
  if (occasion === 'resumed') return false;
  if (occasion === 'resumed-as-owner') return room.owner === undefined;
  // A phone's height changes whenever its keyboard opens, and its width when it is turned.
  if (viewer.kind === 'phone') return occasion === 'width-changed' && room.owner === viewer;
  return occasion === 'typed' || room.owner === viewer || room.viewers === 1;
}
