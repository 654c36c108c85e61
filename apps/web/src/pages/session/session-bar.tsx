import type { Connection } from '@roam/client/live-socket';
import { obstacleOf } from '@roam/dashboard/availability';
import { locationText } from '@roam/dashboard/row-text';
import { qualifiedName } from '@roam/protocol/machine-text';
import { describeAbilities } from '@roam/protocol/roles';
import type { Session } from '@roam/protocol/schemas';
import { formatCommand, presentFolder } from '@roam/protocol/session-text';
import { Link, useNavigate } from '@tanstack/react-router';
import { ChevronLeft, History, Link2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { backend } from '../../api/backend.ts';
import { useCommands } from '../../features/commands/commands.ts';
import { openPanel } from '../../features/commands/panels.ts';
import { MachineTag } from '../../features/machines/machine-tag.tsx';
import { ProcessButton } from '../../features/navigation/process-button.tsx';
import { SettingsMenu } from '../../features/navigation/settings-menu.tsx';
import { Presence } from '../../features/sessions/presence.tsx';
import { pressRemoval, REMOVAL_KEYS } from '../../features/sessions/removal-key.ts';
import { type SessionAction, useSessionActions, withSessionName } from '../../features/sessions/session-actions.ts';
import { SessionMenu } from '../../features/sessions/session-menu.tsx';
import { SessionTabs } from '../../features/sessions/session-tabs.tsx';
import { StateBadge } from '../../features/sessions/state-badge.tsx';
import { useSeenWhileVisible } from '../../features/sessions/use-seen-while-visible.ts';
import { ConnectionBadge } from '../../features/status/connection-status.tsx';
import { useTitle } from '../../features/status/use-title.ts';
import { IconButton } from '../../ui/icon-button.tsx';
import logo from '../../ui/logo.svg';
import { isPhone } from '../../ui/phone.ts';

export function SessionHeading({ session }: { session: Session }) {
  return (
    <>
      {backend.guest ? (
        <img className="guest-logo" src={logo} alt="roam" width={24} height={24} />
      ) : (
        <Link
          to={session.archivedAt ? '/archive' : '/'}
          className="button quiet narrow-only"
          aria-label={session.archivedAt ? 'The archive' : 'All sessions'}
        >
          <ChevronLeft />
        </Link>
      )}
      <div className="session-title">
        <h1 className="truncated">{session.name}</h1>
        <MachineTag machine={session.machine} />
      </div>
    </>
  );
}

function subtitleOf(session: Session): string {
  if (session.agent) return locationText(session);
  if (!session.shell) return formatCommand(session.command);
  return [locationText(session), session.shell.command].filter(Boolean).join(' · ');
}

interface SessionBarProps {
  session: Session;
  connection: Connection;
  /** Actions of the current tab only. Each gets a button, or on a phone an item in the session's menu. */
  tools?: SessionAction[];
  /** Extra buttons of the current tab, which stay in the bar on a phone too. */
  children?: ReactNode;
}

export function SessionBar({ session, connection, tools = [], children }: SessionBarProps) {
  const navigate = useNavigate();
  const { guest } = backend;
  const params = { id: session.id };
  const hasTerminal = guest?.shows !== 'conversation';
  useTitle(qualifiedName(session));
  useSeenWhileVisible(session);
  useCommands([
    ...(hasTerminal
      ? [{ label: `Terminal: ${qualifiedName(session)}`, run: () => navigate({ to: '/s/$id', params }) }]
      : []),
    ...withSessionName(session, useSessionActions(session)),
    !session.archivedAt && { keys: [REMOVAL_KEYS], run: () => pressRemoval({ type: 'row', session }) },
  ]);
  const replay = { label: 'Replay', Icon: History, run: () => navigate({ to: '/s/$id/replay', params }) };
  return (
    <div className="bar session-bar">
      <SessionHeading session={session} />
      <StateBadge session={session} />
      {hasTerminal && <SessionTabs session={session} />}
      {guest ? (
        <span className="muted truncated session-command wide-only">You can {describeAbilities(guest)}.</span>
      ) : (
        <code className="muted truncated session-command wide-only" title={presentFolder(session)}>
          {subtitleOf(session)}
        </code>
      )}
      <span className="spacer" />
      <ConnectionBadge connection={connection} />
      <div className="bar-buttons">
        {!session.archivedAt && <Presence session={session} />}
        {children}
        {!isPhone() && (
          <>
            {session.processes > 0 && <ProcessButton ownerId={session.id} />}
            {tools.map(({ label, Icon, run }) => (
              <IconButton key={label} Icon={Icon} label={label} onPress={run} />
            ))}
            {hasTerminal && (
              <Link to="/s/$id/replay" params={params} className="button quiet" aria-label="Replay" title="Replay">
                <History />
              </Link>
            )}
            <span className="wide-only bar-buttons">
              {!guest && !session.archivedAt && !obstacleOf(session) && (
                <IconButton Icon={Link2} label="Share" onPress={() => openPanel.set({ name: 'share', session })} />
              )}
              <SettingsMenu />
            </span>
          </>
        )}
        {(isPhone() || !guest) && hasTerminal && (
          <SessionMenu session={session} first={isPhone() ? [...tools, replay] : []} />
        )}
      </div>
    </div>
  );
}
