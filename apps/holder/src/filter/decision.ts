// What the filter can decide to do with a sequence.

import type { Palette, Size } from '@roam/protocol/terminal';
import type { Emulator } from '@roam/terminal/emulator';

/** The state of the terminal from which queries are answered. */
export interface TerminalView extends ReturnType<Emulator['state']> {
  size: Size;
  cursor: { x: number; y: number };
  palette: Palette;
  /** Mode 2031: the program wants to be notified when the palette changes between light and dark. */
  schemeUpdates: boolean;
}

/** Computes the answer to a program's query. */
export type Query = (terminal: TerminalView) => string;

/** Something that the holder does in place of passing a sequence on. */
export type Action =
  | { type: 'write'; text: string }
  | { type: 'answer'; query: Query }
  | { type: 'status'; report: string }
  | { type: 'title'; title: string }
  | { type: 'scroll-up'; count: number }
  | { type: 'push-title' | 'pop-title' }
  | { type: 'scheme-updates'; on: boolean }
  | { type: 'frame'; isOpen: boolean };

/** A sequence either passes unchanged, or is replaced by a list of actions. An empty list drops it. */
export type FilterDecision = 'pass' | Action[];

export const DROP: Action[] = [];
export const write = (text: string): Action => ({ type: 'write', text });
export const answer = (query: Query): Action => ({ type: 'answer', query });
