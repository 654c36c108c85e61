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
}

interface Entry {
  due: number;
  pauseMs?: number;
  failures: number;
}

/** Decides when each session's pull requests are checked. */
export class Poller {
  private readonly entries = new Map<ManagedSession, Entry>();
  private timer: Timer | undefined;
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
    if (entry?.failures) return;
    this.entries.set(session, {
      due: Math.min(this.clock.now() + BATCH_DELAY_MS, entry?.due ?? Number.POSITIVE_INFINITY),
      failures: 0,
    });
    this.scheduleNext();
  }

  recordResult(session: ManagedSession, { isDone, hasChanged, hasPendingChecks, hasFailed }: PollResult): void {
    const entry = this.entries.get(session);
    const failures = hasFailed ? (entry?.failures ?? 0) + 1 : 0;
    const pauseMs = hasFailed
      ? pauseAfterFailures(this.pollMs(), failures)
      : nextPause(this.pollMs(), hasChanged ? undefined : entry?.pauseMs, hasPendingChecks);
    if (isDone) this.entries.delete(session);
    else this.entries.set(session, { due: this.clock.now() + pauseMs, pauseMs, failures });
    this.scheduleNext();
  }

  forget(id: string): void {
    for (const session of this.entries.keys()) if (session.id === id) this.entries.delete(session);
  }

  private scheduleNext(): void {
    this.timer?.cancel();
    const due = Math.min(...[...this.entries.values()].map((entry) => entry.due));
    if (Number.isFinite(due)) this.timer = this.clock.after(due - this.clock.now(), () => this.pollDue());
  }

  /**
   * Polls the sessions that are due, and also those that are at least halfway there, so that sessions come to share
   * requests.
   */
  private pollDue(): void {
    const isNear = ({ due, pauseMs = 2 * BATCH_DELAY_MS, failures }: Entry) =>
      due - this.clock.now() <= (failures ? BATCH_DELAY_MS : pauseMs / 2);
    const batch = [...this.entries].filter(([, entry]) => isNear(entry));
    for (const [, entry] of batch) entry.due = Number.POSITIVE_INFINITY;
    this.check(batch.map(([session]) => session));
    this.scheduleNext();
  }
}
