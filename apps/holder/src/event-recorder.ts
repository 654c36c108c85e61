import type { SessionEvent, SessionEventData } from '@roam/protocol/session-events';
import { LASTING_TITLE_MS, SpinnerDetector } from './spinner-detector.ts';

/** Status reports and titles are rate-limited, so that they cannot flood the log: a burst, and then one per interval. */
const REPORT_BURST = 64;
const REPORT_INTERVAL_MS = 250;
/** Past this many delayed events, status reports with further ids replace one another. */
const MAX_DELAYED = 16;

/** Continuous typing is recorded at its start and then once per interval. That also hides the timing of the keys. */
const TYPING_INTERVAL_MS = 1000;

type UnnumberedEvent = SessionEventData & { offset: number; time: number };

/**
 * Numbers a session's events and rate-limits floods of them. It also checks guards: roam's own input names the last
 * event that roam has seen (the guard), and is typed only if nothing relevant has happened since that event.
 */
export class EventRecorder {
  private lastNumber: number;
  /** The number of the last event that invalidates earlier guards. */
  private lastChange: number;
  private lastTitle = '';
  private lastTyping: { source: string; time: number } | undefined;
  /** A token bucket for each type, so that a spinner in the title does not hold back a status report. */
  private readonly buckets = {
    status: { tokens: REPORT_BURST, refilledAt: Date.now() },
    title: { tokens: REPORT_BURST, refilledAt: Date.now() },
  };
  /** The newest rate-limited event on each subject, oldest first. These are recorded later, so the final state is never lost. */
  private readonly delayed = new Map<string, UnnumberedEvent>();
  private timer: NodeJS.Timeout | undefined;
  private readonly spinner = new SpinnerDetector();
  /** The current title, if it looks like one more frame of a spinner. It is recorded only if it stays. */
  private frame: { fact: SessionEventData; timer: NodeJS.Timeout } | undefined;
  private readonly offset: () => number;
  private readonly emit: (event: SessionEvent) => void;

  constructor(lastNumber: number, offset: () => number, emit: (event: SessionEvent) => void) {
    this.lastNumber = lastNumber;
    this.lastChange = lastNumber;
    this.offset = offset;
    this.emit = emit;
  }

  record(fact: SessionEventData, time = Date.now()): void {
    if (fact.type === 'title') {
      if (fact.title === this.lastTitle) return;
      this.lastTitle = fact.title;
      this.dropFrame();
      if (this.spinner.isRepeatedFrame(fact.title, time)) {
        this.frame = { fact, timer: setTimeout(() => this.recordFrame(), LASTING_TITLE_MS) };
        return;
      }
    }
    if (fact.type === 'exit' || (fact.type === 'input' && !fact.guarded)) this.recordFrame(time);
    if (fact.type === 'input') this.spinner.reset();
    // A spinner that goes on after a hook shows that the hook has not ended the turn.
    if (fact.type === 'hook') this.spinner.letNextFrameThrough();
    this.recordOrDelay(fact, time);
  }

  private dropFrame(): void {
    clearTimeout(this.frame?.timer);
    this.frame = undefined;
  }

  /** Records the title that is showing, if it was left out as a frame of a spinner. */
  recordFrame(time = Date.now()): void {
    const fact = this.frame?.fact;
    this.dropFrame();
    if (fact) this.recordOrDelay(fact, time);
  }

  private recordOrDelay(fact: SessionEventData, time: number): void {
    const stamped = { ...fact, offset: this.offset(), time };
    const delayMs = this.applyRateLimit(stamped);
    if (delayMs === 0) {
      this.flush();
      this.commit(stamped);
      return;
    }
    const subject = this.subjectOf(fact);
    // Deleting first moves the entry to the end of the map's order.
    this.delayed.delete(subject);
    this.delayed.set(subject, stamped);
    this.timer ??= setTimeout(() => this.flush(), delayMs);
  }

  /** Whether any event other than a hook or roam's own guarded input came after the event with this number. */
  hasChangedSince(number: number): boolean {
    this.flush();
    return this.lastChange > number;
  }

  /** A status report with an id stands beside the program's main state, so it must not replace a report of that state. */
  private subjectOf(fact: SessionEventData): string {
    const id = fact.type === 'status' ? fact.report.split(':').find((field) => field.startsWith('id=')) : undefined;
    if (id === undefined) return fact.type;
    return this.delayed.has(id) || this.delayed.size < MAX_DELAYED ? id : 'further ids';
  }

  /** Returns how long to delay the event, or 0 to record it now. */
  private applyRateLimit(fact: UnnumberedEvent): number {
    if (fact.type === 'status' || fact.type === 'title') {
      const bucket = this.buckets[fact.type];
      const earned = Math.max(fact.time - bucket.refilledAt, 0) / REPORT_INTERVAL_MS;
      bucket.tokens = Math.min(bucket.tokens + earned, REPORT_BURST);
      bucket.refilledAt = fact.time;
      if (bucket.tokens < 1) return REPORT_INTERVAL_MS;
      bucket.tokens--;
    }
    if (fact.type === 'input' && !fact.guarded) {
      const source = JSON.stringify([fact.writer, fact.kind, fact.note]);
      if (source === this.lastTyping?.source && fact.time - this.lastTyping.time < TYPING_INTERVAL_MS)
        return TYPING_INTERVAL_MS;
      this.lastTyping = { source, time: fact.time };
    }
    return 0;
  }

  /** Records the delayed events now. Call this before the screen is read, so that the log is not behind the screen. */
  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const fact of this.delayed.values()) this.commit(fact);
    this.delayed.clear();
  }

  private commit(fact: UnnumberedEvent): void {
    const number = ++this.lastNumber;
    const keepsGuardsValid = fact.type === 'hook' || (fact.type === 'input' && fact.guarded);
    if (!keepsGuardsValid) this.lastChange = number;
    this.emit({ ...fact, number });
  }
}
