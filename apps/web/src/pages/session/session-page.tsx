import { useStore } from '@nanostores/react';
import { awaitsMachine, isReadable } from '@roam/dashboard/availability';
import { useAnySession } from '@roam/dashboard/use-archive';
import type { Session } from '@roam/protocol/schemas';
import { Link, Navigate, useParams } from '@tanstack/react-router';
import { SquareTerminal } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { backend } from '../../api/backend.ts';
import { connection, sessions } from '../../api/live-sessions.ts';
import { useCanLoadCode } from '../../api/use-can-load-code.ts';
import { MachineBanner } from '../../features/machines/machine-banner.tsx';
import { SessionLoading } from '../../features/machines/session-loading.tsx';
import { CardPage } from '../../features/status/card-page.tsx';
import { ServerBanner } from '../../features/status/connection-status.tsx';
import { ServerUnreachable } from '../../features/status/server-unreachable.tsx';
import { useTitle } from '../../features/status/use-title.ts';
import { Loading } from '../../ui/empty.tsx';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { ArchivedBar } from './archived-bar.tsx';
import { SessionBar, SessionHeading } from './session-bar.tsx';
import { Sidebar } from './sidebar.tsx';
import { TerminalPanel } from './terminal-panel.tsx';

const ReplayPane = lazy(() => import('../../features/replay/replay-pane.tsx'));
const ConversationPane = lazy(() => import('../../features/conversation/conversation-pane.tsx'));
const ChangesPane = lazy(() => import('../../features/changes/changes-pane.tsx'));

export function SessionPage({ view: wanted }: { view?: 'conversation' | 'changes' | 'replay' }) {
  const { id } = useParams({ strict: false });
  const all = useStore(sessions);
  const connectionState = useStore(connection);
  const { session, isLoading, error } = useAnySession(id);

  // A session has no terminal until it has a machine, but it takes messages.
  const view = wanted ?? (session && awaitsMachine(session) ? 'conversation' : undefined);
  const canLoad = useCanLoadCode(view ?? 'terminal');

  if (!all || !canLoad) return <ServerUnreachable />;
  if (isLoading) return <Loading what="the session" />;
  if (!session) {
    return (
      <CardPage title={error ? 'This session failed to load' : 'No such session'}>
        {error ? (
          <ErrorMessage error={error} />
        ) : (
          <p className="muted">It was removed, or this link is for another server.</p>
        )}
        <Link to="/" className="button primary">
          All sessions
        </Link>
      </CardPage>
    );
  }
  // A URL may refer to a session by name. Redirect to the id, because the name can change.
  if (session.id !== id) return <Navigate to="." params={{ id: session.id }} search replace />;
  // The server closes a terminal's connection when its session is archived or unarchived.
  const key = `${session.id} ${session.archivedAt}`;
  return (
    <div className="session-page">
      {!backend.guest && <Sidebar sessions={all} />}
      {view === undefined && <TerminalPanel key={key} session={session} />}
      {view === 'replay' && <ReplayPanel key={session.id} session={session} />}
      {(view === 'conversation' || view === 'changes') && (
        <main className="session-panel" key={key}>
          <SessionBar session={session} connection={connectionState} />
          <ServerBanner connection={connectionState} />
          <MachineBanner session={session} />
          <Suspense fallback={<Loading what={`the ${view}`} />}>
            {view === 'conversation' ? <ConversationPane session={session} /> : <ChangesPane session={session} />}
          </Suspense>
          <ArchivedBar session={session} />
        </main>
      )}
    </div>
  );
}

function ReplayPanel({ session }: { session: Session }) {
  useTitle(`${session.name} · Replay`);
  return (
    <main className="session-panel">
      <div className="bar">
        <SessionHeading session={session} />
        <span className="tag">Replay</span>
        <span className="spacer" />
        <Link to="/s/$id" params={{ id: session.id }} activeOptions={{ exact: true }} className="button">
          <SquareTerminal />
          {session.archivedAt ? 'Back' : 'Back to live'}
        </Link>
      </div>
      <Suspense fallback={<div className="spacer" />}>
        {isReadable(session) ? <ReplayPane session={session} /> : <SessionLoading session={session} part="replay" />}
      </Suspense>
    </main>
  );
}
