import type { Extent } from '@roam/protocol/history';
import { type RefObject, useLayoutEffect, useRef, useState } from 'react';
import { PAGE_ROWS, pageOf } from './row-pages.ts';

/** Browsers limit an element's height, so the scrollbar covers this many rows, and moves on near either end of them. */
const WINDOW_ROWS = 400_000;
const EDGE_ROWS = 2000;

/** A selection keeps its rows in the page, up to this many. */
const SELECTED_ROWS = 10_000;

function selectedRows(scroller: HTMLElement): number[] {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return [];
  return [selection.anchorNode, selection.focusNode].flatMap((node) => {
    const row = (node instanceof Element ? node : node?.parentElement)?.closest<HTMLElement>('[data-row]');
    return row && scroller.contains(row) ? [Number(row.dataset.row)] : [];
  });
}

/** Maps a scroll position to row numbers, however many rows there are, and says which pages must be in the DOM. */
export function useRowScroll(scroller: RefObject<HTMLElement | null>, extent: Extent | undefined, rowHeight: number) {
  const { first = 0, screen = 0 } = extent ?? {};
  const [goal, setGoal] = useState<{ base: number; top: number }>();
  const [pages, setPages] = useState<{ first: number; last: number; top: number }>();
  /** The top row as last seen, which outlasts a change of the rows' height. */
  const anchor = useRef(0);
  const base = goal?.base ?? first;
  const lastTop = Math.min(base + WINDOW_ROWS, screen);

  const topRow = () => base + (scroller.current?.scrollTop ?? 0) / rowHeight;
  const visibleRows = () => Math.ceil((scroller.current?.clientHeight ?? 0) / rowHeight);
  const goTo = (row: number) => {
    const top = Math.max(row, first);
    setGoal({ top, base: Math.max(Math.min(Math.floor(top) - WINDOW_ROWS / 2, screen - WINDOW_ROWS / 2), first) });
  };

  const onScroll = () => {
    if (!scroller.current || !goal) return;
    const top = topRow();
    anchor.current = top;
    if ((base > first && top < base + EDGE_ROWS) || (lastTop < screen && top > lastTop - EDGE_ROWS)) return goTo(top);
    const held = selectedRows(scroller.current).filter((row) => Math.abs(row - top) < SELECTED_ROWS);
    const next = {
      first: pageOf(Math.max(Math.min(top - PAGE_ROWS / 2, ...held), base)),
      last: pageOf(Math.max(top + visibleRows() + PAGE_ROWS / 2, ...held)),
      top: pageOf(top),
    };
    if (next.first !== pages?.first || next.last !== pages.last || next.top !== pages.top) setPages(next);
  };

  // Only a new goal moves the view.
  useLayoutEffect(() => {
    if (!scroller.current || !goal) return;
    scroller.current.scrollTop = (goal.top - goal.base) * rowHeight;
    onScroll();
  }, [goal]);

  // The same rows stay in view when the text changes size, or the oldest are dropped.
  useLayoutEffect(() => {
    if (goal) goTo(anchor.current);
  }, [rowHeight, first]);

  return { base, lastTop, pages, topRow, visibleRows, goTo, onScroll };
}
