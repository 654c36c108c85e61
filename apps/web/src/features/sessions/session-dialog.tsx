import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { api } from '../../api/client.ts';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import type { SessionDialogName } from '../commands/panels.ts';
import { MoveDialog } from '../machines/move-dialog.tsx';
import { ArchiveDialog } from './archive-dialog.tsx';
import { RemoveDialog } from './remove-dialog.tsx';

const LABELS = {
  rename: 'Rename',
  stop: 'Stop',
  respawn: 'Respawn',
  archive: 'Archive',
  remove: 'Remove',
  move: 'Move',
};

export function SessionDialog({
  session,
  action,
  onClose,
}: {
  session: Session;
  action: SessionDialogName;
  onClose(): void;
}) {
  const params = { id: session.id };
  const isRunning = session.process !== 'exited';
  const label = LABELS[action];
  const dialog = { title: `${label} “${qualifiedName(session)}”?`, submitLabel: label, onClose };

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
            required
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
        <FormDialog
          {...dialog}
          onSubmit={() => api('POST /sessions/:id/respawn', { params, query: { force: isRunning } })}
        >
          <p className="muted">
            This {isRunning && 'stops the program, and '}runs its command again, in the same folder. Its history stays
            {session.conversation && ', and so does its conversation'}.{session.schedule && ' Its schedule resumes.'}
          </p>
        </FormDialog>
      );
    case 'move':
      return <MoveDialog session={session} onClose={onClose} />;
    case 'archive':
      return <ArchiveDialog session={session} onClose={onClose} />;
    case 'remove':
      return <RemoveDialog session={session} onClose={onClose} />;
  }
}
