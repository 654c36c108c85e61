import type { Session } from '@roam/protocol/schemas';
import { atom } from 'nanostores';

export type SessionDeed = 'rename' | 'stop' | 'respawn' | 'remove';

type Panel =
  | { name: 'palette' | 'help' | 'new-session' | 'unpair' | 'devices' | 'notifications' | 'trash' }
  | { name: SessionDeed | 'share' | 'activity'; session: Session };

/** The dialog that lies over the page. It is no part of a row, which may move or leave the view meanwhile. */
export const openPanel = atom<Panel | undefined>(undefined);

/** Set while the sidebar of processes is open. `ownerId` is the session whose process it opens with. */
export const processSidebar = atom<{ ownerId?: string } | undefined>(undefined);
