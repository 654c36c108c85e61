import { useStore } from '@roam/dashboard/store';
import { useLocation, useNavigate } from '@tanstack/react-router';
import { type ReactNode, useEffect } from 'react';
import { handleKey, useCommands } from './commands/commands.ts';
import { Help } from './commands/help.tsx';
import { Palette } from './commands/palette.tsx';
import { renewPush } from './notifications/push.ts';
import { PanelHost } from './panel-host.tsx';
import { openPanel } from './panels.ts';
import { connection } from './server/live-sessions.ts';
import { isStartingSession, NewSessionDialog } from './sessions/new-session.tsx';
import { RemovalProvider } from './sessions/removal.tsx';
import { SessionDialog } from './sessions/session-dialog.tsx';
import { chosenTheme, theme } from './theme/theme.ts';
import { Toasts } from './ui/toasts.tsx';

/** What every page of a paired browser has: keys, the palette, notices, and dialogs that outlast a row. */
export function Shell({ children }: { children: ReactNode }) {
  const navigate = useNavigate();
  const isHome = useLocation({ select: ({ pathname }) => pathname === '/' });
  useEffect(() => {
    document.addEventListener('keydown', handleKey);
    return () => document.removeEventListener('keydown', handleKey);
  }, []);
  const isLive = useStore(connection).state === 'live';
  useEffect(() => {
    if (isLive) renewPush().catch(() => {});
  }, [isLive]);
  useCommands(
    [
      !isHome && { label: 'Go to the dashboard', keys: ['Escape', 'Ctrl+\\'], run: () => navigate({ to: '/' }) },
      { label: 'Watch terminals in a grid', run: () => navigate({ to: '/grid' }) },
      { label: 'Search all history', run: () => navigate({ to: '/search' }) },
      { label: 'New session: a shell or any program', run: () => isStartingSession.set(true) },
      { label: 'Devices: pair or revoke', run: () => openPanel.set({ name: 'devices' }) },
      { label: 'Notifications', run: () => openPanel.set({ name: 'notifications' }) },
      { label: 'Switch the theme', run: () => chosenTheme.set(theme.value === 'dark' ? 'light' : 'dark') },
    ],
    -1,
  );
  return (
    <RemovalProvider>
      {children}
      <NewSessionDialog />
      <SessionDialog />
      <PanelHost />
      <Palette />
      <Help />
      <Toasts />
    </RemovalProvider>
  );
}
