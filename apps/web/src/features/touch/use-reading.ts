import { MAX_PAGE_ROWS } from '@roam/protocol/limits';
import { spanRows } from '@roam/terminal/spans';
import { type RefObject, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { api } from '../../api/client.ts';
import type { SessionTerminal } from '../terminal/session-terminal.ts';
import { type TextRow, withCursorAt } from './wrapped-lines.ts';

/** How many rows of scrollback the live view includes. Earlier rows are loaded from history on request. */
const LIVE_ROWS = 200;
const REFRESH_MS = 80;
const NEAR_PX = 32;

interface ReadingContent {
  above: TextRow[];
  screen: TextRow[];
  /** The cursor's row on the screen, or undefined while the cursor is hidden. */
  cursorRow: number | undefined;
  /** True if no text follows the cursor, so that the cursor can be drawn as a caret at the end of its line. */
  isCursorLast: boolean;
  /** The output offset at which this content was captured. */
  offset: number | undefined;
  /**
   * Set once `above` comes from history. `from` is the number of its first row, and `first` is that of the oldest row
   * available.
   */
  history?: { from: number; first: number };
}

function captureReading({ terminal, offset }: SessionTerminal): ReadingContent {
  const { active } = terminal.buffer;
  const { baseY, cursorX, cursorY } = active;
  const { showCursor } = terminal.modes;
  const line = active.getLine(baseY + cursorY);
  const isLast = !line?.translateToString(true, cursorX).trim();
  const screen = spanRows(terminal, baseY, baseY + terminal.rows);
  const row = screen[cursorY];
  if (row && line && showCursor && !isLast)
    row.spans = withCursorAt(row.spans, line.translateToString(false, 0, cursorX).length);
  return {
    above: spanRows(terminal, Math.max(baseY - LIVE_ROWS, 0), baseY),
    screen,
    cursorRow: showCursor ? cursorY : undefined,
    isCursorLast: showCursor && isLast,
    offset: offset.get(),
  };
}

/**
 * Mirrors a terminal's text while the view is scrolled to the end. Updates pause while the user has scrolled up, is
 * touching the view, or has selected text.
 */
export function useReading(source: SessionTerminal, sessionId: string, area: RefObject<HTMLElement | null>) {
  const [reading, setReading] = useState(() => captureReading(source));
  const [isBehind, setBehind] = useState(false);
  const view = useRef({ isAtEnd: true, isTouched: false, placed: 0, fromEnd: 0 }).current;

  function scrollToEnd(): void {
    const element = area.current;
    if (!element || !view.isAtEnd) return;
    element.scrollTop = element.scrollHeight;
    if (source.terminal.buffer.active.type === 'alternate')
      element.querySelector('.has-cursor')?.scrollIntoView({ block: 'nearest' });
    view.placed = element.scrollTop;
  }

  useLayoutEffect(() => {
    if (area.current && reading.history) area.current.scrollTop = area.current.scrollHeight - view.fromEnd;
    else scrollToEnd();
  }, [reading]);

  useEffect(() => {
    const element = area.current;
    if (!element) return;
    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true };
    let timer: number | undefined;
    let shownOffset = source.offset.get();
    const refresh = () => {
      timer = undefined;
      // Scrolling does not pause a full-screen program, because a swipe there scrolls the program and must show its
      // effect.
      const isUserReading = (!view.isAtEnd || view.isTouched) && source.terminal.buffer.active.type === 'normal';
      const isPaused = isUserReading || getSelection()?.type === 'Range';
      setBehind(isPaused && !view.isAtEnd);
      if (isPaused || shownOffset === source.offset.get()) return;
      shownOffset = source.offset.get();
      setReading(captureReading(source));
    };
    const scheduleRefresh = () => {
      timer ??= setTimeout(refresh, REFRESH_MS);
    };
    const onScroll = () => {
      const { scrollTop, scrollHeight, clientHeight } = element;
      view.isAtEnd = scrollTop === view.placed || scrollHeight - scrollTop - clientHeight < NEAR_PX;
      scheduleRefresh();
    };
    const onTouch = ({ target }: Event) => {
      view.isTouched = true;
      const release = () => {
        view.isTouched = false;
        scheduleRefresh();
      };
      for (const type of ['touchend', 'touchcancel'])
        target?.addEventListener(type, release, { ...options, once: true });
    };
    element.addEventListener('scroll', onScroll, options);
    element.addEventListener('touchstart', onTouch, options);
    document.addEventListener('selectionchange', scheduleRefresh, options);
    const observer = new ResizeObserver(scrollToEnd);
    observer.observe(element);
    const unsubscribe = source.offset.listen(scheduleRefresh);
    shownOffset = undefined;
    scheduleRefresh();
    return () => {
      listening.abort();
      observer.disconnect();
      unsubscribe();
      clearTimeout(timer);
    };
  }, [source]);

  /** Loads the rows above the screen from history, which also has the rows that a clear removed from the terminal. */
  async function showEarlier(): Promise<void> {
    const params = { id: sessionId };
    const { history, above, offset } = reading;
    const { screen: end, first } = history
      ? { screen: history.from, first: history.first }
      : await api('GET /sessions/:id/extent', { params, query: { until: offset } });
    const from = Math.max(end - MAX_PAGE_ROWS, first);
    const { rows } = await api('GET /sessions/:id/rows', { params, query: { from, count: end - from } });
    const { scrollHeight = 0, scrollTop = 0 } = area.current ?? {};
    view.fromEnd = scrollHeight - scrollTop;
    setReading({ ...reading, above: history ? [...rows, ...above] : rows, history: { from, first } });
  }

  function backToLive(): void {
    getSelection()?.removeAllRanges();
    view.isAtEnd = true;
    setBehind(false);
    setReading(captureReading(source));
  }

  return { ...reading, isBehind, showEarlier, backToLive };
}
