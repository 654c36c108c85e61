// A full-screen program can print for days and add no row to the history. Readers of rows skip those parts.

import type { Part } from './parts.ts';

/** No row left the screen during this part, and the next part starts from its own snapshot. */
export const isRowless = ({ firstRow, next }: Part) => next?.firstRow === firstRow;

/** Maps the offset of each part that can be skipped to the part at which to go on. The last part has the screen, and stays. */
export function findSkips(parts: Part[]): Map<number, Part> {
  const skips = new Map<number, Part>();
  let target: Part | undefined;
  for (const part of parts.toReversed()) {
    if (target && isRowless(part)) skips.set(part.offset, target);
    else target = part;
  }
  return skips;
}
