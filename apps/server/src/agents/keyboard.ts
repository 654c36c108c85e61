import { setTimeout as delay } from 'node:timers/promises';
import { toBytes } from '@roam/protocol/frames';
import type { InputHeader } from '@roam/protocol/holder';
import { encodeKey } from '@roam/protocol/key-names';
import { newId } from '../platform/references.ts';
import type { Observer, View } from './state/tracker.ts';

const RETRY_MS = 40;

/** With a writer and a number of its own, a write is typed once however often it is tried, by whichever server. */
type Write = Partial<Pick<InputHeader, 'kind' | 'writer' | 'seq' | 'note'>> & { text: string };

/** What to do about one look: write this, look again, or give up. */
export type Step = Write | 'wait' | 'stop';

const writer = `roam:${newId()}`;
let lastSeq = 0;

export function pressing(keys: string[], { screen }: View): Write {
  return { text: keys.map((key) => encodeKey(key, screen.applicationCursor)).join('') };
}

/** All of roam's own typing in a session. Each write is guarded by the look that it was decided on. */
export class Keyboard {
  private users: Promise<unknown> = Promise.resolve();
  private readonly observer: Observer;

  constructor(observer: Observer) {
    this.observer = observer;
  }

  /** Keeps a message, an answer and an interruption from being typed into each other. */
  alone<Result>(use: () => Promise<Result>): Promise<Result> {
    const result = this.users.then(use);
    this.users = result.catch(() => {});
    return result;
  }

  /** Looks until `decide` has a write that the holder takes, and says whether there was one. */
  async typeWhen(withinMs: number, decide: (view: View) => Step): Promise<boolean> {
    const { session } = this.observer;
    for (const deadline = performance.now() + withinMs; performance.now() < deadline; await delay(RETRY_MS)) {
      const view = await this.observer.look();
      const step = view ? decide(view) : 'stop';
      if (!view || step === 'stop') return false;
      if (step === 'wait') continue;
      const { text, ...own } = step;
      const header = { kind: 'key' as const, writer, seq: ++lastSeq, ...own, run: view.run, guard: view.guard };
      const reply = await session.holder?.request('input', header, toBytes(text));
      if (reply?.result === 'typed' || reply?.result === 'repeated') return true;
      // With no reply it may have been typed, and only a write with a number of its own can be tried again.
      if (!reply && !own.writer) return false;
    }
    return false;
  }

  /** Says whether a look that stands passed the test in time. So does the program's end. */
  async sees(withinMs: number, test: (view: View) => boolean): Promise<boolean> {
    for (const deadline = performance.now() + withinMs; performance.now() < deadline; await delay(RETRY_MS)) {
      const view = await this.observer.look();
      if (!view || (view.isSettled && test(view))) return true;
    }
    return false;
  }
}
