import { Store } from '@roam/dashboard/store';

type Panel = { name: 'devices' | 'notifications' } | { name: 'share' | 'activity'; sessionId: string };

/** The larger dialogs, whose code loads when one is opened. */
export const openPanel = new Store<Panel | undefined>(undefined);
