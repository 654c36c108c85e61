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

/**
 * Font sizes in CSS pixels. If a session is larger than the window, its text shrinks down to `SMALLEST_FONT_SIZE`. If
 * the session still does not fit, the view pans.
 */
export const FONT_SIZE = 14;
export const SMALLEST_FONT_SIZE = 9;

/**
 * A program picks its colours for one background, but may be viewed on the other, so a minimum contrast is enforced.
 */
export const MINIMUM_CONTRAST = 3;

/** The space, in CSS pixels, that is kept free on the right for xterm's scrollbar. */
export const SCROLLBAR_WIDTH = 14;

/** The space that the session page takes from the window, and the size of a cell at the default font size. */
const SIDEBAR_PX = 224;
const MARGINS_PX = { width: 26, height: 100 };
const CELL_PX = { width: 8.4, height: 19 };

/** Estimates the size that a terminal will have in this window, for a session whose terminal does not exist yet. */
function expectedSize(): Size {
  // A phone shows wrapped text, so its size does not matter. The default suits the next client, which is likely larger.
  if (isPhone()) return DEFAULT_SIZE;
  const sidebar = matchMedia('(width >= 56rem)').matches ? SIDEBAR_PX : 0;
  return clampSize({
    cols: Math.floor((innerWidth - sidebar - MARGINS_PX.width) / CELL_PX.width),
    rows: Math.floor((innerHeight - MARGINS_PX.height) / CELL_PX.height),
  });
}

/** Returns the terminal size and colours for a session that is started from this window. */
export const newTerminalSettings = () => ({ size: expectedSize(), palette: PALETTES[theme.get()] });
