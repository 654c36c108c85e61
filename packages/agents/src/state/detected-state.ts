import type { State } from '@roam/protocol/schemas';
import type { InputBox } from '../adapter-api/input-box.ts';
import type { OpenDialog } from '../dialogs/read-dialog.ts';
import type { Source } from '../signals/agent-signals.ts';

export interface DetectedState extends Partial<Omit<OpenDialog, 'words' | 'isTentative'>> {
  state: Exclude<State, 'waiting' | 'stopped'>;
  /** One sentence that says why, for `roam explain`. */
  reason: string;
  box?: InputBox;
  /** The agent's own text about its dialog, its result or its error. */
  words?: string;
  /** Set if the agent has refused the last prompt: the reason that it gave. */
  refusal?: string;
  /** The agent's text about a usage limit, if a limit has stopped the agent. */
  usageLimit?: string;
  /** Set if that limit applies to one model only: the model's name, or '' if the text does not name it. */
  limitedModel?: string;
  /** The screen may still be catching up with a signal, so this state counts only if it lasts. See `TentativeWait`. */
  isTentative?: boolean;
  /** The agent has reported a dialog, but its screen still shows the input box. */
  isUndrawn?: boolean;
  /** The agent has taken a prompt, and will begin it when it has finished starting. */
  hasQueuedPrompt?: boolean;
  /** `dialog` is not the agent's own. It is roam's way to show what keeps a message from the agent. See obstacles.ts. */
  isObstacle?: boolean;
  fallback?: Fallback;
}

/** A state that takes the place of the detected one if nothing changes for a while. See `FallbackWait`. */
export interface Fallback {
  state: DetectedState;
  /** Names the situation. Once the fallback applies, it goes on applying for as long as this is the same. */
  key: string;
  afterMs: number;
  /** The wait starts again whenever this changes. */
  watched?: string;
  /** When the situation began, if an event shows that. A restarted server then need not wait again. */
  since?: number;
}

export const SOURCE_NAMES: Record<Source, string> = {
  status: "The agent's status report",
  hook: 'A hook',
  title: "The agent's window title",
};
