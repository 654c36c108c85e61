import type { Session } from '@roam/protocol/schemas';
import { atom } from 'nanostores';

export type SessionDialogName = 'rename' | 'stop' | 'respawn' | 'archive' | 'remove' | 'move';

type Panel =
  | { name: 'palette' | 'help' | 'new-session' | 'unpair' | 'devices' | 'machines' | 'notifications' | 'trash' }
  | { name: SessionDialogName | 'share' | 'activity'; session: Session };

/**
 * The dialog that is open over the page. A row cannot own its dialog, because the row may move or scroll out of view.
 */
export const openPanel = atom<Panel | undefined>(undefined);

/** Set while the process sidebar is open. The sidebar starts with a process of the session `ownerId` expanded. */
export const processSidebar = atom<{ ownerId?: string } | undefined>(undefined);
