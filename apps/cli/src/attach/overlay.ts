// An overlay is what roam draws over a session's screen for a while: a notice, the switcher, or predicted echo.

import { moveTo } from '@roam/terminal/paint';

export interface Patch {
  x: number;
  y: number;
  width: number;
  /** Text that fills `width` cells. It may set colours. */
  text: string;
}

export interface Overlay {
  patches: Patch[];
  /** Where the cursor is shown, if the overlay takes it from the program. */
  cursor?: { x: number; y: number };
}

export const NO_OVERLAY: Overlay = { patches: [] };

export const paintPatches = (patches: Patch[]) =>
  patches.map(({ x, y, text }) => `${moveTo(x, y)}${text}\x1b[0m`).join('');

/** Shows one session's screen in the user's terminal, with an overlay on top. */
export interface View {
  /** Draws output under the overlay. `overlay` is called after the view's emulator, if it has one, has had the output. */
  write(output: Uint8Array, overlay: () => Overlay): void;
  /** Takes the overlay away, and leaves nothing to be drawn later. */
  close(): void;
}
