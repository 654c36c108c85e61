// What each key probably does to the line in which the user is typing.

import type { LineText } from '../input-line.ts';
import { keyPresses } from '../key-presses.ts';

/** `unknown` is any other key, such as Enter, Tab or a paste. What follows such a key cannot be placed. */
export type Edit = { type: 'insert'; cells: string[] } | { type: 'backspace' | 'left' | 'right' | 'unknown' };

const KITTY_KEY = /^\x1b\[(\d+)(?::(\d*)(?::\d*)?)?(?:;(\d*)(?::\d)?)?(?:;(\d+))?u$/;
const ARROW = /^\x1b(?:O|\[(?:1;1(?::\d)?)?)([CD])$/;

const SHIFT = 1;
const LOCKS = 64 | 128;
/** kitty numbers the keys that have no character from the start of Unicode's private use area. */
const FIRST_FUNCTION_KEY = 0xe000;

export function readEdits(keys: string, widthOf: (code: number) => number): Edit[] {
  return keyPresses(keys).map((encoded): Edit => {
    const key = decodeKitty(encoded);
    if (key === '\x7f' || key === '\b') return { type: 'backspace' };
    const arrow = ARROW.exec(key)?.[1];
    if (arrow) return { type: arrow === 'D' ? 'left' : 'right' };
    const width = widthOf(key.codePointAt(0) ?? 0);
    return width > 0 ? { type: 'insert', cells: width === 2 ? [key, ''] : [key] } : { type: 'unknown' };
  });
}

/** Turns a key in kitty's encoding into its character, if it has one. */
function decodeKitty(key: string): string {
  const [, code, shifted, modifiers, text] = KITTY_KEY.exec(key) ?? [];
  if (!code) return key;
  const held = (Number(modifiers || 1) - 1) & ~LOCKS;
  const character = Number(text ?? (held === SHIFT ? shifted : code));
  return held <= SHIFT && character > 0 && character < FIRST_FUNCTION_KEY ? String.fromCodePoint(character) : key;
}

/** Returns the line after the edit, or undefined if that cannot be told. */
function applyEdit({ before, after }: LineText, edit: Edit): LineText | undefined {
  const previous = before.length - (before.at(-1) === '' ? 2 : 1);
  const next = after[1] === '' ? 2 : 1;
  switch (edit.type) {
    case 'insert':
      return { before: [...before, ...edit.cells], after };
    case 'backspace':
      return previous < 0 ? undefined : { before: before.slice(0, previous), after };
    case 'left':
      return previous < 0
        ? undefined
        : { before: before.slice(0, previous), after: [...before.slice(previous), ...after] };
    case 'right':
      return after.length === 0
        ? undefined
        : { before: [...before, ...after.slice(0, next)], after: after.slice(next) };
    case 'unknown':
      return undefined;
  }
}

/** Yields the line after each edit, and stops at the first edit whose result cannot be told. */
export function* applyEdits(start: LineText, edits: Edit[]): Generator<LineText> {
  let line: LineText | undefined = start;
  for (const edit of edits) {
    line = applyEdit(line, edit);
    if (!line) return;
    yield line;
  }
}

export const hasSameStart = (a: LineText, b: LineText) =>
  a.before.length === b.before.length && a.before.every((cell, x) => cell === b.before[x]);

/** Returns the earliest run of edits that turns one line into the other, if there is one. `end` is exclusive. */
export function findEchoed(from: LineText, to: LineText, edits: Edit[]): { start: number; end: number } | undefined {
  for (let start = 0; start < edits.length; start++) {
    let end = start;
    for (const line of applyEdits(from, edits.slice(start))) {
      end++;
      if (hasSameStart(line, to)) return { start, end };
    }
  }
  return undefined;
}
