import type { Connection } from '@roam/client/live-socket';
import { placeText } from '@roam/dashboard/row';
import type { Session } from '@roam/protocol/schemas';
import { commandLine } from '@roam/protocol/session-view';
import { Link, useNavigate } from '@tanstack/react-router';
import { ChevronLeft, History } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCommands } from '../commands/commands.ts';
import { SettingsMenu } from '../settings-menu.tsx';
import { ConnectionBadge } from '../ui/connection-badge.tsx';
import { useTitle } from '../ui/use-title.ts';
import { REMOVAL_KEYS, useRemovalKey } from './removal.tsx';
import { hasChangesTab, namedFor, useSessionActions } from './session-actions.ts';
import { SessionMenu } from './session-menu.tsx';
import { StateBadge } from './state-badge.tsx';
import { useLooking } from './use-looking.ts';

export function Heading({ session }: { session: Session }) {
  return (
    <>
      <Link to="/" className="button quiet narrow-only" aria-label="All sessions">
        <ChevronLeft />
      </Link>
      <h1 className="truncated">{session.name}</h1>
    </>
  );
}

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

interface SessionBarProps {
  session: Session;
  connection: Connection;
  /** The buttons of this tab alone. */
  children?: ReactNode;
}

export function SessionBar({ session, connection, children }: SessionBarProps) {
  const navigate = useNavigate();
  const pressRemoval = useRemovalKey();
  const params = { id: session.id };
  useTitle(session.name);
  useLooking(session);
  useCommands([
    { label: `Terminal: ${session.name}`, run: () => navigate({ to: '/s/$id', params }) },
    ...namedFor(session, useSessionActions(session)),
    { keys: [REMOVAL_KEYS], run: () => pressRemoval({ type: 'row', session }) },
  ]);
  return (
    <div className="bar session-bar">
      <Heading session={session} />
      <StateBadge session={session} />
      <SessionTabs session={session} />
      <code className="muted truncated session-command wide-only" title={session.cwd}>
        {session.agent ? placeText(session) : commandLine(session.command)}
      </code>
      <span className="spacer" />
      <ConnectionBadge connection={connection} />
      <div className="bar-buttons">
        {children}
        <Link to="/s/$id/replay" params={params} className="button quiet" aria-label="Replay" title="Replay">
          <History />
        </Link>
        <span className="wide-only">
          <SettingsMenu />
        </span>
        <SessionMenu session={session} />
      </div>
    </div>
  );
}
