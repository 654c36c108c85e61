import type { Session } from '@roam/protocol/schemas';
import { Ellipsis } from 'lucide-react';
import { Button, Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import { Keys } from '../../ui/keys-view.tsx';
import { type SessionAction, useSessionActions } from './session-actions.ts';

interface SessionMenuProps {
  session: Session;
  isTabStop?: boolean;
  /** Extra actions, which are listed before the session's own actions. */
  first?: SessionAction[];
}

export function SessionMenu({ session, isTabStop = true, first }: SessionMenuProps) {
  return (
    <MenuTrigger>
      <Button className="button quiet" aria-label={`Actions for ${session.name}`} excludeFromTabOrder={!isTabStop}>
        <Ellipsis />
      </Button>
      <Popover className="popover" placement="bottom end">
        <Actions session={session} first={first} />
      </Popover>
    </MenuTrigger>
  );
}

function Actions({ session, first = [] }: SessionMenuProps) {
  const actions = [...first, ...useSessionActions(session)];
  return (
    <Menu className="menu">
      {actions.map(({ label, Icon, keys, run }) => (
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
