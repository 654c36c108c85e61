const GRAPHEMES = new Intl.Segmenter();

const charactersOf = (text: string) => Array.from(GRAPHEMES.segment(text), ({ segment }) => segment);

/**
 * The keys that take a line from one text to another. Phone keyboards do not press keys: they rewrite the field, for
 * a correction, a dictation or a syllable, and often report one change several times.
 */
export function editBetween(before: string, after: string): { erased: number; text: string } {
  const [old, now] = [charactersOf(before), charactersOf(after)];
  let kept = 0;
  while (kept < old.length && old[kept] === now[kept]) kept++;
  return { erased: old.length - kept, text: now.slice(kept).join('') };
}
