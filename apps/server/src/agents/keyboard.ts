import { toBytes } from '@roam/protocol/frames';
import type { InputHeader } from '@roam/protocol/holder';
import { encodeKey } from '@roam/protocol/key-names';
import pLimit from 'p-limit';
import type { Clock } from '../platform/clock.ts';
import { newId } from '../platform/ids.ts';
import type { AgentStateTracker, Observation } from './state/tracker.ts';

const POLL_MS = 40;

/** A write with its own `writer` and `seq` can be retried, even by a later server, and the holder still types it only once. */
type Write = Partial<Pick<InputHeader, 'kind' | 'writer' | 'seq' | 'note'>> & { text: string };

/** What to do after an observation: type this, observe again, or give up. */
export type Step = Write | 'wait' | 'stop';

const defaultWriter = `roam:${newId()}`;
let lastSeq = 0;

export function pressKeys(keys: string[], { screen }: Observation, note?: string): Write {
  return { text: keys.map((key) => encodeKey(key, screen.applicationCursor)).join(''), note };
}

/**
 * Does all of roam's own typing in one session. Each write is based on an observation, and the holder refuses the write
 * if anything has happened since that observation. So roam never types into a dialog that has only just opened.
 */
export class Keyboard {
  /** Runs one user of the keyboard at a time, so that a message, an answer and an interruption are never mixed. */
  readonly exclusively = pLimit(1);

  private readonly tracker: AgentStateTracker;
  private readonly clock: Clock;

  constructor(tracker: AgentStateTracker, clock: Clock) {
    this.tracker = tracker;
    this.clock = clock;
  }

  /** Observes repeatedly, until `decide` returns a write and the holder accepts it. Returns whether that happened in time. */
  async typeWhen(timeoutMs: number, decide: (observation: Observation) => Step): Promise<boolean> {
    const { clock, tracker } = this;
    for (const deadline = clock.monotonic() + timeoutMs; clock.monotonic() < deadline; await clock.sleep(POLL_MS)) {
      const observation = await tracker.observe();
      if (!observation) return false;
      const step = decide(observation);
      if (step === 'stop') return false;
      if (step === 'wait') continue;

      const { text, ...fields } = step;
      const { run, guard } = observation;
      const header = { kind: 'key' as const, writer: defaultWriter, seq: ++lastSeq, ...fields, run, guard };
      const reply = await tracker.session.holder?.request('input', header, toBytes(text));
      if (reply?.result === 'typed' || reply?.result === 'repeated') return true;
      // Without a reply, the text may or may not have been typed. Only a write with its own number is safe to retry.
      if (!reply && !fields.writer) return false;
    }
    return false;
  }

  /** Returns true once a stable observation passes the test, or the program has ended. Returns false after the timeout. */
  async waitFor(timeoutMs: number, test: (observation: Observation) => boolean): Promise<boolean> {
    const { clock, tracker } = this;
    for (const deadline = clock.monotonic() + timeoutMs; clock.monotonic() < deadline; await clock.sleep(POLL_MS)) {
      const observation = await tracker.observe();
      if (!observation || (observation.isStable && test(observation))) return true;
    }
    return false;
  }
}
