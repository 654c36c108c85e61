import type { Session } from '@roam/protocol/schemas';
import { useNavigate } from '@tanstack/react-router';
import { useEffect, useState } from 'react';
import { api } from '../server/api.ts';
import { FormDialog } from '../ui/form-dialog.tsx';
import { Lines } from '../ui/lines.tsx';
import { notices } from '../ui/toasts.tsx';

export function RemoveDialog({ session, onClose }: { session: Session; onClose(): void }) {
  const navigate = useNavigate();
  const { id, name } = session;
  const isAlive = session.process !== 'exited';
  const hasWorktree = session.worktree !== null;
  const [unsaved, setUnsaved] = useState<string[]>();
  const hasUnsaved = Boolean(unsaved?.length);

  useEffect(() => {
    // If this fails, the removal says why.
    if (hasWorktree)
      api('GET /sessions/:id/unsaved', { params: { id } }).then(
        (answer) => setUnsaved(answer.unsaved),
        () => setUnsaved([]),
      );
  }, [id, hasWorktree]);

  const remove = async () => {
    const { cleanUp } = await api('DELETE /sessions/:id', { params: { id }, query: { force: isAlive || hasUnsaved } });
    if (cleanUp?.rescue)
      notices.say({
        text: `The work is saved under ${cleanUp.rescue.ref}. To get it back:`,
        lines: cleanUp.rescue.commands,
      });
    else if (cleanUp?.removed === false)
      notices.say({ text: `The worktree ${cleanUp.path} stays: ${cleanUp.reason}`, lines: cleanUp.unsaved });
    await navigate({ to: '/' });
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
        {hasWorktree && ' A worktree that roam made goes too, with its ignored files, unless another session uses it.'}
      </p>
      {hasWorktree && !unsaved && (
        <p className="muted" role="status">
          Looking for unsaved work…
        </p>
      )}
      {unsaved && hasUnsaved && (
        <>
          <p>This is neither pushed nor merged, and will be saved under a rescue ref:</p>
          <Lines lines={unsaved} />
        </>
      )}
    </FormDialog>
  );
}
