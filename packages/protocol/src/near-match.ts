import { distance } from 'fastest-levenshtein';
import { MAX_NAME_LENGTH } from './limits.ts';

/** The known name that is closest to what the user typed, if the difference is small enough to be a typo. */
function nearMatch(typed: string, names: Iterable<string>): string | undefined {
  // Longer text is not a mistyped name, and comparing it would be slow.
  if (typed.length > MAX_NAME_LENGTH) return undefined;
  // Two swapped letters count as two edits.
  const maxEdits = typed.length < 4 ? 1 : Math.max(2, Math.floor(typed.length / 4));
  let best: { name: string; edits: number } | undefined;
  for (const name of names) {
    const edits = distance(typed.toLowerCase(), name.toLowerCase());
    const sharesLetters = edits < Math.max(typed.length, name.length);
    if (sharesLetters && edits <= maxEdits && edits < (best?.edits ?? Number.POSITIVE_INFINITY)) best = { name, edits };
  }
  return best?.name;
}

/** The sentence `Did you mean "NAME"? ` to put before a remedy, or an empty string if no name is close. */
export function didYouMean(typed: string, names: Iterable<string>): string {
  const match = nearMatch(typed, names);
  return match === undefined ? '' : `Did you mean "${match}"? `;
}
