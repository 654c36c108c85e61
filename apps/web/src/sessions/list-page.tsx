import type { Session } from '@roam/protocol/schemas';
import { age, commandLine } from '@roam/protocol/session-view';
import { workText } from '@roam/protocol/work-view';
import { Link } from '@tanstack/react-router';
import { SquareTerminal, Users } from 'lucide-react';
import { useEffect, useState } from 'react';
import { connection, sessions } from '../server/live-sessions.ts';
import { useStore } from '../store.ts';
import { CutOffBanner } from '../ui/connection-badge.tsx';
import { HomeBar } from '../ui/home-bar.tsx';
import { useTitle } from '../ui/use-title.ts';
import { CleanUpNotices } from './clean-up-notices.tsx';
import { NewSessionButton } from './new-session.tsx';
import { inListOrder } from './order.ts';
import { SessionMenu } from './session-menu.tsx';
import { StateBadge } from './state-badge.tsx';

const CLOCK_MS = 30_000;

function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), CLOCK_MS);
    return () => clearInterval(timer);
  }, []);
  return now;
}

export function ListPage() {
  const all = useStore(sessions);
  const link = useStore(connection);
  const now = useNow();
  useTitle('Sessions');
  const running = all?.filter((session) => session.pid !== null).length;

  return (
    <>
      <HomeBar />
      <main className="list-page">
        <CutOffBanner connection={link} />
        <CleanUpNotices />
        <div className="list-heading">
          <h1>Sessions</h1>
          <span className="muted spacer">{all && all.length > 0 && `${running} running`}</span>
          <NewSessionButton />
        </div>
        {all?.length === 0 && <NoSessions />}
        {all && all.length > 0 && (
          <ul className="card session-list" aria-label="Sessions">
            {inListOrder(all).map((session) => (
              <SessionRow key={session.id} session={session} now={now} />
            ))}
          </ul>
        )}
      </main>
    </>
  );
}

function SessionRow({ session, now }: { session: Session; now: number }) {
  const { id, name, group, command, cwd, clients, createdAt, agent, summary, repo, worktree } = session;
  const work = workText(session);
  return (
    <li className="session-row">
      <Link to="/s/$id" params={{ id }}>
        <span className="session-row-text">
          <span className="session-row-name">
            <span className="truncated">{name}</span>
            {group && <span className="tag truncated">{group}</span>}
            {agent && <span className="tag wide-only">{agent}</span>}
            {work && <span className="tag truncated wide-only">{work}</span>}
          </span>
          {summary ? (
            <span className="muted truncated session-row-summary">{summary}</span>
          ) : (
            <code className="muted truncated">{commandLine(command)}</code>
          )}
        </span>
        <code className="muted truncated session-row-folder wide-only" title={cwd}>
          <bdi>{worktree?.branch ? `${repo} · ${worktree.branch}` : cwd}</bdi>
        </code>
        <span className="badge session-row-clients wide-only" title={`${clients} attached`}>
          {clients > 0 && (
            <>
              <Users />
              {clients}
            </>
          )}
        </span>
        <StateBadge session={session} />
        <time
          className="muted session-row-age wide-only"
          dateTime={createdAt}
          title={new Date(createdAt).toLocaleString()}
        >
          {age(createdAt, now)}
        </time>
      </Link>
      <SessionMenu session={session} />
    </li>
  );
}

function NoSessions() {
  return (
    <div className="card empty">
      <SquareTerminal />
      <h2>No sessions yet</h2>
      <p className="muted">
        Start one with the button above, or run <code>roam run "your task"</code> in a terminal. It keeps running when
        you close this page.
      </p>
    </div>
  );
}
