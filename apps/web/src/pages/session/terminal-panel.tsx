// The Terminal tab of a session: its bar, and the terminal pane, which is loaded on demand.

import { useStore } from '@nanostores/react';
import type { Connection } from '@roam/client/live-socket';
import { obstacleOf } from '@roam/dashboard/availability';
import type { Session } from '@roam/protocol/schemas';
import { describeEnd } from '@roam/protocol/session-text';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { Grid2x2, RotateCw, TextSearch, TextWrap } from 'lucide-react';
import { lazy, Suspense, useEffect, useState } from 'react';
import { Button } from 'react-aria-components';
import { backend } from '../../api/backend.ts';
import { api } from '../../api/client.ts';
import { refreshGuest } from '../../api/refresh-guest.ts';
import type { HistoryTarget } from '../../features/history/history-target.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { IconButton } from '../../ui/icon-button.tsx';
import { persistedString } from '../../ui/persisted-state.ts';
import { isPhone } from '../../ui/phone.ts';
import { useAction } from '../../ui/use-action.ts';
import { ArchivedBar } from './archived-bar.tsx';
import { SessionBar } from './session-bar.tsx';

const TerminalPane = lazy(() => import('./terminal-pane.tsx'));

/** The value 'grid' makes a phone show the terminal's grid. By default a phone shows wrapped text. */
const phoneView = persistedString('roam.phone view');

export function TerminalPanel({ session }: { session: Session }) {
  const [connection, setConnection] = useState<Connection>({ state: 'connecting' });
  const [historyTarget, setHistoryTarget] = useState<HistoryTarget>();
  const { row, find } = useSearch({ strict: false });
  const navigate = useNavigate();
  const isReading = useStore(phoneView) !== 'grid' && isPhone();

  // Remove the row from the URL once it has been used, so that a reload shows the live terminal.
  useEffect(() => {
    if (row === undefined) return;
    setHistoryTarget({ row, find });
    navigate({ to: '.', replace: true });
  }, [row, find, navigate]);

  useEffect(() => {
    if (backend.guest && connection.state === 'refused') refreshGuest();
  }, [connection]);

  function switchView(): void {
    phoneView.set(isReading ? 'grid' : null);
    setHistoryTarget(undefined);
  }

  const tools = [{ label: 'Find in history', Icon: TextSearch, run: () => setHistoryTarget({ find: '' }) }];
  return (
    <main className="session-panel">
      <SessionBar session={session} connection={connection} tools={tools}>
        {isPhone() && (
          <IconButton
            Icon={isReading ? Grid2x2 : TextWrap}
            label={isReading ? 'Show the grid' : 'Wrap the text'}
            onPress={switchView}
          />
        )}
      </SessionBar>
      <Suspense fallback={<div className="spacer" />}>
        <TerminalPane
          session={session}
          historyTarget={historyTarget}
          isReading={isReading}
          onConnection={setConnection}
          onHistoryTarget={setHistoryTarget}
        />
      </Suspense>
      <ArchivedBar session={session} />
      {(session.process === 'exited' || session.dormant) && !session.archivedAt && !obstacleOf(session) && (
        <EndedBar session={session} />
      )}
    </main>
  );
}

function EndedBar({ session }: { session: Session }) {
  const respawn = useAction(() => api('POST /sessions/:id/respawn', { params: { id: session.id }, query: {} }));
  return (
    <div className="bottom-bar">
      <ErrorMessage error={respawn.error} />
      <div className="banner" role="status">
        <p>This session {describeEnd(session)}.</p>
        {!backend.guest && (
          <Button className="button" onPress={() => respawn.run()} isPending={respawn.isPending}>
            <RotateCw />
            {session.dormant ? 'Start now' : 'Respawn'}
          </Button>
        )}
      </div>
    </div>
  );
}
