import { useStore } from '@nanostores/react';
import { useNavigate } from '@tanstack/react-router';
import { Archive, Bell, LogOut, Monitor, MonitorSmartphone, Moon, Server, Settings2, Sun, Trash2 } from 'lucide-react';
import { shareId } from '../../ui/address.ts';
import { MenuButton } from '../../ui/menu-button.tsx';
import { chosenTheme } from '../../ui/theme.ts';
import { openPanel } from '../commands/panels.ts';
import { focusTerminal } from '../xterm/focus.ts';

const THEMES = [
  { id: 'system', label: 'System theme', Icon: Monitor },
  { id: 'light', label: 'Light', Icon: Sun },
  { id: 'dark', label: 'Dark', Icon: Moon },
];

const OWNER_ITEMS = [
  { name: 'notifications', label: 'Notifications', Icon: Bell },
  { name: 'devices', label: 'Devices', Icon: MonitorSmartphone },
  { name: 'machines', label: 'Machines', Icon: Server },
  { name: 'trash', label: 'Trash', Icon: Trash2 },
  { name: 'unpair', label: 'Unpair this browser', Icon: LogOut },
] as const;

function choose(theme: string): void {
  chosenTheme.set(theme === 'system' ? null : theme);
  focusTerminal();
}

export function SettingsMenu() {
  const navigate = useNavigate();
  const chosenId = useStore(chosenTheme) ?? 'system';
  const entries = THEMES.map((theme) => ({ ...theme, run: () => choose(theme.id) }));
  const actions = shareId
    ? []
    : [
        { label: 'Archived sessions', Icon: Archive, run: () => navigate({ to: '/archive' }) },
        ...OWNER_ITEMS.map(({ name, ...item }) => ({ ...item, run: () => openPanel.set({ name }) })),
      ];
  return (
    <MenuButton
      label="Settings"
      placement="bottom end"
      choices={{ label: 'Theme', entries, chosenId }}
      actions={actions}
    >
      <Settings2 />
    </MenuButton>
  );
}
