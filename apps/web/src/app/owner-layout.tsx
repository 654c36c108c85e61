import { useStore } from '@nanostores/react';
import { useLocation, useNavigate } from '@tanstack/react-router';
import { type ReactNode, useEffect } from 'react';
import { connection, ownId } from '../api/live-sessions.ts';
import { handleKey, useCommands } from '../features/commands/commands.ts';
import { openPanel, processSidebar } from '../features/commands/panels.ts';
import { renewPush } from '../features/notifications/push.ts';
import { removalPress } from '../features/sessions/removal-key.ts';
import { IS_MAC } from '../ui/keys.ts';
import { chosenTheme, theme } from '../ui/theme.ts';
import { Toasts } from '../ui/toasts.tsx';
import { lazyComponent } from './lazy.tsx';

const PanelHost = lazyComponent('PanelHost');
const ProcessSidebar = lazyComponent('ProcessSidebar');
const RemovalHost = lazyComponent('RemovalHost');

/**
 * Wraps every page of a paired browser with the keyboard shortcuts, the dialogs, the process sidebar and the toasts.
 */
export function OwnerLayout({ children }: { children: ReactNode }) {
  const navigate = useNavigate();
  const isHome = useLocation({ select: ({ pathname }) => pathname === '/' });
  useEffect(() => {
    document.addEventListener('keydown', handleKey);
    return () => {
      document.removeEventListener('keydown', handleKey);
      openPanel.set(undefined);
    };
  }, []);
  const hasProcessSidebar = useStore(processSidebar) !== undefined;
  const isLive = useStore(connection).state === 'live';
  const deviceId = useStore(ownId);
  useEffect(() => {
    if (isLive && deviceId) renewPush().catch(() => {});
  }, [isLive, deviceId]);
  useCommands(
    [
      !isHome && { label: 'Go to the dashboard', keys: ['Escape', 'Ctrl+\\'], run: () => navigate({ to: '/' }) },
      { label: 'Watch terminals in a grid', run: () => navigate({ to: '/grid' }) },
      { label: 'Background processes', run: () => processSidebar.set({}) },
      { label: 'Tickets', run: () => navigate({ to: '/tickets' }) },
      { label: 'Archived sessions', run: () => navigate({ to: '/archive' }) },
      { label: 'Search all history', run: () => navigate({ to: '/search' }) },
      { label: 'New session: a shell or any program', run: () => openPanel.set({ name: 'new-session' }) },
      { label: 'Devices: pair or revoke', run: () => openPanel.set({ name: 'devices' }) },
      { label: 'Machines: add, drain or remove', run: () => openPanel.set({ name: 'machines' }) },
      { label: 'Trash: files of removed worktrees', run: () => openPanel.set({ name: 'trash' }) },
      { label: 'Notifications', run: () => openPanel.set({ name: 'notifications' }) },
      { label: 'Switch the theme', run: () => chosenTheme.set(theme.get() === 'dark' ? 'light' : 'dark') },
      { label: 'Keyboard shortcuts', keys: ['?'], run: () => openPanel.set({ name: 'help' }) },
      // In a terminal, Ctrl+K must go to the program. ⌘K is free, so on a Mac the shortcut works there too.
      { keys: ['Mod+K'], run: () => openPanel.set({ name: 'palette' }), worksInTerminal: IS_MAC },
    ],
    -1,
  );
  return (
    <>
      <div className="app">
        <div>{children}</div>
        {hasProcessSidebar && <ProcessSidebar />}
      </div>
      {useStore(openPanel) && <PanelHost />}
      <Toasts isPageHidden={hasProcessSidebar} />
      {useStore(removalPress) && <RemovalHost />}
    </>
  );
}
