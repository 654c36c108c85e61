import { useStore } from '@roam/dashboard/store';
import { Bell, Check, LogOut, Monitor, MonitorSmartphone, Moon, Settings2, Sun } from 'lucide-react';
import { useState } from 'react';
import { Button, Menu, MenuItem, MenuSection, MenuTrigger, Popover, Separator } from 'react-aria-components';
import { forgetSubscription } from './notifications/push.ts';
import { openPanel } from './panels.ts';
import { api, shareId, token } from './server/api.ts';
import { focusTerminal } from './terminal/focus.ts';
import { chosenTheme } from './theme/theme.ts';
import { FormDialog } from './ui/form-dialog.tsx';

const THEMES = [
  { id: 'system', label: 'System theme', Icon: Monitor },
  { id: 'light', label: 'Light', Icon: Sun },
  { id: 'dark', label: 'Dark', Icon: Moon },
];

function choose(theme: string): void {
  chosenTheme.set(theme === 'system' ? null : theme);
  focusTerminal();
}

async function unpair(): Promise<void> {
  const { device } = await api('POST /devices/check-in');
  if (device) await api('DELETE /devices/:id', { params: { id: device.id } });
  forgetSubscription().catch(() => {});
  token.set(null);
}

export function SettingsMenu() {
  const chosen = useStore(chosenTheme) ?? 'system';
  const [isUnpairing, setUnpairing] = useState(false);
  const ownersItems = [
    { label: 'Notifications', Icon: Bell, run: () => openPanel.set({ name: 'notifications' }) },
    { label: 'Devices', Icon: MonitorSmartphone, run: () => openPanel.set({ name: 'devices' }) },
    { label: 'Unpair this browser', Icon: LogOut, run: () => setUnpairing(true) },
  ];
  return (
    <>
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
            {(shareId ? [] : ownersItems).map(({ label, Icon, run }) => (
              <MenuItem key={label} id={label} className="menu-item" textValue={label} onAction={run}>
                <Icon />
                {label}
              </MenuItem>
            ))}
          </Menu>
        </Popover>
      </MenuTrigger>
      {isUnpairing && (
        <FormDialog
          title="Unpair this browser?"
          submitLabel="Unpair"
          isDestructive
          onSubmit={unpair}
          onClose={() => setUnpairing(false)}
        >
          <p className="muted">
            Sessions keep running. To come back, you will need a new link from <code>roam pair</code>.
          </p>
        </FormDialog>
      )}
    </>
  );
}
