import {
  compare,
  extend,
  lineAt,
  type Position,
  ROW_END,
  type RowAt,
  type RowRange,
  type RowSelection,
  toRange,
  wordAt,
} from './selection.ts';
import { offsetAt, placeOf, positionOf } from './selection-dom.ts';

/** What the history view shows at the moment. */
export interface ShownRows {
  rowAt: RowAt;
  /** The row at the top of the view, with a fraction if it is partly scrolled out. */
  topRow(): number;
  /** The range of the rows that exist. `end` is one past the last. */
  first: number;
  end: number;
  cell: { width: number; height: number };
}

/** A drag that comes this close to the top or bottom edge scrolls the view. The window's own edge may be just there. */
const SCROLL_EDGE_PX = 4;

const nativeEnds = (native = getSelection()) => [
  native?.anchorNode,
  native?.anchorOffset,
  native?.focusNode,
  native?.focusOffset,
];

/**
 * Keeps the history view's selection. The browser's own selection can hold only rows that are in the page, so it merely
 * displays this one. The mouse is handled here. A finger or Shift with an arrow key moves the browser's selection, and
 * this one follows.
 */
export class HistorySelection {
  private selection: RowSelection | undefined;
  /** The ends of the browser's selection as they were last set or read, to tell which of them the user has moved. */
  private known = nativeEnds();
  private readonly listening = new AbortController();
  private readonly scroller: HTMLElement;
  private readonly shown: () => ShownRows;

  constructor(scroller: HTMLElement, shown: () => ShownRows) {
    this.scroller = scroller;
    this.shown = shown;
    scroller.addEventListener('mousedown', (event) => this.press(event), this.listening);
    document.addEventListener('selectionchange', () => this.followBrowser(), this.listening);
  }

  /** What is selected, or undefined if nothing is. */
  get range(): RowRange | undefined {
    this.followBrowser();
    const { selection } = this;
    return selection && compare(selection.anchor, selection.focus) !== 0 ? toRange(selection) : undefined;
  }

  selectAll(): void {
    this.select({ anchor: this.edge('first'), focus: this.edge('last') });
  }

  extendTo(edge: 'first' | 'last'): void {
    if (this.selection) this.select({ anchor: this.selection.anchor, focus: this.edge(edge) });
  }

  /** Takes over what the user has done to the browser's selection. */
  followBrowser(): void {
    const { known, scroller, selection } = this;
    const native = getSelection();
    this.known = nativeEnds(native);
    const hasMoved = (end: number) => this.known[end] !== known[end] || this.known[end + 1] !== known[end + 1];
    if (!native || !(hasMoved(0) || hasMoved(2))) return;
    const anchor = (!hasMoved(0) && selection?.anchor) || positionOf(scroller, native.anchorNode, native.anchorOffset);
    const focus = (!hasMoved(2) && selection?.focus) || positionOf(scroller, native.focusNode, native.focusOffset);
    this.selection = anchor && focus && { anchor, focus };
  }

  /** Shows the selection on the rows that are in the page. Call this whenever those have changed. */
  display(): void {
    const { selection, scroller } = this;
    const anchor = selection && placeOf(scroller, selection.anchor);
    const focus = selection && placeOf(scroller, selection.focus);
    // Setting a selection would take the cursor out of a text field.
    if (!anchor || !focus || document.activeElement?.matches('input, textarea')) return;
    // It would also remove a touch screen's selection handles, so it is set only if it has changed.
    const native = getSelection();
    const isAt = (place: [Node, number], node: Node | null = null, offset = 0) => {
      const [wanted, actual] = [positionOf(scroller, ...place), positionOf(scroller, node, offset)];
      return wanted && actual && compare(wanted, actual) === 0;
    };
    if (!isAt(anchor, native?.anchorNode, native?.anchorOffset) || !isAt(focus, native?.focusNode, native?.focusOffset))
      native?.setBaseAndExtent(...anchor, ...focus);
    this.known = nativeEnds();
  }

  close(): void {
    this.listening.abort();
  }

  private select(selection: RowSelection): void {
    this.selection = selection;
    this.display();
  }

  private edge(which: 'first' | 'last'): Position {
    const { first, end } = this.shown();
    return which === 'first' ? { row: first, offset: 0 } : { row: Math.max(end - 1, first), offset: ROW_END };
  }

  private press(event: MouseEvent): void {
    const { scroller } = this;
    const { left, top } = scroller.getBoundingClientRect();
    const isOnScrollbar = event.clientX - left >= scroller.clientWidth || event.clientY - top >= scroller.clientHeight;
    // On a Mac, a click with Ctrl opens the context menu.
    if (event.button !== 0 || event.ctrlKey || isOnScrollbar) return;
    event.preventDefault();
    const anchor = event.shiftKey ? this.selection?.anchor : undefined;
    scroller.focus({ preventScroll: true });

    const unitAt = (pointer: MouseEvent): RowRange => {
      const position = this.positionAt(pointer);
      if (event.detail < 2 || anchor) return { start: position, end: position };
      return (event.detail === 2 ? wordAt : lineAt)(position, this.shown().rowAt);
    };
    const origin = anchor ? { start: anchor, end: anchor } : unitAt(event);
    this.drag(event, (pointer) => this.select(extend(origin, unitAt(pointer))));
  }

  /** Calls `onMove` until the button is released: when the pointer moves, and when the rows move under the pointer. */
  private drag(start: MouseEvent, onMove: (pointer: MouseEvent) => void): void {
    const { scroller } = this;
    const released = new AbortController();
    const signal = AbortSignal.any([released.signal, this.listening.signal]);
    let pointer = start;
    const move = (event: MouseEvent) => {
      pointer = event;
      onMove(pointer);
    };
    const scrollPastEdge = () => {
      if (signal.aborted) return;
      const { top, bottom } = scroller.getBoundingClientRect();
      const { clientY } = pointer;
      const beyond = Math.min(clientY - top - SCROLL_EDGE_PX, 0) + Math.max(clientY - bottom + SCROLL_EDGE_PX, 0);
      if (pointer !== start) scroller.scrollBy(0, beyond / 2);
      requestAnimationFrame(scrollPastEdge);
    };
    addEventListener('mousemove', move, { signal });
    scroller.addEventListener('scroll', () => onMove(pointer), { signal });
    for (const type of ['mouseup', 'blur']) addEventListener(type, () => released.abort(), { signal });
    onMove(pointer);
    scrollPastEdge();
  }

  /** Outside the view, this is the nearest position that is in view. */
  private positionAt({ clientX, clientY }: MouseEvent): Position {
    const { scroller } = this;
    const { topRow, first, end, cell } = this.shown();
    const y = Math.min(Math.max(clientY - scroller.getBoundingClientRect().top, 0), scroller.clientHeight - 1);
    const row = Math.max(Math.floor(topRow() + y / cell.height), first);
    return row < end ? { row, offset: offsetAt(scroller, row, clientX, cell.width) } : this.edge('last');
  }
}
