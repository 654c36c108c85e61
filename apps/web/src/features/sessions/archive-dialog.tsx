import { archiveSession, archivingEffects } from '@roam/dashboard/archive-session';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { useNavigate } from '@tanstack/react-router';
import { api } from '../../api/client.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { notices } from '../../ui/toasts.tsx';
import { UnsavedWork, useUnsavedWork } from './unsaved-work.tsx';

export function ArchiveDialog({ session, onClose }: { session: Session; onClose(): void }) {
  const navigate = useNavigate();
  const unsaved = useUnsavedWork(session);
  const hasUnsaved = Boolean(unsaved?.length);

  async function archive(): Promise<void> {
    notices.show(await archiveSession(api, session, hasUnsaved));
    await navigate({ to: '/' });
  }
  return (
    <FormDialog
      title={`Archive “${qualifiedName(session)}”?`}
      submitLabel={hasUnsaved ? 'Rescue and archive' : 'Archive'}
      onSubmit={archive}
      onClose={onClose}
    >
      <p className="muted">{archivingEffects(session)}</p>
      <UnsavedWork lines={unsaved} />
    </FormDialog>
  );
}
