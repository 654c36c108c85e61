import type { Span } from './history.ts';
import { MAX_COLS, MAX_ROWS, MIN_COLS, MIN_ROWS } from './limits.ts';

export interface Size {
  cols: number;
  rows: number;
}

export const DEFAULT_SIZE: Size = { cols: 120, rows: 40 };

export function sameSize(a: Size, b: Size): boolean {
  return a.cols === b.cols && a.rows === b.rows;
}

/** The nearest size that a session can have. */
export function clampSize({ cols, rows }: Size): Size {
  return {
    cols: Math.min(Math.max(cols, MIN_COLS), MAX_COLS),
    rows: Math.min(Math.max(rows, MIN_ROWS), MAX_ROWS),
  };
}

export function isValidSize(size: Size): boolean {
  return Number.isInteger(size.cols) && Number.isInteger(size.rows) && sameSize(size, clampSize(size));
}

/** The colours that a client shows, each as `#rrggbb`. */
export interface Palette {
  foreground: string;
  background: string;
  /** The first sixteen indexed colours. */
  ansi?: string[];
}

export const DARK_PALETTE = {
  foreground: '#e4e4e9',
  background: '#0f1014',
  // biome-ignore format: normal colours, then bright ones
  ansi: [
    '#2a2c35', '#f2777a', '#6fcf97', '#e9c46a', '#7aa7ff', '#c79bf2', '#5fd0d9', '#c9cad3',
    '#80838f', '#ff9496', '#8fe3b1', '#f5d98e', '#9dbfff', '#dab8ff', '#8ae4eb', '#ffffff',
  ],
} satisfies Palette;

/**
 * Returns the red, green and blue of palette index 16 or higher: the 6x6x6 colour cube and the greys, which are the
 * same in every terminal.
 */
export function standardColour(index: number): number[] {
  if (index >= 232) return Array(3).fill(8 + (index - 232) * 10);
  return [36, 6, 1].map((step) => Math.floor((index - 16) / step) % 6).map((level) => (level ? 55 + level * 40 : 0));
}

export const INPUT_KINDS = ['key', 'paste', 'mouse', 'focus'] as const;
export type InputKind = (typeof INPUT_KINDS)[number];

/**
 * Keys and pastes mean that someone is typing. Mouse and focus reports are also sent when someone only looks at the
 * terminal.
 */
export function isTyping(kind: InputKind): boolean {
  return kind === 'key' || kind === 'paste';
}

/** A screen as plain text, which is what roam reads to detect an agent's state. */
export interface ScreenText {
  lines: string[];
  /** The same lines, with spaces in place of dim text. That tells a typed draft from an input box's dim placeholder. */
  solid: string[];
  /** The same lines with their colours, if those were asked for. */
  spans?: Span[][];
  cursor: { x: number; y: number };
  showsCursor: boolean;
  bracketedPaste: boolean;
  applicationCursor: boolean;
  /** The name of the terminal's foreground program. */
  foreground?: string;
}
