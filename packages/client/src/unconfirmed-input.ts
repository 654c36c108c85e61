import type { ClientFrame } from '@roam/protocol/client-frames';
import { isTyping } from '@roam/protocol/terminal';
import type { InputOutcome, Typed } from './input-buffer.ts';

const NOTICES = {
  pending: 'Input unconfirmed for 10 s is not sent again. It may have arrived.',
  typed: 'The unconfirmed input did arrive.',
  dropped: 'Input unconfirmed for 10 s was dropped.',
  partly: 'The end of the unconfirmed input was dropped.',
  unknown: 'The unconfirmed input may have arrived.',
};

/** Input that the client has given up on. The program may have had it all the same, so the holder is asked. */
export class DoubtfulInput {
  private open: Typed[] = [];
  private readonly outcomes = new Set<InputOutcome>();
  /** The holder remembers only the highest number that it has typed, so later input spoils its "yes". */
  private lastSentSeq = 0;
  private isYesReliable = true;
  private readonly say: (notice: string) => void;

  constructor(say: (notice: string) => void) {
    this.say = say;
  }

  add(expired: Typed[]): void {
    // This input came after any that is still in doubt, and may have been typed though that was not.
    this.abandon();
    this.open = expired.filter(({ sends, run }) => sends > 0 && run !== undefined);
    for (const typed of expired) if (!this.open.includes(typed)) this.decide(typed, outcomeWithoutAsking(typed));
    if (this.open.length > 0) this.say(NOTICES.pending);
    else this.report();
  }

  noteSent({ seq }: Typed): void {
    this.lastSentSeq = Math.max(this.lastSentSeq, seq);
  }

  /** The frames that ask about it. Send them on each new connection, before any input. */
  questions(): ClientFrame[] {
    this.isYesReliable = this.lastSentSeq <= (this.open.at(-1)?.seq ?? 0);
    return this.open.map(({ seq, run = 0 }) => ({ type: 'input-check', seq, run }));
  }

  answered(seq: number, wasTyped: boolean | null): void {
    const typed = this.open.find((one) => one.seq === seq);
    if (!typed) return;
    this.open = this.open.filter((one) => one !== typed);
    this.decide(typed, wasTyped === false ? 'dropped' : wasTyped && this.isYesReliable ? 'typed' : 'unknown');
    if (this.open.length === 0) this.report();
  }

  /** For when no answer can come any more. */
  abandon(): void {
    for (const typed of this.open.splice(0)) typed.onOutcome?.('unknown');
    this.outcomes.clear();
  }

  private decide(typed: Typed, outcome: InputOutcome): void {
    if (isTyping(typed.kind)) this.outcomes.add(outcome);
    typed.onOutcome?.(outcome);
  }

  private report(): void {
    const [first, second] = this.outcomes;
    if (first) this.say(NOTICES[this.outcomes.has('unknown') ? 'unknown' : second ? 'partly' : first]);
    this.outcomes.clear();
  }
}

export const outcomeWithoutAsking = ({ sends }: Typed): InputOutcome => (sends === 0 ? 'dropped' : 'unknown');
