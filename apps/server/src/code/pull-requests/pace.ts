// When GitHub is asked.

/** Each of these is a multiple of `pr_poll`. Checks end within minutes, and a review may take days. */
const MAX_WITH_CHECKS = 2;
const MAX_AT_REST = 20;
const MAX_AFTER_FAILURE = 32;

/** The pause after an answer: short after news, and twice as long after none. */
export function nextPause(pollMs: number, lastMs: number | undefined, hasPendingChecks: boolean): number {
  return lastMs === undefined
    ? pollMs
    : Math.min(2 * lastMs, pollMs * (hasPendingChecks ? MAX_WITH_CHECKS : MAX_AT_REST));
}

export function pauseAfterFailures(pollMs: number, failures: number): number {
  return pollMs * Math.min(2 ** failures, MAX_AFTER_FAILURE);
}
