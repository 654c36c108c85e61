// Converts between positions in history and places in the page, which holds only the rows near the view.

import { type Position, ROW_END } from './selection.ts';

type Place = [node: Node, offset: number];

const graphemes = new Intl.Segmenter();

const numberOf = (row: HTMLElement) => Number(row.dataset.row);
const rowElement = (scroller: HTMLElement, row: number) => scroller.querySelector<HTMLElement>(`[data-row="${row}"]`);

function placeInRow(row: HTMLElement, offset: number): Place {
  const walker = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  let remaining = offset;
  for (let node = walker.nextNode(); node instanceof Text; node = walker.nextNode()) {
    if (remaining <= node.length) return [node, remaining];
    remaining -= node.length;
  }
  return [row, row.childNodes.length];
}

/** Returns the place in the page that is nearest to a position, or undefined if the page has no rows. */
export function placeOf(scroller: HTMLElement, { row, offset }: Position): Place | undefined {
  const exact = rowElement(scroller, row);
  if (exact) return placeInRow(exact, offset);
  const rows = scroller.querySelectorAll<HTMLElement>('[data-row]');
  const [first, last] = [rows[0], rows[rows.length - 1]];
  if (!first || !last) return undefined;
  return row < numberOf(first) ? placeInRow(first, 0) : placeInRow(last, ROW_END);
}

/** Returns the position of a place in the page, or undefined if that place is outside the history view. */
export function positionOf(scroller: HTMLElement, node: Node | null, offset: number): Position | undefined {
  if (!node || !scroller.contains(node)) return undefined;
  const range = document.createRange();
  range.setStart(node, offset);
  const rows = [...scroller.querySelectorAll<HTMLElement>('[data-row]')];
  const row = rows.findLast((row) => range.comparePoint(row, 0) <= 0);
  if (!row) return rows[0] && { row: numberOf(rows[0]), offset: 0 };
  range.setStart(row, 0);
  return { row: numberOf(row), offset: range.toString().length };
}

/** Returns the offset of the gap between two characters of a row that is nearest to `clientX`. */
export function offsetAt(scroller: HTMLElement, row: number, clientX: number, cellWidth: number): number {
  const element = rowElement(scroller, row);
  if (!element?.textContent) {
    // The row is empty or has not loaded, so its cells are counted instead.
    const left = scroller.firstElementChild?.getBoundingClientRect().left ?? 0;
    return Math.max(Math.round((clientX - left) / cellWidth), 0);
  }
  const range = document.createRange();
  for (const { index, segment } of graphemes.segment(element.textContent)) {
    range.setStart(...placeInRow(element, index));
    range.setEnd(...placeInRow(element, index + segment.length));
    const { left, right } = range.getBoundingClientRect();
    if (clientX < (left + right) / 2) return index;
  }
  return element.textContent.length;
}
