import type { Session } from '@roam/protocol/schemas';
import { formatAge } from '@roam/protocol/session-text';
import { UnarchiveButton } from '../../features/sessions/unarchive-button.tsx';

/** Takes the place of the reply box under each view of an archived session. */
export function ArchivedBar({ session }: { session: Session }) {
  if (!session.archivedAt) return null;
  return (
    <div className="bottom-bar">
      <div className="banner" role="status">
        <p>This session was archived {formatAge(session.archivedAt, Date.now())}, and is read-only.</p>
        <UnarchiveButton session={session} />
      </div>
    </div>
  );
}
