const GRAPHEMES = new Intl.Segmenter();

const charactersOf = (text: string) => Array.from(GRAPHEMES.segment(text), ({ segment }) => segment);

/**
 * Returns how many characters to erase, and what to type, to turn one text into another. Phone keyboards do not send
 * key presses. They rewrite the field for autocorrect, dictation or composition, and often report one change several
 * times.
 */
export function editBetween(before: string, after: string): { erased: number; text: string } {
  const [old, now] = [charactersOf(before), charactersOf(after)];
  let kept = 0;
  while (kept < old.length && old[kept] === now[kept]) kept++;
  return { erased: old.length - kept, text: now.slice(kept).join('') };
}
