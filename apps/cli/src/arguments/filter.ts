import { RoamError } from '@roam/protocol/errors';
import { didYouMean } from '@roam/protocol/near-match';
import { STATE_FILTERS } from '@roam/protocol/session-sections';

/** Joins arguments into one filter. The shell has removed the quotes from g:"my team", so this puts them back. */
export const joinFilter = (words: string[]) =>
  words.map((word) => word.replace(/^([ag]:)([^:"]* [^:"]*)$/i, '$1"$2"')).join(' ');

const findUnknownState = (words: string[]) =>
  words
    .flatMap((word) => word.toLowerCase().split(/\s+/))
    .find((word) => word.startsWith('s:') && !STATE_FILTERS.has(word.slice(2)))
    ?.slice(2);

/** Lists the values of `s:`, after a suggestion if the filter has a mistyped value. */
export function statesHint(words: string[]): string {
  const states = [...STATE_FILTERS.keys()];
  return `${didYouMean(findUnknownState(words) ?? '', states)}The states are ${states.join(', ')}.`;
}

/** Like `joinFilter`, but throws for a mistyped state, with which a command would silently do nothing. */
export function parseFilter(words: string[]): string {
  const unknown = findUnknownState(words);
  if (unknown === undefined) return joinFilter(words);
  throw new RoamError('bad-request', `There is no state "${unknown}".`, statesHint(words));
}
