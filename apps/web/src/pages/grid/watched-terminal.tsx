import '@xterm/xterm/css/xterm.css';
import '../../features/xterm/terminal.css';
import { AttachStream } from '@roam/client/attach-stream';
import { use, useEffect, useRef } from 'react';
import { onWake, transport } from '../../api/client.ts';
import { createTerminal, fontLoaded } from '../../features/xterm/create-terminal.ts';
import { Painter } from '../../features/xterm/painter.ts';
import { Viewport } from '../../features/xterm/viewport.ts';

/** How often, at most, the view scrolls to the last line of output. */
const FOLLOW_MS = 150;

const ignore = () => {};

function watch(frame: HTMLElement, id: string): () => void {
  const terminal = createTerminal(frame);
  terminal.options.scrollback = 0;
  const viewport = new Viewport(terminal, frame);
  const painter = new Painter(terminal, viewport);
  let scrollTimer: number | undefined;
  const scheduleScroll = () => {
    scrollTimer ??= setTimeout(() => {
      scrollTimer = undefined;
      viewport.revealEnd();
    }, FOLLOW_MS);
  };
  terminal.onWriteParsed(scheduleScroll);
  const stream = new AttachStream(
    transport,
    id,
    { kind: 'browser', readOnly: true, scrollback: { first: 0, later: 0 } },
    {
      onSnapshot: (header, bytes, drawn) => painter.snapshot(header, bytes, drawn),
      onOutput: (bytes, drawn) => painter.output(bytes, drawn),
      onSession: ignore,
      onExit: ignore,
      onConnection: ignore,
      onInputLost: ignore,
    },
  );
  const observer = new ResizeObserver(() => {
    viewport.fit();
    scheduleScroll();
  });
  observer.observe(frame);
  const stopListening = onWake(() => stream.wake());
  return () => {
    stopListening();
    clearTimeout(scrollTimer);
    observer.disconnect();
    stream.close();
    painter.close();
    terminal.dispose();
  };
}

/** A read-only terminal for a tile of the grid. It sends no input, and never changes the session's size. */
export default function WatchedTerminal({ id }: { id: string }) {
  use(fontLoaded);
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => (frame.current ? watch(frame.current, id) : undefined), [id]);
  return <div className="terminal-frame watched" ref={frame} inert />;
}
