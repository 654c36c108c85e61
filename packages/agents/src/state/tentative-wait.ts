// An agent signals a change before it draws the change. A state that was read from a screen that may still be catching
// up is marked as tentative, and is accepted only after it has lasted for a while.

import type { DetectedState } from './detected-state.ts';

/** Long enough for an agent to finish drawing a screen that it has begun. */
const DRAWING_MS = 700;

/** How long to wait for a reported dialog to appear. After input, Codex delays a dialog by a second or more. */
const UNDRAWN_MS = 3000;

/** Times the tentative states of one session. */
export class TentativeWait {
  private waitingSince: number | undefined;
  private latest: { kind: string; since: number } | undefined;

  /** Returns how much longer `detected` must last before it replaces `current`. 0 means that it does so now. */
  remainingMs(detected: DetectedState, current: DetectedState | undefined, now: number): number {
    const isChange = current && (current.state !== detected.state || current.dialog?.id !== detected.dialog?.id);
    const remaining = detected.isTentative && isChange ? this.updateDeadline(detected, now) - now : 0;
    if (remaining > 0) return remaining;
    this.waitingSince = undefined;
    this.latest = undefined;
    return 0;
  }

  /** Each new tentative state gets the whole of `DRAWING_MS`, however long the wait before it was. */
  private updateDeadline({ state, isUndrawn }: DetectedState, now: number): number {
    const kind = isUndrawn ? 'undrawn' : state;
    this.waitingSince ??= now;
    if (this.latest?.kind !== kind) this.latest = { kind, since: now };
    return isUndrawn ? this.waitingSince + UNDRAWN_MS : this.latest.since + DRAWING_MS;
  }
}
