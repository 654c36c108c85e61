import { DURATION_RULE, parseDuration } from '@roam/protocol/duration';
import { InvalidArgumentError } from 'commander';

/** The server checks durations too, but its error would name an API field instead of the flag. */
export function checkDuration(text: string): string {
  if (!parseDuration(text)) throw new InvalidArgumentError(`It ${DURATION_RULE}.`);
  return text;
}
