import { unarchive } from '@roam/dashboard/use-archive';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { ArchiveRestore } from 'lucide-react';
import { Button } from 'react-aria-components';
import { backend } from '../../api/backend.ts';
import { notices } from '../../ui/toasts.tsx';
import { useAction } from '../../ui/use-action.ts';

export function UnarchiveButton({ session }: { session: Session }) {
  const { run, isPending } = useAction(() => notices.attempt(unarchive(backend, session).then(notices.show)));
  return (
    <Button
      className="button"
      aria-label={`Unarchive ${qualifiedName(session)}`}
      onPress={() => run()}
      isPending={isPending}
    >
      <ArchiveRestore />
      Unarchive
    </Button>
  );
}
