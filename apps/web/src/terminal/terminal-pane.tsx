import '@xterm/xterm/css/xterm.css';
import './terminal.css';
import type { Connection } from '@roam/client/live-socket';
import type { Session } from '@roam/protocol/schemas';
import { type Size, sameSize } from '@roam/protocol/terminal';
import { Clipboard, Maximize2, TriangleAlert, X } from 'lucide-react';
import { use, useEffect, useRef, useState } from 'react';
import { Button } from 'react-aria-components';
import { useStore } from '../store.ts';
import { PALETTES } from '../theme/palettes.ts';
import { theme } from '../theme/theme.ts';
import { CutOffBanner } from '../ui/connection-badge.tsx';
import { Problem } from '../ui/problem.tsx';
import { copyText } from './clipboard.ts';
import { fontLoaded } from './create-terminal.ts';
import { SessionTerminal, type TerminalListener } from './session-terminal.ts';

export default function TerminalPane({
  session,
  onClient,
}: {
  session: Session;
  onClient: TerminalListener['onClient'];
}) {
  use(fontLoaded);
  const frame = useRef<HTMLDivElement>(null);
  const terminal = useRef<SessionTerminal>(null);
  const [client, setClient] = useState<{ connection: Connection; id?: string }>({
    connection: { state: 'connecting' },
  });
  const [room, setRoom] = useState<Size>();
  const [lostInput, setLostInput] = useState<string>();
  const [offeredCopy, setOfferedCopy] = useState<string>();
  const { background } = PALETTES[useStore(theme)];

  useEffect(() => {
    if (!frame.current) return;
    const opened = new SessionTerminal(frame.current, session.id, {
      onClient: setClient,
      onRoom: setRoom,
      onInputLost: setLostInput,
      onCopyOffered: setOfferedCopy,
    });
    terminal.current = opened;
    return () => opened.close();
  }, [session.id]);

  useEffect(() => onClient(client), [client, onClient]);

  // On arrival, and when a respawn gives the person something to type into again.
  useEffect(() => {
    if (session.run) terminal.current?.focus();
    setLostInput(undefined);
  }, [session.run]);

  const thenFocus = (action: () => void) => () => {
    action();
    terminal.current?.focus();
  };
  const own = session.attached.find(({ id }) => id === client.id);
  const isMisfit =
    own && room && !sameSize(room, session) && (!own.ownsSize || own.kind === 'phone') && session.process === 'alive';

  return (
    <div className="terminal-pane" style={{ background }}>
      <div className="terminal-frame" ref={frame} />
      <div className="terminal-notices">
        <CutOffBanner connection={client.connection} />
        {client.connection.state === 'refused' && <Problem error={client.connection.error} />}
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
            <p>The program has text for your clipboard.</p>
            <Button
              className="button"
              onPress={thenFocus(() => copyText(offeredCopy).then(() => setOfferedCopy(undefined)))}
            >
              <Clipboard />
              Copy
            </Button>
          </div>
        )}
      </div>
      {isMisfit && (
        <Button className="button terminal-fit" onPress={thenFocus(() => terminal.current?.takeSize())}>
          <Maximize2 />
          Fit to this window
          <span className="muted">
            {session.cols}×{session.rows}
          </span>
        </Button>
      )}
    </div>
  );
}
