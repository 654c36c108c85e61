const GRAPHEMES = new Intl.Segmenter();

const splitGraphemes = (text: string) => Array.from(GRAPHEMES.segment(text), ({ segment }) => segment);

/**
 * Returns how many characters to erase, and what to type, to turn one text into another. Phone keyboards do not send
 * key presses. They rewrite the field for autocorrect, dictation or composition, and often report one change several
 * times.
 */
export function editBetween(before: string, after: string): { erased: number; text: string } {
  const [old, now] = [splitGraphemes(before), splitGraphemes(after)];
  let commonLength = 0;
  while (commonLength < old.length && old[commonLength] === now[commonLength]) commonLength++;
  return { erased: old.length - commonLength, text: now.slice(commonLength).join('') };
}
