// Agents animate a spinner in the terminal's title for as long as they work. The frames say nothing new, but would be
// most of the event log. The holder knows no agent's titles, so it recognises a spinner by its repetition.

/** A title that stays this long is not a frame of a spinner. The slowest spinners change about once a second. */
export const LASTING_TITLE_MS = 2000;

/** A title counts as a frame once it has come round this often. */
const MIN_ROUNDS = 4;
const MAX_FRAMES = 64;

/** Even in a spinner one title is let through this often, which limits the harm of mistaking something else for one. */
const SAMPLE_MS = 60_000;

export class SpinnerDetector {
  /** How often each title has been seen since the last change of pattern, and which in the series of titles it last was. */
  private readonly seen = new Map<string, { rounds: number; index: number }>();
  private index = 0;
  private hasRepeated = false;
  private wasFrame = false;
  private lastSeenAt = 0;
  private lastPassedAt = 0;

  /** Call this for each new title. Returns whether the title only continues a cycle of titles that is already known. */
  isRepeatedFrame(title: string, time: number): boolean {
    // Some titles also count seconds or tokens.
    const shape = title.replace(/\d+/g, '0');
    const isRecent = ++this.index - (this.seen.get(shape)?.index ?? Number.NEGATIVE_INFINITY) <= MAX_FRAMES;
    const breaksCycle = !isRecent && (this.hasRepeated || this.seen.size >= MAX_FRAMES);
    if (breaksCycle || time - this.lastSeenAt >= LASTING_TITLE_MS) this.reset();
    this.lastSeenAt = time;

    const rounds = (this.seen.get(shape)?.rounds ?? 0) + 1;
    this.seen.set(shape, { rounds, index: this.index });
    this.hasRepeated ||= rounds > 1;
    // The first frame after any other title is let through, since it says that the spinner has started again.
    const isRepeated = this.wasFrame && rounds >= MIN_ROUNDS && time - this.lastPassedAt < SAMPLE_MS;
    this.wasFrame = rounds >= MIN_ROUNDS;
    if (!isRepeated) this.lastPassedAt = time;
    return isRepeated;
  }

  letNextFrameThrough(): void {
    this.wasFrame = false;
  }

  reset(): void {
    this.seen.clear();
    this.hasRepeated = false;
    this.wasFrame = false;
  }
}
