// Agents wrap their own text: they end each row with a line break, and indent the next row. The terminal cannot tell
// such a hard wrap from the end of a line, so it is guessed: the next row's first word would not have fitted.

/** In text that is searched, these stand in for the `\n` after a row that seems to be wrapped by its program. */
export const WRAP_AT_SPACE = '\r';
export const WRAP_IN_WORD = '\v';
export const LINE_BREAKS = /[\n\r\v]/g;

/** What programs put on both sides of wrapped text: spaces, and the sides of a box. */
export const PADDING = ' │┃▌';

/** Programs wrap short of the right edge, by up to this share of the width. */
const MARGIN = 1 / 8;

const WIDE =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u303f\u30fc\uff01-\uff60]/gu;

/** Close enough for a guess, which the margin makes room for. */
const cellsOf = (text: string) => text.replace(WIDE, '..').length;
const isWide = (character = '') => character.search(WIDE) === 0;

/** Returns the line break that belongs between two rows, where the terminal itself did not wrap. */
export function breakBetween(above: string, below: string, cols: number): string {
  const room = cols * (1 - MARGIN);
  let end = above.length;
  while (end > 0 && PADDING.includes(above.charAt(end - 1))) end--;
  let start = 0;
  while (start < below.length && PADDING.includes(below.charAt(start))) start++;
  const space = below.indexOf(' ', start);
  const nextWord = below.slice(start, space < 0 ? undefined : space);
  if (end === 0 || nextWord === '' || 2 * (end + nextWord.length) < room) return '\n';

  const filled = cellsOf(above.slice(0, end));
  if (filled + 1 + cellsOf(nextWord) <= room) return '\n';
  if (filled < room) return WRAP_AT_SPACE;
  // A word is split only if it is too long for any row, or if its script has no spaces.
  const lastWord = above.slice(above.lastIndexOf(' ', end - 1) + 1, end);
  const isSplit = start + cellsOf(lastWord + nextWord) > room || isWide(lastWord.at(-1)) || isWide(nextWord[0]);
  return isSplit ? WRAP_IN_WORD : WRAP_AT_SPACE;
}

const gapAround = (wraps: string) => `[${PADDING}]*[${wraps}][${PADDING}]*`;
const GAP_AT_SPACE = gapAround(WRAP_AT_SPACE + WRAP_IN_WORD);
const GAP_IN_WORD = gapAround(WRAP_IN_WORD);

/** Returns a pattern for literal text that also matches across hard wraps. `literal` gives the pattern for a piece. */
export function acrossHardWraps(text: string, literal: (piece: string) => string): string {
  const pieces = text.match(new RegExp(`[${PADDING}]+|.`, 'gsu')) ?? [];
  const isPadding = (piece = ' ') => PADDING.includes(piece.charAt(0));
  const patterns = pieces.map((piece, index) => {
    if (!isPadding(piece)) return literal(piece) + (isPadding(pieces[index + 1]) ? '' : `(?:${GAP_IN_WORD})?`);
    const isBetweenWords = index > 0 && index < pieces.length - 1 && piece.trim() === '';
    return isBetweenWords ? `(?:${piece}|${GAP_AT_SPACE})` : piece;
  });
  return patterns.join('');
}

const GAPS = new RegExp(GAP_AT_SPACE, 'g');

/** Puts text that spans hard wraps on one line. */
export const joinHardWraps = (text: string) => text.replace(GAPS, (gap) => (gap.includes(WRAP_IN_WORD) ? '' : ' '));
