// An overlay is what roam draws over a session's screen for a while: a notice, the switcher, or predicted echo.

import type { PredictedScreen } from '@roam/terminal/input-line';
import { moveTo } from '@roam/terminal/paint';

export interface Patch {
  x: number;
  y: number;
  /** Text for one row. It may set colours. */
  text: string;
}

export interface Overlay {
  patches: Patch[];
  /** Where the cursor is shown, if the overlay takes it from the program. */
  cursor?: { x: number; y: number };
}

export const NO_OVERLAY: Overlay = { patches: [] };

/** Terminals disagree on the width of some emoji. Wrapping is off, so that text which is too wide stays in its row. */
export function paintPatches(patches: Patch[]): string {
  const painted = patches.map(({ x, y, text }) => `${moveTo(x, y)}${text}\x1b[0m`).join('');
  return painted && `\x1b[?7l${painted}\x1b[?7h`;
}

/** Shows one session's screen in the user's terminal, with an overlay on top. */
export interface View {
  /** False if the view has lost track of the screen, and so could not restore what an overlay covers. */
  readonly isExact: boolean;
  /** The screen to predict echo on. It is undefined if the view cannot show a prediction. */
  readonly predictedScreen?: PredictedScreen;
  /** Turns mouse positions in the user's terminal into positions on the session's screen, if the two differ. */
  translateMouse?(reports: Buffer): Buffer;
  /** Draws output under the overlay. `overlay` is called after the view's emulator, if it has one, has had the output. */
  write(output: Uint8Array, overlay: () => Overlay): void;
  /** Takes the overlay away, and leaves nothing to be drawn later. */
  close(): void;
}
