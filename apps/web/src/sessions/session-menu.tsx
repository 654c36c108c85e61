import type { Session } from '@roam/protocol/schemas';
import { Ellipsis, Pencil, RotateCw, Square, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Button, Menu, MenuItem, MenuTrigger, Popover } from 'react-aria-components';
import { api } from '../server/api.ts';
import { focusTerminal } from '../terminal/focus.ts';
import { Field } from '../ui/field.tsx';
import { FormDialog } from '../ui/form-dialog.tsx';
import { RemoveDialog } from './remove-dialog.tsx';

const ACTIONS = {
  rename: { label: 'Rename', Icon: Pencil },
  stop: { label: 'Stop', Icon: Square },
  respawn: { label: 'Respawn', Icon: RotateCw },
  remove: { label: 'Remove', Icon: Trash2 },
};
type Action = keyof typeof ACTIONS;

export function SessionMenu({ session }: { session: Session }) {
  const [action, setAction] = useState<Action>();
  const offered: Action[] = ['rename', session.process === 'exited' ? 'respawn' : 'stop', 'remove'];
  const close = () => {
    setAction(undefined);
    focusTerminal();
  };
  return (
    <>
      <MenuTrigger>
        <Button className="button quiet" aria-label={`Actions for ${session.name}`}>
          <Ellipsis />
        </Button>
        <Popover className="popover" placement="bottom end">
          <Menu className="menu" onAction={(key) => setAction(key as Action)}>
            {offered.map((id) => {
              const { label, Icon } = ACTIONS[id];
              return (
                <MenuItem
                  key={id}
                  id={id}
                  textValue={label}
                  className={id === 'remove' ? 'menu-item danger' : 'menu-item'}
                >
                  <Icon />
                  {label}
                </MenuItem>
              );
            })}
          </Menu>
        </Popover>
      </MenuTrigger>
      {action && <ActionDialog session={session} action={action} onClose={close} />}
    </>
  );
}

function ActionDialog({ session, action, onClose }: { session: Session; action: Action; onClose(): void }) {
  const params = { id: session.id };
  const { label } = ACTIONS[action];
  const dialog = { title: `${label} “${session.name}”?`, submitLabel: label, onClose };

  switch (action) {
    case 'rename':
      return (
        <FormDialog
          {...dialog}
          title="Rename session"
          onSubmit={({ name = '' }) => api('PATCH /sessions/:id', { params, body: { name } })}
        >
          <Field
            name="name"
            label="Name"
            defaultValue={session.name}
            onFocus={({ target }) => (target as HTMLInputElement).select()}
            isRequired
            autoFocus
          />
        </FormDialog>
      );
    case 'stop':
      return (
        <FormDialog {...dialog} isDestructive onSubmit={() => api('POST /sessions/:id/stop', { params })}>
          <p className="muted">This ends the program and everything that it started. Its history stays.</p>
        </FormDialog>
      );
    case 'respawn':
      return (
        <FormDialog {...dialog} onSubmit={() => api('POST /sessions/:id/respawn', { params, query: {} })}>
          <p className="muted">
            This runs its command again, in the same folder. Its history stays
            {session.conversation && ', and so does its conversation'}.
          </p>
        </FormDialog>
      );
    case 'remove':
      return <RemoveDialog session={session} onClose={onClose} />;
  }
}
