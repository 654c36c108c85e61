// A filter is a set of bits that can show that some text does not contain a phrase. It has a bit for each gram, which is
// a run of four characters. With three, most segments of source code would pass for any English word.

import { KIB } from '@roam/protocol/limits';
import { PADDING, WRAP_AT_SPACE, WRAP_IN_WORD } from './hard-wraps.ts';

const GRAM_LENGTH = 4;
const MIN_BYTES = 8;
const MAX_BYTES = 64 * KIB;
/** A filter is halved while at most this share of its bits is then set. That is how often an absent gram passes. */
const MAX_FILL = 0.35;

const LINE_FEED = 0x0a;
const SKIPPED = -1;

/** The results of `fold` for 16-bit code points, or 0 until one is needed. A hard wrap must not change a phrase's grams. */
const folded = new Int32Array(0x10000);
for (const character of PADDING + WRAP_AT_SPACE + WRAP_IN_WORD) folded[character.charCodeAt(0)] = SKIPPED;

/** Gives the same number to all characters that a case-insensitive pattern takes as equal, such as `s`, `S` and `ſ`. */
function fold(code: number): number {
  const result = String.fromCodePoint(code).toLowerCase().toUpperCase().toLowerCase().codePointAt(0) ?? 0;
  if (code < folded.length) folded[code] = result;
  return result;
}

function forEachGram(text: string, visit: (hash: number) => void): void {
  // One byte for each of the last four characters.
  let gram = 0;
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.codePointAt(at) as number;
    if (code > 0xffff) at++;
    const letter = (code <= 0xffff && folded[code]) || fold(code);
    if (letter === SKIPPED) continue;
    gram = (gram << 8) | (letter < 0x80 ? letter : Math.imul(letter, 0x9e3779b1) >>> 24);
    length = letter === LINE_FEED ? 0 : length + 1;
    if (length < GRAM_LENGTH) continue;
    const mixed = Math.imul(gram ^ (gram >>> 15), 0x85ebca6b);
    visit(Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 12);
  }
}

export function gramsOf(text: string): number[] {
  const grams: number[] = [];
  forEachGram(text, (hash) => grams.push(hash));
  return grams;
}

export const hasGram = (filter: Uint8Array, hash: number) =>
  (((filter[(hash >>> 3) & (filter.length - 1)] as number) >>> (hash & 7)) & 1) === 1;

function fillOf(filter: Uint8Array): number {
  let count = 0;
  for (let byte of filter) for (; byte > 0; byte &= byte - 1) count++;
  return count / (8 * filter.length);
}

/** The length of a filter is a power of two, so that folding it in half keeps every gram's bit set. */
export function buildFilter(text: string, maxBytes = MAX_BYTES): Uint8Array {
  const bytes = Math.max(Math.min(2 * text.length, maxBytes, MAX_BYTES), MIN_BYTES);
  const whole = new Uint8Array(2 ** Math.floor(Math.log2(bytes)));
  forEachGram(text, (hash) => {
    const index = (hash >>> 3) & (whole.length - 1);
    whole[index] = (whole[index] as number) | (1 << (hash & 7));
  });
  let filter = whole;
  while (filter.length > MIN_BYTES) {
    const upper = filter.subarray(filter.length / 2);
    const half = upper.map((byte, index) => byte | (filter[index] as number));
    if (fillOf(half) > MAX_FILL) break;
    filter = half;
  }
  return filter;
}
