import '@xterm/xterm/css/xterm.css';
import '../../features/xterm/terminal.css';
import { AttachStream } from '@roam/client/attach-stream';
import type { Terminal } from '@xterm/xterm';
import { use, useEffect, useRef } from 'react';
import { onWake, transport } from '../../api/client.ts';
import { createTerminal, fontLoaded } from '../../features/xterm/create-terminal.ts';
import { Painter } from '../../features/xterm/painter.ts';

const ignore = () => {};

/** Scales the whole screen down to the frame. A smaller font would not do, because browsers have a minimum font size. */
function scaleToFit({ element, dimensions }: Terminal, frame: HTMLElement): void {
  if (!element || !dimensions) return;
  const { width, height } = dimensions.css.canvas;
  const scale = Math.min(frame.clientWidth / width, frame.clientHeight / height, 1);
  Object.assign(element.style, { width: `${width}px`, transformOrigin: '0 0', transform: `scale(${scale})` });
}

function watch(frame: HTMLElement, id: string): () => void {
  const terminal = createTerminal(frame);
  terminal.options.scrollback = 0;
  const fit = () => scaleToFit(terminal, frame);
  const painter = new Painter(terminal, { fit, revealCursor: ignore });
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
  // xterm puts off a resize while it is scrolled out of view, so its screen is watched as well as the frame.
  const observer = new ResizeObserver(fit);
  for (const element of [frame, terminal.screenElement]) if (element) observer.observe(element);
  const stopListening = onWake(() => stream.wake());
  return () => {
    stopListening();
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
