import type { Session } from '@roam/protocol/schemas';
import { Ellipsis } from 'lucide-react';
import { Button, Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import { Keys } from '../commands/keys-view.tsx';
import { useSessionActions } from './session-actions.ts';

export function SessionMenu({ session, isTabStop = true }: { session: Session; isTabStop?: boolean }) {
  return (
    <MenuTrigger>
      <Button className="button quiet" aria-label={`Actions for ${session.name}`} excludeFromTabOrder={!isTabStop}>
        <Ellipsis />
      </Button>
      <Popover className="popover" placement="bottom end">
        <Actions session={session} />
      </Popover>
    </MenuTrigger>
  );
}

function Actions({ session }: { session: Session }) {
  return (
    <Menu className="menu">
      {useSessionActions(session).map(({ label, Icon, keys, run }) => (
        <MenuItem
          key={label}
          id={label}
          textValue={label}
          className={label === 'Remove' ? 'menu-item danger' : 'menu-item'}
          onAction={run}
        >
          <Icon />
          <span className="spacer">{label}</span>
          {keys?.[0] && <Keys keys={keys[0]} />}
        </MenuItem>
      ))}
    </Menu>
  );
}
