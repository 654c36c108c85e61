import type { Session } from '@roam/protocol/schemas';
import { Link } from '@tanstack/react-router';
import { SearchLink } from '../search/search-link.tsx';
import { focusTerminal } from '../terminal/focus.ts';
import { Brand } from '../ui/brand.tsx';
import { NewSessionButton } from './new-session.tsx';
import { inListOrder } from './order.ts';
import { StateBadge } from './state-badge.tsx';

export function Sidebar({ sessions }: { sessions: Session[] }) {
  return (
    <nav className="sidebar wide-only" aria-label="Sessions">
      <div className="bar">
        <Link to="/" aria-label="roam: all sessions">
          <Brand />
        </Link>
        <span className="spacer" />
        <div className="bar-buttons">
          <SearchLink />
          <NewSessionButton iconOnly />
        </div>
      </div>
      <ul>
        {inListOrder(sessions).map((session) => (
          <li key={session.id}>
            <Link to="/s/$id" params={{ id: session.id }} onClick={focusTerminal}>
              <StateBadge session={session} iconOnly />
              <span className="truncated">{session.name}</span>
            </Link>
          </li>
        ))}
      </ul>
    </nav>
  );
}
