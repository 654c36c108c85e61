import { useStore } from '@roam/dashboard/store';
import { lazy, Suspense } from 'react';
import { openPanel } from './panels.ts';
import { sessions } from './server/live-sessions.ts';
import { focusTerminal } from './terminal/focus.ts';
import { useLoadable } from './ui/use-loadable.ts';

const PANELS = {
  devices: lazy(() => import('./pairing/devices-panel.tsx')),
  notifications: lazy(() => import('./notifications/notifications-panel.tsx')),
  share: lazy(() => import('./sharing/share-panel.tsx')),
  activity: lazy(() => import('./sharing/activity-panel.tsx')),
};

function close(): void {
  openPanel.set(undefined);
  focusTerminal();
}

export function PanelHost() {
  const panel = useStore(openPanel);
  const all = useStore(sessions);
  if (!useLoadable(`${panel?.name} panel`) || !panel) return null;
  if (!('sessionId' in panel)) {
    const Panel = PANELS[panel.name];
    return (
      <Suspense>
        <Panel onClose={close} />
      </Suspense>
    );
  }
  const Panel = PANELS[panel.name];
  const session = all?.find(({ id }) => id === panel.sessionId);
  return <Suspense>{session && <Panel session={session} onClose={close} />}</Suspense>;
}
