import { DEFAULT_VIEW, layOutList } from '@roam/dashboard/layout';
import type { Session } from '@roam/protocol/schemas';
import { Link, useParams } from '@tanstack/react-router';
import { memo } from 'react';
import { MachineTag } from '../../features/machines/machine-tag.tsx';
import { SearchLink } from '../../features/navigation/search-link.tsx';
import { ProcessMark, UnseenMark } from '../../features/sessions/indicators.tsx';
import { NewSessionButton } from '../../features/sessions/new-session-button.tsx';
import { StateBadge } from '../../features/sessions/state-badge.tsx';
import { focusTerminal } from '../../features/xterm/focus.ts';
import { Brand } from '../../ui/brand.tsx';

export function Sidebar({ sessions }: { sessions: Session[] }) {
  const { id } = useParams({ strict: false });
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
        {layOutList(sessions, DEFAULT_VIEW, { keepVisible: id }).map((item) => {
          if (item.type === 'row') return <SidebarItem key={item.key} session={item.session} />;
          return (
            <li key={item.key} className={item.type === 'header' ? 'sidebar-heading' : undefined}>
              {item.type === 'header' ? item.title : <Link to="/">{item.count} more</Link>}
            </li>
          );
        })}
      </ul>
    </nav>
  );
}

const SidebarItem = memo(({ session }: { session: Session }) => (
  <li>
    <Link to="/s/$id" params={{ id: session.id }} onClick={focusTerminal}>
      <StateBadge session={session} iconOnly />
      <span className="truncated spacer">{session.name}</span>
      <MachineTag machine={session.machine} />
      {session.processes > 0 && <ProcessMark />}
      {session.unseen && <UnseenMark />}
    </Link>
  </li>
));
