import { DialogIdentity, type Moment } from '../dialogs/identity.ts';
import type { DetectedState } from './detected-state.ts';
import { FallbackWait } from './fallback-wait.ts';
import { TentativeWait } from './tentative-wait.ts';

export interface FilteredState {
  detected: DetectedState;
  /** False while the screen may still be catching up with the agent's reports. */
  isStable: boolean;
  /** Set if the state will change by itself after this long, unless something else happens first. */
  recheckMs?: number;
}

/** `detectState` sees one moment. This adds what only the passing of time can show, for one session. */
export class StateFilter {
  private readonly fallbackWait = new FallbackWait();
  private readonly tentativeWait = new TentativeWait();
  private readonly identity = new DialogIdentity();

  /** `current` is the last stable state. `monotonic` is a time that the system's clock cannot set back. */
  apply(raw: DetectedState, current: DetectedState | undefined, moment: Moment & { monotonic: number }): FilteredState {
    const { identity } = this;
    identity.noteSize(moment);
    const { detected, remainingMs: recheckMs } = this.fallbackWait.resolve(raw, moment.now);
    const { dialog } = detected;

    const recognised = dialog ? { ...detected, dialog: identity.recognise(dialog) } : { ...detected };
    // A dialog that only the screen shows is gone for a moment while the agent redraws it.
    if (!dialog && current?.dialog && identity.mayBeRedrawing(moment)) recognised.isTentative = true;
    const remainingMs = this.tentativeWait.remainingMs(recognised, current, moment.monotonic);
    if (remainingMs > 0) return { detected: recognised, isStable: false, recheckMs: remainingMs };
    const accepted = dialog ? { ...detected, dialog: identity.accept({ ...detected, dialog }, moment) } : detected;
    return { detected: accepted, isStable: true, recheckMs };
  }
}
