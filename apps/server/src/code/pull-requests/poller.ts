import type { Clock, Timer } from '../../platform/clock.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import { nextPause, pauseAfterFailures } from './poll-intervals.ts';

/** A requested poll waits this long, so that agents whose turns end at about the same time share one request. */
const BATCH_DELAY_MS = 1000;

export interface PollResult {
  /** True if the session's pull requests cannot change again until the session does more work. */
  isDone: boolean;
  hasChanged: boolean;
  hasPendingChecks: boolean;
  hasFailed: boolean;
  /** The next poll is worth making only if someone has looked at the session by then. */
  needsLook?: boolean;
}

interface Entry {
  due: number;
  pauseMs?: number;
  failures: number;
  needsLook?: boolean;
}

/** Decides when each session's pull requests are checked. */
export class Poller {
  private readonly entries = new Map<ManagedSession, Entry>();
  private wakeUp: { time: number; timer: Timer } | undefined;
  private isWatched = false;
  private readonly clock: Clock;
  private readonly pollMs: () => number;
  private readonly check: (sessions: ManagedSession[]) => void;

  constructor(clock: Clock, pollMs: () => number, check: (sessions: ManagedSession[]) => void) {
    this.clock = clock;
    this.pollMs = pollMs;
    this.check = check;
  }

  /** Schedules a prompt poll because the session did something. It does not shorten the pause after a failure. */
  pollSoon(session: ManagedSession): void {
    const entry = this.entries.get(session);
    const due = Math.min(this.clock.now() + BATCH_DELAY_MS, entry?.due ?? Number.POSITIVE_INFINITY);
    this.schedule(session, entry?.failures ? { ...entry, needsLook: false } : { due, failures: 0 });
  }

  recordResult(session: ManagedSession, result: PollResult): void {
    const { isDone, hasChanged, hasPendingChecks, hasFailed, needsLook } = result;
    const entry = this.entries.get(session);
    const failures = hasFailed ? (entry?.failures ?? 0) + 1 : 0;
    const pauseMs = hasFailed
      ? pauseAfterFailures(this.pollMs(), failures)
      : nextPause(this.pollMs(), hasChanged ? undefined : entry?.pauseMs, hasPendingChecks);
    if (isDone) this.entries.delete(session);
    else this.schedule(session, { due: this.clock.now() + pauseMs, pauseMs, failures, needsLook });
  }

  /** Schedules a prompt poll, which waits until someone looks. */
  pollAfterLook(session: ManagedSession): void {
    if (!this.entries.has(session)) this.schedule(session, { due: this.clock.now(), failures: 0, needsLook: true });
  }

  /** Someone has looked at this session, or at all of them. Each poll that was waiting for that can go ahead. */
  noteLook(session?: ManagedSession): void {
    const soon = this.clock.now() + BATCH_DELAY_MS;
    for (const entry of session ? [this.entries.get(session)] : this.entries.values()) {
      if (!entry?.needsLook) continue;
      entry.needsLook = false;
      this.wakeBy(Math.max(entry.due, soon));
    }
  }

  /** While a dashboard is open, someone is looking all the time. */
  setWatched(isWatched: boolean): void {
    this.isWatched = isWatched;
    if (isWatched) this.noteLook();
  }

  /** Whether the session's next poll should have been made by now, as it would have been if someone had looked. */
  isOverdue(session: ManagedSession): boolean {
    return (this.entries.get(session)?.due ?? Number.POSITIVE_INFINITY) <= this.clock.now();
  }

  forget(session: ManagedSession): void {
    this.entries.delete(session);
  }

  private schedule(session: ManagedSession, entry: Entry): void {
    entry.needsLook &&= !this.isWatched;
    this.entries.set(session, entry);
    if (!entry.needsLook) this.wakeBy(entry.due);
  }

  private wakeBy(time: number): void {
    if (time >= (this.wakeUp?.time ?? Number.POSITIVE_INFINITY)) return;
    this.wakeUp?.timer.cancel();
    this.wakeUp = { time, timer: this.clock.after(time - this.clock.now(), () => this.pollDue(time)) };
  }

  /**
   * Polls the sessions that are due, and also those that are at least halfway there, so that sessions come to share
   * requests.
   */
  private pollDue(time: number): void {
    this.wakeUp = undefined;
    const isNear = ({ due, pauseMs = 2 * BATCH_DELAY_MS, failures }: Entry) =>
      due - this.clock.now() <= (failures ? BATCH_DELAY_MS : pauseMs / 2);
    const active = [...this.entries].filter(([, { needsLook }]) => !needsLook);
    // The poll for which the timer was set may have been put off since.
    const batch = active.some(([, { due }]) => due <= time) ? active.filter(([, entry]) => isNear(entry)) : [];
    for (const [, entry] of batch) entry.due = Number.POSITIVE_INFINITY;
    for (const [, { due }] of active) this.wakeBy(due);
    if (batch.length > 0) this.check(batch.map(([session]) => session));
  }
}
