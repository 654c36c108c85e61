import type { Connection } from '@roam/client/live-socket';
import { useStore } from '@roam/dashboard/store';
import type { Session } from '@roam/protocol/schemas';
import { describeEnd } from '@roam/protocol/session-view';
import { Link, Navigate, useNavigate, useParams, useSearch } from '@tanstack/react-router';
import { RotateCw, SquareTerminal, TextSearch } from 'lucide-react';
import { lazy, Suspense, useEffect, useState } from 'react';
import { Button } from 'react-aria-components';
import type { Place } from '../history/place.ts';
import { api } from '../server/api.ts';
import { connection, sessions } from '../server/live-sessions.ts';
import { CutOffBanner } from '../ui/connection-badge.tsx';
import { Loading } from '../ui/empty.tsx';
import { NoticePage } from '../ui/notice-page.tsx';
import { Problem } from '../ui/problem.tsx';
import { useAction } from '../ui/use-action.ts';
import { useLoadable } from '../ui/use-loadable.ts';
import { useTitle } from '../ui/use-title.ts';
import { Presence } from './presence.tsx';
import { Heading, SessionBar } from './session-bar.tsx';
import { Sidebar } from './sidebar.tsx';

const TerminalPane = lazy(() => import('../terminal/terminal-pane.tsx'));
const ReplayPane = lazy(() => import('../replay/replay-pane.tsx'));

const ConversationPane = lazy(() => import('../conversation/conversation-pane.tsx'));
const ChangesPane = lazy(() => import('../changes/changes-pane.tsx'));

export function SessionPage({ view }: { view?: 'conversation' | 'changes' | 'replay' }) {
  const { id } = useParams({ strict: false });
  const all = useStore(sessions);
  const link = useStore(connection);
  const session = all?.find((candidate) => candidate.id === id) ?? all?.find(({ name }) => name === id);

  const isLoadable = useLoadable(view ?? 'terminal');

  if (!all || !isLoadable) {
    return link.state === 'connecting' ? (
      <Loading what="the session" />
    ) : (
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
  // A link may name a session, and names change.
  if (session.id !== id) return <Navigate to="." params={{ id: session.id }} search replace />;
  return (
    <div className="session-page">
      <Sidebar sessions={all} />
      {view === undefined && <TerminalPanel key={session.id} session={session} />}
      {view === 'replay' && <ReplayPanel key={session.id} session={session} />}
      {(view === 'conversation' || view === 'changes') && (
        <main className="session-panel" key={session.id}>
          <SessionBar session={session} connection={link} />
          <CutOffBanner connection={link} />
          <Suspense fallback={<Loading what={`the ${view}`} />}>
            {view === 'conversation' ? <ConversationPane session={session} /> : <ChangesPane session={session} />}
          </Suspense>
        </main>
      )}
    </div>
  );
}

function TerminalPanel({ session }: { session: Session }) {
  const [client, setClient] = useState<{ connection: Connection; id?: string }>({
    connection: { state: 'connecting' },
  });
  const [place, setPlace] = useState<Place>();
  const { row, find } = useSearch({ strict: false });
  const navigate = useNavigate();

  // A link's place is used once, so that a reload shows the live terminal.
  useEffect(() => {
    if (row === undefined) return;
    setPlace({ row, find });
    navigate({ to: '.', replace: true });
  }, [row, find, navigate]);

  return (
    <main className="session-panel">
      <SessionBar session={session} connection={client.connection}>
        <Presence clients={session.attached} ownId={client.id} />
        <Button className="button quiet" aria-label="Find in history" onPress={() => setPlace({ find: '' })}>
          <TextSearch />
        </Button>
      </SessionBar>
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
