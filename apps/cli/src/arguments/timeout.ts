import { DURATION_RULE, parseDuration } from '@roam/protocol/duration';
import { InvalidArgumentError, Option } from 'commander';

/** The longest that a timer can wait. */
const MAX_TIMEOUT_MS = 24 * 24 * 3_600_000;

export interface TimeoutFlag {
  /** In milliseconds. */
  timeout?: number;
}

function parseTimeout(text: string): number {
  const timeout = parseDuration(text);
  if (timeout !== undefined && timeout <= MAX_TIMEOUT_MS) return timeout;
  throw new InvalidArgumentError(`It ${DURATION_RULE}, up to 24 days.`);
}

export const timeoutOption = (description: string) =>
  new Option('--timeout <time>', description).argParser(parseTimeout);
