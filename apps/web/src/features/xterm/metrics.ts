import { clampSize, DEFAULT_SIZE, type Size } from '@roam/protocol/terminal';
import { PALETTES } from '../../ui/palettes.ts';
import { isPhone } from '../../ui/phone.ts';
import { theme } from '../../ui/theme.ts';

/** The size of the text and of one terminal cell, in CSS pixels. */
export interface CellMetrics {
  fontSize: number;
  width: number;
  height: number;
}

/** In CSS pixels. Text shrinks to fit a larger session down to the smaller size, and below that the view pans. */
export const FONT_SIZE = 14;
export const SMALLEST_FONT_SIZE = 9;

/** A program picks its colours for one background, and may be watched on the other. */
export const MINIMUM_CONTRAST = 3;

/** Room at the right for xterm's scrollbar. */
export const SCROLLBAR_WIDTH = 14;

/** About what a terminal will measure in this window, for a session that has none yet. */
function expectedSize(): Size {
  // A phone reads wrapped text, and whoever comes next will have a larger screen.
  if (isPhone()) return DEFAULT_SIZE;
  const sidebar = matchMedia('(width >= 56rem)').matches ? 224 : 0;
  return clampSize({ cols: Math.floor((innerWidth - sidebar - 26) / 8.4), rows: Math.floor((innerHeight - 68) / 19) });
}

/** The size and colours for a session that is started here. */
export const terminalToBe = () => ({ size: expectedSize(), palette: PALETTES[theme.get()] });
