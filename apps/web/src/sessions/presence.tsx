import type { AttachedClient } from '@roam/protocol/schemas';
import { AppWindow, Smartphone, SquareTerminal, Users } from 'lucide-react';
import { Button, Dialog, DialogTrigger, Popover } from 'react-aria-components';

const ICONS = { browser: AppWindow, phone: Smartphone, cli: SquareTerminal };

/** Who is attached. */
export function Presence({ clients, ownId }: { clients: AttachedClient[]; ownId: string | undefined }) {
  return (
    <DialogTrigger>
      <Button className="button quiet" aria-label={`${clients.length} attached`}>
        <Users />
        <span>
          {clients.length}
          <span className="wide-only"> attached</span>
        </span>
      </Button>
      <Popover className="popover" placement="bottom end">
        <Dialog className="dialog" aria-label="Attached clients">
          <ul>
            {clients.map(({ id, name, kind, readOnly, ownsSize }) => {
              const Icon = ICONS[kind] ?? AppWindow;
              const notes = [id === ownId && 'you', readOnly && 'read-only', ownsSize && 'sets the size'];
              return (
                <li key={id} className="menu-item">
                  <Icon />
                  <span className="truncated spacer">{name}</span>
                  <span className="badge">{notes.filter(Boolean).join(', ')}</span>
                </li>
              );
            })}
          </ul>
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
