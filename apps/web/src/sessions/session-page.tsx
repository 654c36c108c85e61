import type { Connection } from '@roam/client/live-socket';
import type { Session } from '@roam/protocol/schemas';
import { commandLine, describeEnd } from '@roam/protocol/session-view';
import { Link, useNavigate, useParams, useSearch } from '@tanstack/react-router';
import { ChevronLeft, History, RotateCw, SquareTerminal, TextSearch } from 'lucide-react';
import { lazy, Suspense, useEffect, useState } from 'react';
import { Button } from 'react-aria-components';
import type { Place } from '../history/place.ts';
import { api } from '../server/api.ts';
import { connection, sessions } from '../server/live-sessions.ts';
import { SettingsMenu } from '../settings-menu.tsx';
import { useStore } from '../store.ts';
import { ConnectionBadge } from '../ui/connection-badge.tsx';
import { NoticePage } from '../ui/notice-page.tsx';
import { Problem } from '../ui/problem.tsx';
import { useAction } from '../ui/use-action.ts';
import { useTitle } from '../ui/use-title.ts';
import { Presence } from './presence.tsx';
import { SessionMenu } from './session-menu.tsx';
import { Sidebar } from './sidebar.tsx';
import { StateBadge } from './state-badge.tsx';

let hasTerminalCode = false;
const noteLoaded = () => {
  hasTerminalCode = true;
};
const TerminalPane = lazy(() => import('../terminal/terminal-pane.tsx').finally(noteLoaded));
const ReplayPane = lazy(() => import('../replay/replay-pane.tsx'));

export function SessionPage({ isReplay }: { isReplay?: boolean }) {
  const { id } = useParams({ strict: false });
  const all = useStore(sessions);
  const link = useStore(connection);
  const session = all?.find((candidate) => candidate.id === id) ?? all?.find(({ name }) => name === id);

  // A browser never tries again for code that it once failed to load.
  if (!all || (link.state !== 'live' && !hasTerminalCode)) {
    return link.state === 'connecting' ? null : (
      <NoticePage title="Reconnecting">
        <p className="muted">The server cannot be reached just now. This page goes on by itself when it can.</p>
      </NoticePage>
    );
  }
  if (!session) {
    return (
      <NoticePage title="No such session">
        <p className="muted">It was removed, or this link is for another server.</p>
        <Link to="/" className="button primary">
          All sessions
        </Link>
      </NoticePage>
    );
  }
  return (
    <div className="session-page">
      <Sidebar sessions={all} />
      {isReplay ? (
        <ReplayPanel key={session.id} session={session} />
      ) : (
        <SessionPanel key={session.id} session={session} />
      )}
    </div>
  );
}

function Heading({ session }: { session: Session }) {
  return (
    <>
      <Link to="/" className="button quiet narrow-only" aria-label="All sessions">
        <ChevronLeft />
      </Link>
      <h1 className="truncated">{session.name}</h1>
    </>
  );
}

function SessionPanel({ session }: { session: Session }) {
  const [client, setClient] = useState<{ connection: Connection; id?: string }>({
    connection: { state: 'connecting' },
  });
  const [place, setPlace] = useState<Place>();
  const { row, find } = useSearch({ strict: false });
  const navigate = useNavigate();
  useTitle(session.name);

  // A link's place is used once, so that a reload shows the live terminal.
  useEffect(() => {
    if (row === undefined) return;
    setPlace({ row, find });
    navigate({ to: '.', replace: true });
  }, [row, find, navigate]);

  return (
    <main className="session-panel">
      <div className="bar">
        <Heading session={session} />
        <StateBadge session={session} />
        <code className="muted truncated session-command wide-only" title={session.cwd}>
          {commandLine(session.command)}
        </code>
        <span className="spacer" />
        <ConnectionBadge connection={client.connection} />
        <div className="bar-buttons">
          <Presence clients={session.attached} ownId={client.id} />
          <Button className="button quiet" aria-label="Find in history" onPress={() => setPlace({ find: '' })}>
            <TextSearch />
          </Button>
          <Link
            to="/s/$id/replay"
            params={{ id: session.id }}
            className="button quiet"
            aria-label="Replay"
            title="Replay"
          >
            <History />
          </Link>
          <span className="wide-only">
            <SettingsMenu />
          </span>
          <SessionMenu session={session} />
        </div>
      </div>
      <Suspense fallback={<div className="spacer" />}>
        <TerminalPane session={session} place={place} onClient={setClient} onPlace={setPlace} />
      </Suspense>
      {(session.process === 'exited' || session.dormant) && <EndedBar session={session} />}
    </main>
  );
}

function ReplayPanel({ session }: { session: Session }) {
  useTitle(`${session.name} · Replay`);
  return (
    <main className="session-panel">
      <div className="bar">
        <Heading session={session} />
        <span className="tag">Replay</span>
        <span className="spacer" />
        <Link to="/s/$id" params={{ id: session.id }} activeOptions={{ exact: true }} className="button">
          <SquareTerminal />
          Back to live
        </Link>
      </div>
      <Suspense fallback={<div className="spacer" />}>
        <ReplayPane session={session} />
      </Suspense>
    </main>
  );
}

function EndedBar({ session }: { session: Session }) {
  const respawn = useAction(() => api('POST /sessions/:id/respawn', { params: { id: session.id }, query: {} }));
  return (
    <div className="ended-bar">
      <Problem error={respawn.error} />
      <div className="banner" role="status">
        <p>This session {describeEnd(session)}.</p>
        <Button className="button" onPress={() => respawn.run()} isPending={respawn.isPending}>
          <RotateCw />
          {session.dormant ? 'Start now' : 'Respawn'}
        </Button>
      </div>
    </div>
  );
}
