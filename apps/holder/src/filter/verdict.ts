import type { Palette, Size } from '@roam/protocol/terminal';
import type { Emulator } from '@roam/terminal/emulator';

/** What the answer to a query may depend on. */
export interface TerminalView extends ReturnType<Emulator['state']> {
  size: Size;
  cursor: { x: number; y: number };
  palette: Palette;
  /** Mode 2031: the program wants to hear when the palette turns light or dark. */
  schemeUpdates: boolean;
}

export type Query = (terminal: TerminalView) => string;

/** Something that the holder does in a sequence's stead. */
export type Action =
  | { type: 'write'; text: string }
  | { type: 'answer'; query: Query }
  | { type: 'status'; report: string }
  | { type: 'title'; title: string }
  | { type: 'push-title' | 'pop-title' }
  | { type: 'scheme-updates'; on: boolean }
  | { type: 'frame'; isOpen: boolean };

/** A sequence passes as it is, or is replaced by actions. */
export type Verdict = 'pass' | Action[];

export const DROP: Action[] = [];
export const write = (text: string): Action => ({ type: 'write', text });
export const answer = (query: Query): Action => ({ type: 'answer', query });
