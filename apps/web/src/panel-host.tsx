import { useStore } from '@nanostores/react';
import { lazy, Suspense } from 'react';
import { Help } from './commands/help.tsx';
import { Palette } from './commands/palette.tsx';
import { UnpairDialog } from './pairing/unpair-dialog.tsx';
import { openPanel } from './panels.ts';
import { NewSessionDialog } from './sessions/new-session.tsx';
import { SessionDialog } from './sessions/session-dialog.tsx';
import { focusTerminal } from './terminal/focus.ts';
import { useLoadable } from './ui/use-loadable.ts';

const PLAIN = { palette: Palette, help: Help, 'new-session': NewSessionDialog, unpair: UnpairDialog };

const DevicesPanel = lazy(() => import('./pairing/devices-panel.tsx'));
const NotificationsPanel = lazy(() => import('./notifications/notifications-panel.tsx'));
const TrashPanel = lazy(() => import('./trash/trash-panel.tsx'));
const SharePanel = lazy(() => import('./sharing/share-panel.tsx'));
const ActivityPanel = lazy(() => import('./sharing/activity-panel.tsx'));

const close = () => openPanel.set(undefined);

function backToTerminal(): void {
  close();
  focusTerminal();
}

export function PanelHost() {
  const panel = useStore(openPanel);
  const isLoadable = useLoadable(`${panel?.name} panel`);
  if (!panel) return null;
  switch (panel.name) {
    case 'devices':
    case 'notifications':
    case 'trash': {
      const Panel = { devices: DevicesPanel, notifications: NotificationsPanel, trash: TrashPanel }[panel.name];
      return <Suspense>{isLoadable && <Panel onClose={backToTerminal} />}</Suspense>;
    }
    case 'share':
    case 'activity': {
      const Panel = panel.name === 'share' ? SharePanel : ActivityPanel;
      return <Suspense>{isLoadable && <Panel session={panel.session} onClose={backToTerminal} />}</Suspense>;
    }
  }
  if ('session' in panel) return <SessionDialog session={panel.session} action={panel.name} onClose={backToTerminal} />;
  const Panel = PLAIN[panel.name];
  return <Panel onClose={close} />;
}
