import type { Extent } from '@roam/protocol/history';
import { type RefObject, useLayoutEffect, useRef, useState } from 'react';
import { isPhone } from '../../ui/phone.ts';
import { liveTop, PAGE_ROWS, pageIndex } from './row-pages.ts';

/**
 * Browsers limit an element's height, so the scrollbar covers a window of this many rows. The window moves when the
 * view comes within `EDGE_ROWS` of either end.
 */
const WINDOW_ROWS = 400_000;
const EDGE_ROWS = 2000;

/**
 * On a phone, selected rows stay in the DOM while they are within this many rows of the view, so that scrolling keeps
 * the selection's handles.
 */
const SELECTED_ROWS = 10_000;

function selectedRows(scroller: HTMLElement): number[] {
  const selection = getSelection();
  if (!selection || selection.isCollapsed || !isPhone()) return [];
  return [selection.anchorNode, selection.focusNode].flatMap((node) => {
    const row = (node instanceof Element ? node : node?.parentElement)?.closest<HTMLElement>('[data-row]');
    return row && scroller.contains(row) ? [Number(row.dataset.row)] : [];
  });
}

/** Maps the scroll position to row numbers, for any number of rows, and works out which pages must be in the DOM. */
export function useRowScroll(scroller: RefObject<HTMLElement | null>, extent: Extent | undefined, rowHeight: number) {
  const first = extent?.first ?? 0;
  const screen = liveTop(extent);
  const [destination, setDestination] = useState<{ base: number; top: number }>();
  const [pages, setPages] = useState<{ first: number; last: number; top: number }>();
  /** The row that was last at the top of the view. It is used to restore the position when the row height changes. */
  const anchor = useRef(0);
  const base = destination?.base ?? first;
  const lastTop = Math.min(base + WINDOW_ROWS, screen);

  const topRow = () => base + (scroller.current?.scrollTop ?? 0) / rowHeight;
  const visibleRows = () => Math.ceil((scroller.current?.clientHeight ?? 0) / rowHeight);
  const goTo = (row: number) => {
    const top = Math.max(row, first);
    setDestination({
      top,
      base: Math.max(Math.min(Math.floor(top) - WINDOW_ROWS / 2, screen - WINDOW_ROWS / 2), first),
    });
  };

  const onScroll = () => {
    if (!scroller.current || !destination) return;
    const top = topRow();
    anchor.current = top;
    if ((base > first && top < base + EDGE_ROWS) || (lastTop < screen && top > lastTop - EDGE_ROWS)) return goTo(top);
    const selected = selectedRows(scroller.current).filter((row) => Math.abs(row - top) < SELECTED_ROWS);
    const next = {
      first: pageIndex(Math.max(Math.min(top - PAGE_ROWS / 2, ...selected), base)),
      last: pageIndex(Math.max(top + visibleRows() + PAGE_ROWS / 2, ...selected)),
      top: pageIndex(top),
    };
    if (next.first !== pages?.first || next.last !== pages.last || next.top !== pages.top) setPages(next);
  };

  // Scroll only when `goTo` has set a new destination.
  useLayoutEffect(() => {
    if (!scroller.current || !destination) return;
    scroller.current.scrollTop = (destination.top - destination.base) * rowHeight;
    onScroll();
  }, [destination]);

  // Keep the same rows in view when the font size changes, or when the oldest rows are dropped.
  useLayoutEffect(() => {
    if (destination) goTo(anchor.current);
  }, [rowHeight, first]);

  return { base, lastTop, pages, topRow, visibleRows, goTo, onScroll };
}
