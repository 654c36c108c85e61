import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { Ellipsis } from 'lucide-react';
import { MenuButton } from '../../ui/menu-button.tsx';
import { type SessionAction, useSessionActions } from './session-actions.ts';

interface SessionMenuProps {
  session: Session;
  isTabStop?: boolean;
  /** Extra actions, which are listed before the session's own actions. */
  first?: SessionAction[];
}

export function SessionMenu({ session, isTabStop = true, first = [] }: SessionMenuProps) {
  const actions = [...first, ...useSessionActions(session)];
  return (
    <MenuButton
      label={`Actions for ${qualifiedName(session)}`}
      excludeFromTabOrder={!isTabStop}
      placement="bottom end"
      actions={actions}
    >
      <Ellipsis />
    </MenuButton>
  );
}
