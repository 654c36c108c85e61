import { DURATION_RULE, parseDuration } from '@roam/protocol/duration';
import { InvalidArgumentError } from 'commander';

/** The server reads it too, but its refusal would name a field and not the flag. */
export function checkDuration(text: string): string {
  if (!parseDuration(text)) throw new InvalidArgumentError(`It ${DURATION_RULE}.`);
  return text;
}
