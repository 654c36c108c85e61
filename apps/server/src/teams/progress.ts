/** The memory of lines is emptied at this size. A screen that shows this many different lines is clearly not stalled. */
const MAX_REMEMBERED_LINES = 2000;

/** Removes what a spinner changes in a line: its symbol, and the elapsed time. */
const withoutSpinner = (line: string) =>
  line.replace(/\d+(:\d\d)+|\d[\d.]*\s?(ms|[hms])\b/g, '').replace(/[^\p{L}\p{N}]/gu, '');

/** Distinguishes an agent that makes progress from one whose screen only has a spinner turning. */
export class ProgressDetector {
  private readonly seenLines = new Set<string>();
  private activeAt: number | undefined;

  /** Whether the screen has a new line, or the agent has reported anything. `activeAt` is the time of its last report or hook. */
  hasAdvanced(lines: string[], activeAt: number): boolean {
    const hasReported = activeAt !== this.activeAt;
    this.activeAt = activeAt;
    if (hasReported || this.seenLines.size > MAX_REMEMBERED_LINES) this.seenLines.clear();
    const countBefore = this.seenLines.size;
    for (const line of lines) this.seenLines.add(withoutSpinner(line));
    return hasReported || this.seenLines.size > countBefore;
  }
}
