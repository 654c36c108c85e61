import type { Session } from '@roam/protocol/schemas';
import { TRASH_DAYS, trashLines } from '@roam/protocol/work-text';
import { useNavigate } from '@tanstack/react-router';
import { api } from '../../api/client.ts';
import { Checkbox } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { notices } from '../../ui/toasts.tsx';
import { UnsavedWork, useUnsavedWork } from './unsaved-work.tsx';

export function RemoveDialog({ session, onClose }: { session: Session; onClose(): void }) {
  const navigate = useNavigate();
  const { id, name } = session;
  const isAlive = session.process !== 'exited';
  const hasWorktree = session.worktree !== null;
  const unsaved = useUnsavedWork(session);
  const hasUnsaved = Boolean(unsaved?.length);

  const remove = async ({ purge }: Record<string, string>) => {
    const query = { force: isAlive || hasUnsaved, purge: purge !== undefined };
    const { cleanUp } = await api('DELETE /sessions/:id', { params: { id }, query, mayTakeLong: true });
    if (cleanUp?.rescue)
      notices.show({
        text: `The work is saved under ${cleanUp.rescue.ref}. To get it back:`,
        lines: cleanUp.rescue.commands,
      });
    else if (cleanUp?.removed === false)
      notices.show({ text: `The worktree ${cleanUp.path} stays: ${cleanUp.reason}`, lines: cleanUp.unsaved });
    if (cleanUp?.trash) notices.show({ text: `Removed “${name}”.`, lines: trashLines(cleanUp.trash, 'web') });
    await navigate({ to: session.archivedAt ? '/archive' : '/' });
  };
  return (
    <FormDialog
      title={`Remove “${name}”?`}
      submitLabel={hasUnsaved ? 'Rescue and remove' : 'Remove'}
      isDestructive
      onSubmit={remove}
      onClose={onClose}
    >
      <p className="muted">
        This {isAlive && 'ends the program, which is still running, and '}deletes its history for good.
        {hasWorktree &&
          ` A worktree that roam made goes too, unless another session uses it. Its ignored files stay in the trash for ${TRASH_DAYS} days.`}
      </p>
      <UnsavedWork lines={unsaved} />
      {hasWorktree && <Checkbox name="purge" label="Delete its ignored files for good" />}
    </FormDialog>
  );
}
