// An agent reports a change before it draws it. A verdict that rests on a screen that may still be catching up is
// tentative, and is believed only once it has lasted.

import type { DetectedState } from './detect-state.ts';

/** Long enough for an agent to finish drawing a screen that it has begun. */
const DRAWING_MS = 700;

/** After input, Codex keeps a dialog back for a second or more. */
const UNDRAWN_MS = 3000;

/** Times one session's tentative verdicts. */
export class TentativeWait {
  private firstAt: number | undefined;
  private latest: { kind: string; since: number } | undefined;

  /** How much longer `verdict` must last to replace `standing`. At 0 it replaces it now. */
  remainingMs(verdict: DetectedState, standing: DetectedState | undefined, now: number): number {
    const isChange = standing && (standing.state !== verdict.state || standing.dialog?.id !== verdict.dialog?.id);
    const remaining = verdict.isTentative && isChange ? this.deadline(verdict, now) - now : 0;
    if (remaining > 0) return remaining;
    this.firstAt = undefined;
    this.latest = undefined;
    return 0;
  }

  /** The time spent waiting for the drawing to begin does not count as time to finish it. */
  private deadline({ state, isUndrawn }: DetectedState, now: number): number {
    const kind = isUndrawn ? 'undrawn' : state;
    this.firstAt ??= now;
    if (this.latest?.kind !== kind) this.latest = { kind, since: now };
    return isUndrawn ? this.firstAt + UNDRAWN_MS : this.latest.since + DRAWING_MS;
  }
}
