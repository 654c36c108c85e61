import { useStore } from '@nanostores/react';
import { Bell, Check, LogOut, Monitor, MonitorSmartphone, Moon, Settings2, Sun, Trash2 } from 'lucide-react';
import { Button, Menu, MenuItem, MenuSection, MenuTrigger, Popover, Separator } from 'react-aria-components';
import { shareId } from '../../api/client.ts';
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
  { name: 'trash', label: 'Trash', Icon: Trash2 },
  { name: 'unpair', label: 'Unpair this browser', Icon: LogOut },
] as const;

function choose(theme: string): void {
  chosenTheme.set(theme === 'system' ? null : theme);
  focusTerminal();
}

export function SettingsMenu() {
  const chosen = useStore(chosenTheme) ?? 'system';
  return (
    <MenuTrigger>
      <Button className="button quiet" aria-label="Settings">
        <Settings2 />
      </Button>
      <Popover className="popover" placement="bottom end">
        <Menu className="menu">
          <MenuSection aria-label="Theme" selectionMode="single" selectedKeys={[chosen]}>
            {THEMES.map(({ id, label, Icon }) => (
              <MenuItem key={id} id={id} className="menu-item" textValue={label} onAction={() => choose(id)}>
                <Icon />
                <span className="spacer">{label}</span>
                {id === chosen && <Check />}
              </MenuItem>
            ))}
          </MenuSection>
          {!shareId && <Separator className="menu-separator" />}
          {(shareId ? [] : OWNER_ITEMS).map(({ name, label, Icon }) => (
            <MenuItem
              key={label}
              id={label}
              className="menu-item"
              textValue={label}
              onAction={() => openPanel.set({ name })}
            >
              <Icon />
              {label}
            </MenuItem>
          ))}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
