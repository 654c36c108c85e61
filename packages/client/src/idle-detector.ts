/** The user counts as away after this long without any input. */
const AWAY_MS = 3 * 60_000;

/**
 * Detects whether a person is at this client. A session that is on screen while nobody is there must not be marked as
 * seen, so that its notification still reaches their phone.
 */
export class IdleDetector {
  private lastActivityAt = Date.now();
  private readonly waiting = new Set<() => void>();

  /** Call this on every key press, touch and mouse move. */
  readonly markActive = (): void => {
    this.lastActivityAt = Date.now();
    for (const action of this.waiting) action();
    this.waiting.clear();
  };

  /** Call this when the window loses the focus. The user then counts as away until their next activity. */
  readonly markAway = (): void => {
    this.lastActivityAt = 0;
  };

  /**
   * Runs the action now if the user is active, or else when they come back. Returns a function that cancels the wait.
   */
  whenActive(action: () => void): () => void {
    if (Date.now() - this.lastActivityAt < AWAY_MS) action();
    else this.waiting.add(action);
    return () => {
      this.waiting.delete(action);
    };
  }
}
