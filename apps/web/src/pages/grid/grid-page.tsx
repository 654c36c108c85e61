import './grid.css';
import { useStore } from '@nanostores/react';
import { pickGridSessions } from '@roam/dashboard/layout';
import { summaryText } from '@roam/dashboard/row-text';
import { useNow } from '@roam/dashboard/use-now';
import { matchesFilter } from '@roam/protocol/session-text';
import { Link, useNavigate, useSearch } from '@tanstack/react-router';
import { LayoutGrid } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { connection, sessions } from '../../api/live-sessions.ts';
import { useCanLoadCode } from '../../api/use-can-load-code.ts';
import { MachineTag } from '../../features/machines/machine-tag.tsx';
import { UnreachableLine } from '../../features/machines/unreachable-line.tsx';
import { HomeBar } from '../../features/navigation/home-bar.tsx';
import { StateBadge } from '../../features/sessions/state-badge.tsx';
import { ServerBanner } from '../../features/status/connection-status.tsx';
import { useTitle } from '../../features/status/use-title.ts';
import { Empty, Loading } from '../../ui/empty.tsx';
import { PALETTES } from '../../ui/palettes.ts';
import { theme } from '../../ui/theme.ts';

const WatchedTerminal = lazy(() => import('./watched-terminal.tsx'));

const MAX_TILES = 9;

export function GridPage() {
  const all = useStore(sessions);
  const navigate = useNavigate();
  const [text, setText] = useState(useSearch({ from: '/grid' }).text ?? '');
  const found = (all ?? []).filter(
    (session) => session.pid !== null && session.reachable && matchesFilter(session, text),
  );
  const tiles = pickGridSessions(found, MAX_TILES);
  const now = useNow(tiles);
  const canLoad = useCanLoadCode('grid');
  const { background } = PALETTES[useStore(theme)];
  useTitle('Grid');

  return (
    <div className="full-page">
      <HomeBar />
      <ServerBanner connection={useStore(connection)} />
      <main className="grid-page">
        <div className="page-heading">
          <h1>Grid</h1>
          <span className="muted truncated spacer">
            {found.length > MAX_TILES
              ? `${MAX_TILES} of ${found.length}. Filter or pin to choose which.`
              : 'The tiles are read-only. Open a session to type.'}
          </span>
          <input
            className="input"
            aria-label="Filter"
            placeholder="Filter: a name, s:working, g:team"
            value={text}
            onChange={({ target }) => {
              setText(target.value);
              navigate({ to: '/grid', search: { text: target.value || undefined }, replace: true });
            }}
          />
        </div>
        <UnreachableLine now={now} />
        {!all && <Loading what="the sessions" />}
        {all && tiles.length === 0 && (
          <Empty Icon={LayoutGrid} title={text ? 'No running session matches' : 'Nothing is running'}>
            {text
              ? 'Change the filter, or clear it.'
              : 'Dispatch agents from the dashboard, and watch them here side by side.'}
          </Empty>
        )}
        <ul className="tiles" aria-label="Terminals" data-columns={Math.ceil(Math.sqrt(tiles.length))}>
          {tiles.map((session) => (
            <li key={session.id} className="card tile" data-state={session.state}>
              <Link to="/s/$id" params={{ id: session.id }}>
                <b className="truncated">{session.name}</b>
                <MachineTag machine={session.machine} />
                <span className="muted truncated spacer">{summaryText(session, now)}</span>
                <StateBadge session={session} />
              </Link>
              <div className="tile-screen" style={{ background }}>
                <Suspense>{canLoad && <WatchedTerminal id={session.id} />}</Suspense>
              </div>
            </li>
          ))}
        </ul>
      </main>
    </div>
  );
}
