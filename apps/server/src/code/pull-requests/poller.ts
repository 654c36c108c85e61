import type { Clock, Timer } from '../../platform/clock.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import { nextPause, pauseAfterFailures } from './pace.ts';

/** Turns that end at about the same time share a request. */
const GATHER_MS = 1000;

export interface Result {
  /** Nothing more can happen to its pull requests, unless it works again. */
  isDone: boolean;
  hasNews: boolean;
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

  /** Something has happened. That does not cut short the pause after a failure. */
  soon(session: ManagedSession): void {
    const entry = this.entries.get(session);
    if (entry?.failures) return;
    this.entries.set(session, {
      due: Math.min(this.clock.now() + GATHER_MS, entry?.due ?? Number.POSITIVE_INFINITY),
      failures: 0,
    });
    this.arm();
  }

  checked(session: ManagedSession, { isDone, hasNews, hasPendingChecks, hasFailed }: Result): void {
    const entry = this.entries.get(session);
    const failures = hasFailed ? (entry?.failures ?? 0) + 1 : 0;
    const pauseMs = hasFailed
      ? pauseAfterFailures(this.pollMs(), failures)
      : nextPause(this.pollMs(), hasNews ? undefined : entry?.pauseMs, hasPendingChecks);
    if (isDone) this.entries.delete(session);
    else this.entries.set(session, { due: this.clock.now() + pauseMs, pauseMs, failures });
    this.arm();
  }

  forget(id: string): void {
    for (const session of this.entries.keys()) if (session.id === id) this.entries.delete(session);
  }

  private arm(): void {
    this.timer?.cancel();
    const due = Math.min(...[...this.entries.values()].map((entry) => entry.due));
    if (Number.isFinite(due)) this.timer = this.clock.after(due - this.clock.now(), () => this.ring());
  }

  /** Those that are halfway to their time come along, so that sessions fall into step and share requests. */
  private ring(): void {
    const isNear = ({ due, pauseMs = 2 * GATHER_MS, failures }: Entry) =>
      due - this.clock.now() <= (failures ? GATHER_MS : pauseMs / 2);
    const batch = [...this.entries].filter(([, entry]) => isNear(entry));
    for (const [, entry] of batch) entry.due = Number.POSITIVE_INFINITY;
    this.check(batch.map(([session]) => session));
    this.arm();
  }
}
