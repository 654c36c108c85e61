// A session's live terminal, with the history view, banners and reply panel that go with it.

import '@xterm/xterm/css/xterm.css';
import '../../features/xterm/terminal.css';
import '../../features/touch/touch.css';
import { useStore } from '@nanostores/react';
import type { Connection } from '@roam/client/live-socket';
import { obstacleOf } from '@roam/dashboard/availability';
import type { Session } from '@roam/protocol/schemas';
import { type Size, sameSize } from '@roam/protocol/terminal';
import { useNavigate } from '@tanstack/react-router';
import { ArrowUp, Clipboard, Maximize2, Minimize2, TriangleAlert, X } from 'lucide-react';
import { use, useEffect, useRef, useState } from 'react';
import { Button } from 'react-aria-components';
import { flushSync } from 'react-dom';
import { backend } from '../../api/backend.ts';
import { connection as serverConnection } from '../../api/live-sessions.ts';
import type { HistoryTarget } from '../../features/history/history-target.ts';
import { HistoryView } from '../../features/history/history-view.tsx';
import { MachineBanner } from '../../features/machines/machine-banner.tsx';
import { TypingIndicator } from '../../features/sessions/presence.tsx';
import { ServerBanner } from '../../features/status/connection-status.tsx';
import { SessionTerminal } from '../../features/terminal/session-terminal.ts';
import type { Unread } from '../../features/terminal/unread.ts';
import { ReadingView } from '../../features/touch/reading-view.tsx';
import { fontLoaded } from '../../features/xterm/create-terminal.ts';
import type { CellMetrics } from '../../features/xterm/metrics.ts';
import { copyText } from '../../ui/clipboard.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { PALETTES } from '../../ui/palettes.ts';
import { isPhone } from '../../ui/phone.ts';
import { theme } from '../../ui/theme.ts';
import { ToastSlot } from '../../ui/toasts.tsx';
import { Decisions, Dock } from './dock.tsx';
import { Recap } from './recap.tsx';

interface TerminalPaneProps {
  session: Session;
  /** Where the history view is open. It is undefined while the live terminal is shown. */
  historyTarget: HistoryTarget | undefined;
  /** True if wrapped text is shown instead of the terminal's grid. */
  isReading: boolean;
  onConnection(connection: Connection): void;
  onHistoryTarget(historyTarget: HistoryTarget | undefined): void;
}

