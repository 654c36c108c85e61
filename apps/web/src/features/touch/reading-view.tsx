// biome-ignore-all lint/suspicious/noArrayIndexKey: a line has no identity other than its position

import { useStore } from '@nanostores/react';
import type { Palette } from '@roam/protocol/terminal';
import { useQuery } from '@tanstack/react-query';
import { dequal } from 'dequal/lite';
import { ArrowDownToLine } from 'lucide-react';
import { memo, useEffect, useRef } from 'react';
import { Button } from 'react-aria-components';
import { api } from '../../api/client.ts';
import { PALETTES } from '../../ui/palettes.ts';
import { theme } from '../../ui/theme.ts';
import { notices } from '../../ui/toasts.tsx';
import { useAction } from '../../ui/use-action.ts';
import { Spans } from '../history/history-row.tsx';
import type { SessionTerminal } from '../terminal/session-terminal.ts';
import { watchGestures } from '../xterm/gestures.ts';
import { sendWheelStep, wantsWheelEvents } from '../xterm/touch-support.ts';
import { useReading } from './use-reading.ts';
import { type WrappedLine, wrappedLines } from './wrapped-lines.ts';

const EXTENT_POLL_MS = 1000;

/**
 * Shows a session as ordinary text that is wrapped to the screen's width, with the browser's own scrolling and
 * selection.
 */
export function ReadingView({ source, sessionId }: { source: SessionTerminal; sessionId: string }) {
  const area = useRef<HTMLElement>(null);
  const palette = PALETTES[useStore(theme)];
  const { above, screen, cursorRow, isCursorLast, history, offset, isBehind, showEarlier, backToLive } = useReading(
    source,
    sessionId,
    area,
  );
  const earlier = useAction(() => notices.attempt(showEarlier()));
  const { terminal } = source;
  // Ask the server whether there is earlier history. The terminal itself may lack it after a clear, a flood of output,
  // or a share link's history cutoff.
  const { data: extent } = useQuery({
    queryKey: ['extent', sessionId],
    queryFn: async () => ({
      ...(await api('GET /sessions/:id/extent', { params: { id: sessionId }, query: {} })),
      offset,
    }),
    refetchInterval: ({ state: { data } }) => data?.screen === data?.first && data?.offset !== offset && EXTENT_POLL_MS,
    gcTime: 0,
  });

  useEffect(() => {
    const onOverswipe = (direction: number) => wantsWheelEvents(terminal) && sendWheelStep(terminal, direction);
    return area.current ? watchGestures(area.current, { onOverswipe }) : undefined;
  }, [terminal]);
  useEffect(() => {
    const subscription = terminal.onData((data) => {
      const isMouseReport = data.startsWith('\x1b[<');
      if (!isMouseReport) backToLive();
    });
    return () => subscription.dispose();
  }, [terminal]);

  const lines = wrappedLines([...above, ...screen], cursorRow === undefined ? -1 : above.length + cursorRow);
  const hasHistory = above.length > 0 || (extent !== undefined && extent.screen > extent.first);
  const hasEarlier = terminal.buffer.active.type === 'normal' && (history ? history.from > history.first : hasHistory);
  return (
    <>
      <section
        className={isCursorLast ? 'reading with-caret' : 'reading'}
        aria-label="Output"
        ref={area}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll this element
        tabIndex={0}
        style={{ color: palette.foreground }}
      >
        {hasEarlier && (
          <Button
            className="button quiet"
            onPress={() => earlier.run()}
            isPending={earlier.isPending}
            preventFocusOnPress
          >
            Show earlier
          </Button>
        )}
        {lines.map((line, index) => (
          <Line key={index - lines.length} line={line} palette={palette} />
        ))}
      </section>
      {isBehind && (
        <div className="terminal-tools">
          <Button className="button primary" onPress={backToLive} preventFocusOnPress>
            <ArrowDownToLine />
            Back to live
          </Button>
        </div>
      )}
    </>
  );
}

const Line = memo(
  ({ line: { spans, isRule, hasCursor }, palette }: { line: WrappedLine; palette: Palette }) => (
    <div className={`${isRule ? 'rule' : ''} ${hasCursor ? 'has-cursor' : ''}`}>
      {spans.length > 0 || hasCursor ? <Spans spans={spans} palette={palette} /> : <br />}
    </div>
  ),
  (before, now) => before.palette === now.palette && dequal(before.line, now.line),
);
