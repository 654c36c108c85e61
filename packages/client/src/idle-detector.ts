/** A screen that nobody has touched for this long may be in an empty room. */
const AWAY_MS = 3 * 60_000;

/** Whether a person is at this client. News that shows while nobody is must still reach their phone. */
export class Attentiveness {
  private lastStir = Date.now();
  private readonly waiting = new Set<() => void>();

  /** Call at each key, touch or move of the mouse. */
  readonly stir = (): void => {
    this.lastStir = Date.now();
    for (const deed of this.waiting) deed();
    this.waiting.clear();
  };

  /** The window has lost the focus. */
  readonly leave = (): void => {
    this.lastStir = 0;
  };

  /** Calls back now, or when a person is back. Returns the function that calls it off. */
  whenThere(deed: () => void): () => void {
    if (Date.now() - this.lastStir < AWAY_MS) deed();
    else this.waiting.add(deed);
    return () => void this.waiting.delete(deed);
  }
}