export default function TerminalPane({
  session,
  historyTarget,
  isReading,
  onConnection,
  onHistoryTarget,
}: TerminalPaneProps) {
  use(fontLoaded);
  const frame = useRef<HTMLDivElement>(null);
  const fullFrame = useRef<HTMLDivElement>(null);
  const terminal = useRef<SessionTerminal>(null);
  const [client, setClient] = useState<{ connection: Connection; id?: string }>({
    connection: { state: 'connecting' },
  });
  const [fittingSize, setFittingSize] = useState<Size>();
  const [lostInput, setLostInput] = useState<string>();
  const [offeredCopy, setOfferedCopy] = useState<{ text: string; offer: string }>();
  const [cell, setCell] = useState<CellMetrics>();
  const [unread, setUnread] = useState<Unread>();
  const [dismissedRow, setDismissedRow] = useState<number>();
  const [isRecapOver, setRecapOver] = useState(false);
  // On a phone an open question needs the room, and says what matters most.
  if (!isRecapOver && session.prompt && isPhone()) setRecapOver(true);
  const { background } = PALETTES[useStore(theme)];
  const navigate = useNavigate();
  const eventsConnection = useStore(serverConnection);
  const isAway = obstacleOf(session) !== undefined;

  useEffect(() => {
    if (!frame.current || !fullFrame.current) return;
    const opened = new SessionTerminal({ frame: frame.current, fullFrame: fullFrame.current }, session.id, {
      onClient: setClient,
      onFittingSize: setFittingSize,
      onInputLost: setLostInput,
      onCopyOffered: (text) => setOfferedCopy({ text, offer: 'The program has text for your clipboard.' }),
      onHistory: onHistoryTarget,
      onUnread: setUnread,
      onCell: setCell,
      onTyping: () => setRecapOver(true),
      // A guest has no dashboard to go back to.
      onLeave: backend.guest ? undefined : () => navigate({ to: '/' }),
    });
    terminal.current = opened;
    return () => opened.close();
  }, [session.id, onHistoryTarget, navigate]);

  useEffect(() => terminal.current?.setAway(isAway), [isAway]);

  // While the session is away, its socket fails although the server is there.
  const shownConnection = isAway ? eventsConnection : client.connection;
  useEffect(() => onConnection(shownConnection), [shownConnection, onConnection]);

  // Focus the terminal when the page opens, and again after a respawn, when there is a new program to type into.
  useEffect(() => {
    if (session.run) terminal.current?.focus();
    setLostInput(undefined);
  }, [session.run]);

  const thenFocus = (action: () => void) => () => {
    action();
    terminal.current?.focus();
  };
  const closeHistory = (key?: KeyboardEvent) => {
    flushSync(() => onHistoryTarget(undefined));
    terminal.current?.resume(key);
  };
  const ownClient = session.attached.find(({ id }) => id === client.id);
  const canResize = ownClient && !isAway && !ownClient.readOnly && session.process === 'alive';
  const needsFitting = canResize && !ownClient.ownsSize && fittingSize && !sameSize(fittingSize, session);
  const hasBorrowedSize = canResize && ownClient.ownsSize && isPhone();

  return (
    <>
      <div className="terminal-pane" style={{ background }}>
        <div
          className={isReading ? 'terminal-frame hidden-grid' : 'terminal-frame'}
          ref={frame}
          inert={historyTarget !== undefined}
        />
        <div className="terminal-full-frame" ref={fullFrame} />
        {isReading && !historyTarget && terminal.current && (
          <ReadingView source={terminal.current} sessionId={session.id} />
        )}
        {historyTarget && cell && terminal.current && (
          <HistoryView
            session={session}
            target={historyTarget}
            cell={cell}
            unreadRow={unread?.row}
            offset={terminal.current.offset}
            onCopyRefused={(text) => setOfferedCopy({ text, offer: 'Your selection is ready.' })}
            onClose={closeHistory}
          />
        )}
        <div className="terminal-notices">
          <ToastSlot />
          <Decisions session={session} />
          <ServerBanner connection={shownConnection} />
          <MachineBanner session={session} />
          {client.connection.state === 'refused' && <ErrorMessage error={client.connection.error} />}
          {lostInput && (
            <div className="banner caution" role="alert">
              <TriangleAlert />
              <p>{lostInput}</p>
              <Button className="button quiet" aria-label="Dismiss" onPress={thenFocus(() => setLostInput(undefined))}>
                <X />
              </Button>
            </div>
          )}
          {offeredCopy && (
            <div className="banner" role="status">
              <p>{offeredCopy.offer}</p>
              <Button
                className="button"
                onPress={thenFocus(() => copyText(offeredCopy.text).then(() => setOfferedCopy(undefined)))}
              >
                <Clipboard />
                Copy
              </Button>
            </div>
          )}
          {unread && !isReading && !unread.isOnScreen && unread.row !== dismissedRow && !historyTarget && (
            <div className="banner unread">
              <Button
                className="button quiet"
                onPress={() => {
                  setDismissedRow(unread.row);
                  onHistoryTarget({ row: unread.row });
                }}
              >
                <ArrowUp />
                <span className="truncated">{unread.count.toLocaleString()} new lines since you left</span>
              </Button>
              <Button
                className="button quiet"
                aria-label="Dismiss"
                onPress={thenFocus(() => setDismissedRow(unread.row))}
              >
                <X />
              </Button>
            </div>
          )}
          {!isRecapOver && !historyTarget && !backend.guest && !session.archivedAt && (
            <Recap session={session} onDismiss={thenFocus(() => setRecapOver(true))} />
          )}
          <TypingIndicator session={session} />
        </div>
        {!isReading && !historyTarget && (
          <div className="terminal-tools">
            {hasBorrowedSize && (
              <Button className="button terminal-fit" onPress={() => terminal.current?.size.giveBack()}>
                <Minimize2 />
                Restore the previous size
              </Button>
            )}
            {needsFitting && (
              <Button className="button terminal-fit" onPress={thenFocus(() => terminal.current?.takeSize())}>
                <Maximize2 />
                Fit to this {isPhone() ? 'screen' : 'window'}
                <span className="muted">
                  {session.cols}×{session.rows}
                </span>
              </Button>
            )}
          </div>
        )}
      </div>
      <Dock session={session} source={terminal.current} isLive={client.connection.state === 'live' && !isAway} />
    </>
  );
}
