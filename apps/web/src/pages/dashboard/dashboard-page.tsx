import { useStore } from '@nanostores/react';
import { archiveFilterIn, emptyListText, stateCountsText } from '@roam/dashboard/row-text';
import { useDispatchInput } from '@roam/dashboard/use-dispatch-input';
import { useList } from '@roam/dashboard/use-list';
import { useNow } from '@roam/dashboard/use-now';
import type { Session } from '@roam/protocol/schemas';
import { Link } from '@tanstack/react-router';
import { Archive, ListFilter, SquareTerminal, WifiOff } from 'lucide-react';
import { type ComponentType, useEffect } from 'react';
import { connection, sessions } from '../../api/live-sessions.ts';
import { DispatchBox } from '../../features/dispatch/dispatch-box.tsx';
import type { DispatchDialogs } from '../../features/dispatch/dispatch-tools.tsx';
import { useDispatchOptions } from '../../features/dispatch/options.ts';
import { UnreachableLine } from '../../features/machines/unreachable-line.tsx';
import { HomeBar } from '../../features/navigation/home-bar.tsx';
import { PushBanner } from '../../features/notifications/push-banner.tsx';
import { NewSessionButton } from '../../features/sessions/new-session-button.tsx';
import { ServerBanner } from '../../features/status/connection-status.tsx';
import { useTitle } from '../../features/status/use-title.ts';
import { Empty, Loading } from '../../ui/empty.tsx';
import { isPhone } from '../../ui/phone.ts';
import { notices, ToastSlot } from '../../ui/toasts.tsx';
import { GroupingControl } from './grouping-control.tsx';
import type { PeekProps } from './peek.tsx';
import { SessionList } from './session-list.tsx';
import { useListCommands } from './use-list-commands.ts';

/** These components are passed in, because their code is in the lazy chunk and is not loaded with the first screen. */
interface DashboardPageProps {
  Peek: ComponentType<PeekProps>;
  dialogs: DispatchDialogs;
}

const NO_SESSIONS: Session[] = [];

/** Kept outside the component, so that the selection is restored when the user comes back from a session. */
let lastSelected: string | undefined;

export function DashboardPage({ Peek, dialogs }: DashboardPageProps) {
  const loaded = useStore(sessions);
  const connectionState = useStore(connection);
  const all = loaded ?? NO_SESSIONS;
  const now = useNow(all);
  const options = useDispatchOptions(loaded);
  const input = useDispatchInput(all, options.defaultsFor);
  const list = useList(all, input.found, notices, { initial: lastSelected, filter: input.filter });
  const [emptyTitle, emptyText] = emptyListText(input.parsed);
  const archiveFilter = archiveFilterIn(input.parsed);
  const selectedKey = list.selected?.key;
  useTitle('Sessions');
  useListCommands(list);
  useEffect(() => {
    lastSelected = selectedKey;
  }, [selectedKey]);

  function renderList() {
    if (list.items.length > 0) return <SessionList list={list} now={now} />;
    if (archiveFilter !== undefined)
      return (
        <Empty Icon={Archive} title={emptyTitle}>
          <Link to="/archive" search={{ text: archiveFilter || undefined }} className="button">
            Open the archive
          </Link>
        </Empty>
      );
    if (loaded)
      return (
        <Empty Icon={input.found ? ListFilter : SquareTerminal} title={emptyTitle}>
          {input.found && isPhone() ? 'Change or clear the text below.' : emptyText}
        </Empty>
      );
    if (connectionState.state !== 'reconnecting') return <Loading what="the sessions" />;
    return (
      <Empty Icon={WifiOff} title="The server is out of reach">
        The list shows as soon as it is back. What you type here is kept until then.
      </Empty>
    );
  }

  return (
    <div className="full-page">
      <HomeBar />
      <ServerBanner connection={connectionState} />
      {connectionState.state === 'live' && <PushBanner />}
      <main className={list.isPeeking ? 'dashboard is-peeking' : 'dashboard'}>
        <div className="dashboard-list drop-zone">
          <div className="page-heading">
            <h1>Sessions</h1>
            <span className="muted truncated wide-only">{stateCountsText(all)}</span>
            <span className="spacer" />
            <GroupingControl list={list} />
            <NewSessionButton />
          </div>
          <UnreachableLine now={now} />
          {renderList()}
          <ToastSlot />
          <DispatchBox box={input} options={options} list={list} dialogs={dialogs} />
        </div>
        {list.isPeeking && list.session && <Peek key={list.session.id} session={list.session} list={list} now={now} />}
      </main>
    </div>
  );
}
