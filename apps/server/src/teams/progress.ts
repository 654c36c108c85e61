/** A screen that has shown this many different lines in one wait is plainly moving. */
const MAX_LINES = 2000;

/** Without what a spinner changes: its symbol, and a time. */
const gistOf = (line: string) =>
  line.replace(/\d+(:\d\d)+|\d[\d.]*\s?(ms|[hms])\b/g, '').replace(/[^\p{L}\p{N}]/gu, '');

/** Tells an agent that gets on with its work from one that only looks busy. */
export class Progress {
  private readonly seen = new Set<string>();
  private activeAt: number | undefined;

  /** `activeAt` is the time of its last report or hook. Says whether this look has anything new. */
  advances(lines: string[], activeAt: number): boolean {
    const isReported = activeAt !== this.activeAt;
    this.activeAt = activeAt;
    if (isReported || this.seen.size > MAX_LINES) this.seen.clear();
    const before = this.seen.size;
    for (const line of lines) this.seen.add(gistOf(line));
    return isReported || this.seen.size > before;
  }
}
