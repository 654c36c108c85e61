// Renders the dialog that `openPanel` names.

import { useStore } from '@nanostores/react';
import { lazy, Suspense } from 'react';
import { useCanLoadCode } from '../api/use-can-load-code.ts';
import { openPanel } from '../features/commands/panels.ts';
import { UnpairDialog } from '../features/pairing/unpair-dialog.tsx';
import { Help } from '../features/palette/help.tsx';
import { Palette } from '../features/palette/palette.tsx';
import { NewSessionDialog } from '../features/sessions/new-session-dialog.tsx';
import { SessionDialog } from '../features/sessions/session-dialog.tsx';
import { focusTerminal } from '../features/xterm/focus.ts';

const SIMPLE_PANELS = { palette: Palette, help: Help, 'new-session': NewSessionDialog, unpair: UnpairDialog };

const DevicesPanel = lazy(() => import('../features/pairing/devices-panel.tsx'));
const MachinesPanel = lazy(() => import('../features/machines/machines-panel.tsx'));
const NotificationsPanel = lazy(() => import('../features/notifications/notifications-panel.tsx'));
const TrashPanel = lazy(() => import('../features/trash/trash-panel.tsx'));
const SharePanel = lazy(() => import('../features/sharing/share-panel.tsx'));
const ActivityPanel = lazy(() => import('../features/sharing/activity-panel.tsx'));

const close = () => openPanel.set(undefined);

function closeAndFocusTerminal(): void {
  close();
  focusTerminal();
}

export function PanelHost() {
  const panel = useStore(openPanel);
  const canLoad = useCanLoadCode(`${panel?.name} panel`);
  if (!panel) return null;
  switch (panel.name) {
    case 'devices':
    case 'machines':
    case 'notifications':
    case 'trash': {
      const Panel = {
        devices: DevicesPanel,
        machines: MachinesPanel,
        notifications: NotificationsPanel,
        trash: TrashPanel,
      }[panel.name];
      return <Suspense>{canLoad && <Panel onClose={closeAndFocusTerminal} />}</Suspense>;
    }
    case 'share':
    case 'activity': {
      const Panel = panel.name === 'share' ? SharePanel : ActivityPanel;
      return <Suspense>{canLoad && <Panel session={panel.session} onClose={closeAndFocusTerminal} />}</Suspense>;
    }
  }
  if ('session' in panel)
    return <SessionDialog session={panel.session} action={panel.name} onClose={closeAndFocusTerminal} />;
  const Panel = SIMPLE_PANELS[panel.name];
  return <Panel onClose={close} />;
}
