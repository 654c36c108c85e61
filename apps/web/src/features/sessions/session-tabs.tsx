import type { Session } from '@roam/protocol/schemas';
import { Link } from '@tanstack/react-router';
import { hasChangesTab } from './session-actions.ts';

export function SessionTabs({ session }: { session: Session }) {
  const { id, agent, changes } = session;
  if (!agent && !hasChangesTab(session)) return null;
  return (
    <nav className="tabs" aria-label="Views of the session">
      <Link to="/s/$id" params={{ id }} activeOptions={{ exact: true, includeSearch: false }}>
        Terminal
      </Link>
      {agent && (
        <Link to="/s/$id/conversation" params={{ id }}>
          Conversation
        </Link>
      )}
      {hasChangesTab(session) && (
        <Link to="/s/$id/changes" params={{ id }}>
          Changes {Boolean(changes?.files) && <span className="count">{changes?.files}</span>}
        </Link>
      )}
    </nav>
  );
}
