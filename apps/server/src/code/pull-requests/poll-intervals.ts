// Decides how long to wait between two polls of a session's pull requests.

/**
 * The longest pauses, as multiples of the `pr_poll` setting. CI checks end within minutes, while a review may take
 * days.
 */
const MAX_FACTOR_WITH_CHECKS = 2;
const MAX_FACTOR_WHEN_QUIET = 20;
const MAX_FACTOR_AFTER_FAILURE = 32;

/**
 * Returns the pause after a successful poll. It is `pollMs` after a change (`lastMs` is undefined), and doubles while
 * nothing changes.
 */
export function nextPause(pollMs: number, lastMs: number | undefined, hasPendingChecks: boolean): number {
  return lastMs === undefined
    ? pollMs
    : Math.min(2 * lastMs, pollMs * (hasPendingChecks ? MAX_FACTOR_WITH_CHECKS : MAX_FACTOR_WHEN_QUIET));
}

export function pauseAfterFailures(pollMs: number, failures: number): number {
  return pollMs * Math.min(2 ** failures, MAX_FACTOR_AFTER_FAILURE);
}
