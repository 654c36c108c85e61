import './history.css';
import { useStore } from '@nanostores/react';
import type { Session } from '@roam/protocol/schemas';
import { ArrowDownToLine, ArrowUpToLine } from 'lucide-react';
import type { ReadableAtom } from 'nanostores';
import { type CSSProperties, type KeyboardEvent, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { Button } from 'react-aria-components';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { PALETTES } from '../../ui/palettes.ts';
import { theme } from '../../ui/theme.ts';
import type { CellMetrics } from '../xterm/metrics.ts';
import { FindBar, type Found } from './find-bar.tsx';
import { highlight, panToMatch } from './highlight.ts';
import { historyKeyAction } from './history-keys.ts';
import { Row } from './history-row.tsx';
import type { HistoryTarget } from './history-target.ts';
import { UNREAD_LABEL } from './read-position.ts';
import { liveTop, PAGE_ROWS, pageIndex, RowPages } from './row-pages.ts';
import { useRowScroll } from './use-row-scroll.ts';
import { useSelection } from './use-selection.ts';

const REFRESH_MS = 1000;

interface HistoryViewProps {
  session: Session;
  target: HistoryTarget;
  cell: CellMetrics;
  /** The first row that this device has not shown yet. */
  unreadRow: number | undefined;
  /** The offset up to which the live terminal has drawn. */
  offset: ReadableAtom<number | undefined>;
  /** Called with selected text that the browser would not let the page copy. It will allow that on a click. */
  onCopyRefused(text: string): void;
  /** If the view closes because the user typed, `key` is that key, which should be passed on to the program. */
  onClose(key?: globalThis.KeyboardEvent): void;
}

const range = (from: number, to: number) => Array.from({ length: Math.max(to - from, 0) }, (_, index) => from + index);

/** Shows a session's whole history as ordinary text, on top of the live terminal. */
export function HistoryView({ session, target, cell, unreadRow, offset, onCopyRefused, onClose }: HistoryViewProps) {
  const [source] = useState(() => new RowPages(session.id));
  const { extent, pages: loaded, error } = useStore(source.loaded);
  const palette = PALETTES[useStore(theme)];
  const scroller = useRef<HTMLDivElement>(null);
  const findInput = useRef<HTMLInputElement>(null);
  const scroll = useRowScroll(scroller, extent, cell.height);
  const [findText, setFindText] = useState(target.find);
  const [findRequests, setFindRequests] = useState(0);
  const [match, setMatch] = useState<Found>();
  const current = match?.row;
  const [hasShown, setShown] = useState(false);
  /** A target that the user left before it had loaded. The view must not jump back there when the rows arrive. */
  const abandonedTarget = useRef<HistoryTarget>(undefined);
  const lastScrollTop = useRef(0);

  useEffect(() => {
    let loadedOffset = offset.get();
    source.refresh();
    const timer = setInterval(() => {
      if (loadedOffset !== offset.get()) source.refresh();
      loadedOffset = offset.get();
    }, REFRESH_MS);
    return () => {
      clearInterval(timer);
      source.close();
    };
  }, [source, offset]);

  const reveal = (row: number) => {
    const isVisible = scroll.pages && row > scroll.topRow() + 3 && row < scroll.topRow() + scroll.visibleRows() - 3;
    if (!isVisible) scroll.goTo(row - Math.floor(scroll.visibleRows() / 3));
  };
  const goToFirst = () => {
    abandonedTarget.current = target;
    scroll.goTo(0);
    scroller.current?.focus();
  };
  const openFind = (wanted = '') => {
    setFindText((text) => wanted || (text ?? ''));
    setFindRequests((count) => count + 1);
  };
  const rowsInView = () => {
    const top = Math.floor(scroll.topRow());
    return scroll.pages && { top, bottom: top + scroll.visibleRows() };
  };

  // Scroll only when the target changes, or when the extent first arrives.
  useEffect(() => {
    if (!extent || abandonedTarget.current === target) return;
    if (target.row === undefined) {
      if (!scroll.pages) scroll.goTo(liveTop(extent));
    } else if (target.isExact) {
      scroll.goTo(target.row);
    } else {
      reveal(target.row);
    }
    if (target.find && target.row !== undefined) setMatch({ row: target.row, text: target.find });
  }, [target, extent === undefined]);

  // A match can arrive before the extent does, so this also runs when the extent first arrives.
  useEffect(() => {
    if (extent && match) reveal(match.row);
  }, [match, extent === undefined]);

  // Move the focus only when the target changes.
  useLayoutEffect(() => (target.find === undefined ? scroller.current?.focus() : openFind(target.find)), [target]);

  // A layout effect focuses the field before the next key can arrive. Otherwise that key would go to the program.
  useLayoutEffect(() => findInput.current?.select(), [findRequests]);

  const { pages } = scroll;
  const end = Math.min(extent?.end ?? 0, scroll.lastTop + session.rows);
  useEffect(() => {
    if (!pages) return;
    const indexes = range(pages.first, Math.min(pages.last + 1, Math.max(Math.ceil(end / PAGE_ROWS), pages.top + 1)));
    // Load the top page first and then outwards. The 0.4 puts each page below ahead of the matching page above.
    source.setWantedPages(indexes.sort((a, b) => Math.abs(a - pages.top - 0.4) - Math.abs(b - pages.top - 0.4)));
  }, [source, pages, end]);

  // This runs after every render, because any change to the rows makes the highlight's ranges invalid.
  useEffect(() => (findText && scroller.current ? highlight(scroller.current, findText) : undefined));

  const rowAt = (number: number) => loaded.get(pageIndex(number))?.rows.get(number);
  const hasCurrent = current !== undefined && rowAt(current) !== undefined;
  useEffect(() => {
    if (hasCurrent && scroller.current) panToMatch(scroller.current);
  }, [hasCurrent, current, findText]);

  const shown = { rowAt, topRow: scroll.topRow, first: extent?.first ?? 0, end: extent?.end ?? 0, cell };
  const { selection, copy } = useSelection(scroller, session.id, shown, onCopyRefused);
  const hasSelection = () => selection.current?.range !== undefined;

  if (!hasShown && pages && loaded.has(pages.top)) setShown(true);

  const closeIfAtBottom = () => {
    const { scrollTop = 0, scrollHeight = 0, clientHeight = 0 } = scroller.current ?? {};
    const isAtBottom = scroll.lastTop === liveTop(extent) && scrollTop + clientHeight >= scrollHeight - 1;
    if (hasShown && isAtBottom && !hasSelection()) onClose();
  };
  const onScroll = () => {
    const scrollTop = scroller.current?.scrollTop ?? 0;
    if (scrollTop > lastScrollTop.current && findText === undefined && lastScrollTop.current > 0) closeIfAtBottom();
    lastScrollTop.current = scrollTop;
    scroll.onScroll();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const action = historyKeyAction(event, hasSelection());
    if (action === 'browser') return;
    if (action === 'program') return onClose(event.nativeEvent);
    event.preventDefault();
    if (action === 'select-all') selection.current?.selectAll();
    if (action === 'select-to-first') selection.current?.extendTo('first');
    if (action === 'select-to-last') selection.current?.extendTo('last');
    if (action === 'first') goToFirst();
    if (action === 'live') onClose();
    if (action === 'find') openFind();
    if (action === 'copy' && !event.repeat) copy();
  };

  const dividerLabel = (number: number) => {
    if (number === unreadRow) return UNREAD_LABEL;
    if (number === extent?.first && extent.dropped > 0) return 'Earlier output was deleted to save space';
    const isLost = (row: number) => loaded.has(pageIndex(row)) && !rowAt(row);
    return isLost(number) && (!isLost(number - 1) || number % PAGE_ROWS === 0) ? 'Output is missing here' : undefined;
  };
  const from = Math.max((pages?.first ?? 0) * PAGE_ROWS, scroll.base);
  const style = {
    '--row-height': `${cell.height}px`,
    '--cell-width': `${cell.width}px`,
    fontSize: cell.fontSize,
    color: palette.foreground,
    background: hasShown ? palette.background : undefined,
  } as CSSProperties;

  return (
    <>
      <section
        className="history"
        aria-label="History"
        aria-busy={!hasShown}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll this element
        tabIndex={0}
        ref={scroller}
        style={style}
        onScroll={onScroll}
        onKeyDown={onKeyDown}
        onWheel={({ deltaY }) => deltaY > 0 && findText === undefined && closeIfAtBottom()}
      >
        <div
          className="history-rows"
          style={{
            minHeight: `calc(${(scroll.lastTop - scroll.base) * cell.height}px + 100%)`,
            paddingTop: (from - scroll.base) * cell.height,
          }}
        >
          {pages &&
            range(from, Math.min((pages.last + 1) * PAGE_ROWS, end)).map((number) => (
              <Row
                key={number}
                number={number}
                row={rowAt(number)}
                palette={palette}
                continues={rowAt(number + 1)?.wrapped ?? false}
                isCurrent={number === current}
                label={dividerLabel(number)}
              />
            ))}
        </div>
      </section>
      <div className="terminal-tools">
        {findText !== undefined && (
          <FindBar
            sessionId={session.id}
            text={findText}
            inputRef={findInput}
            match={match}
            rowsInView={rowsInView}
            onText={setFindText}
            onFound={setMatch}
            onClose={() => {
              setFindText(undefined);
              setMatch(undefined);
              scroller.current?.focus();
              closeIfAtBottom();
            }}
          />
        )}
        <ErrorMessage error={error} />
        <div className="history-jumps">
          <Button className="button" onPress={goToFirst}>
            <ArrowUpToLine />
            First line
          </Button>
          <Button className="button primary" onPress={() => onClose()}>
            <ArrowDownToLine />
            Back to live
          </Button>
        </div>
      </div>
    </>
  );
}
