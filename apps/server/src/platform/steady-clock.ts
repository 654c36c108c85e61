/** The time of day, except that it never steps back when the system's clock is corrected. It does count a sleep. */
export class SteadyClock {
  private offset = Number.NEGATIVE_INFINITY;

  now(): number {
    const elapsed = performance.now();
    this.offset = Math.max(this.offset, Date.now() - elapsed);
    return Math.floor(this.offset + elapsed);
  }
}
