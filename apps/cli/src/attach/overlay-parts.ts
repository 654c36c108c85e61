// What it takes to draw an overlay. `Display` loads this when it first needs one, so that an attach starts without it.

import type { Size } from '@roam/protocol/terminal';
import { sgrParameters } from '@roam/terminal/pen';
import type { Prediction } from '@roam/terminal/prediction/predictor';
import stringWidth from 'string-width';
import { clip } from '../terminal/fit-text.ts';
import type { Overlay } from './overlay.ts';

export { Emulator } from '@roam/terminal/emulator';

/** A notice is one line in the top right corner. */
export function noticeOverlay(notice: string, { cols }: Size): Overlay {
  const label = ` ${clip(notice, Math.max(cols - 2, 1))} `;
  const width = stringWidth(label);
  return { patches: width <= cols ? [{ x: cols - width, y: 0, text: `\x1b[7m${label}` }] : [] };
}

export function predictionOverlay({ x, y, cells, style, caret, caretX }: Prediction): Overlay {
  const isCaret = (index: number) => caret === 'inverse' && x + index === caretX;
  const text = cells.map((cell, index) => (isCaret(index) ? `\x1b[7m${cell}\x1b[27m` : cell)).join('');
  const patch = { x, y, text: `\x1b[${sgrParameters(style.fg, style.bg, 0)}m${text}` };
  return { patches: [patch], cursor: caret === 'cursor' ? { x: caretX, y } : undefined };
}
