import type { SessionEvent, SessionFact } from '@roam/protocol/session-events';

/** The event log has no cap, so a program's reports are rationed: a burst of this many, then one a tick. */
const REPORT_BURST = 64;
const TICK_MS = 250;

/** A run of typing is noted at its start and then once in this time, which also hides the rhythm of the keys. */
const TYPING_MS = 1000;

type Stamped = SessionFact & { offset: number; time: number };

/** Numbers a session's events, thins out floods of them, and knows whether a guarded write may go ahead. */
export class EventRecorder {
  private lastNumber: number;
  private lastDisturbance: number;
  private lastTitle = '';
  private lastTyping: { source: string; time: number } | undefined;
  private allowance = REPORT_BURST;
  private allowanceTime = Date.now();
  /** The newest of each type that was thinned out, oldest first. The last word is always recorded. */
  private readonly held = new Map<SessionFact['type'], Stamped>();
  private timer: NodeJS.Timeout | undefined;
  private readonly offset: () => number;
  private readonly emit: (event: SessionEvent) => void;

  constructor(lastNumber: number, offset: () => number, emit: (event: SessionEvent) => void) {
    this.lastNumber = lastNumber;
    this.lastDisturbance = lastNumber;
    this.offset = offset;
    this.emit = emit;
  }

  record(fact: SessionFact, time = Date.now()): void {
    if (fact.type === 'title') {
      if (fact.title === this.lastTitle) return;
      this.lastTitle = fact.title;
    }
    const stamped = { ...fact, offset: this.offset(), time };
    const holdMs = this.holdTime(stamped);
    if (holdMs === 0) {
      this.release();
      this.commit(stamped);
      return;
    }
    this.held.delete(fact.type);
    this.held.set(fact.type, stamped);
    this.timer ??= setTimeout(() => this.release(), holdMs);
  }

  /** Whether a status, a title or a person's input came after the event with this number. */
  disturbedSince(number: number): boolean {
    this.release();
    return this.lastDisturbance > number;
  }

  private holdTime(fact: Stamped): number {
    if (fact.type === 'status' || fact.type === 'title') {
      this.allowance = Math.min(this.allowance + Math.max(fact.time - this.allowanceTime, 0) / TICK_MS, REPORT_BURST);
      this.allowanceTime = fact.time;
      if (this.allowance < 1) return TICK_MS;
      this.allowance--;
    }
    if (fact.type === 'input' && !fact.guarded) {
      const source = JSON.stringify([fact.writer, fact.kind, fact.note]);
      if (source === this.lastTyping?.source && fact.time - this.lastTyping.time < TYPING_MS) return TYPING_MS;
      this.lastTyping = { source, time: fact.time };
    }
    return 0;
  }

  /** Records what is being held back, so that whoever looks at the screen has every event before it. */
  release(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const fact of this.held.values()) this.commit(fact);
    this.held.clear();
  }

  private commit(fact: Stamped): void {
    const number = ++this.lastNumber;
    const isQuiet = fact.type === 'hook' || (fact.type === 'input' && fact.guarded);
    if (!isQuiet) this.lastDisturbance = number;
    this.emit({ ...fact, number });
  }
}
