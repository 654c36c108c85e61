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

/**
 * Tracks input that the client has stopped resending. The program may have received the input anyway, so this class
 * asks the holder and tells the user the answer.
 */
export class DoubtfulInput {
  private open: Typed[] = [];
  private readonly outcomes = new Set<InputOutcome>();
  /**
   * The holder remembers only the highest sequence number that it has typed. Once later input has been sent, its "yes"
   * for earlier input therefore proves nothing.
   */
  private lastSentSeq = 0;
  private isYesReliable = true;
  private readonly say: (notice: string) => void;

  constructor(say: (notice: string) => void) {
    this.say = say;
  }

  add(expired: Typed[]): void {
    // The new input is later than any that is still unconfirmed, so the holder's answer for the earlier input is
    // useless.
    this.abandon();
    this.open = expired.filter(({ sends, run }) => sends > 0 && run !== undefined);
    for (const typed of expired) if (!this.open.includes(typed)) this.decide(typed, outcomeWithoutAsking(typed));
    if (this.open.length > 0) this.say(NOTICES.pending);
    else this.report();
  }

  noteSent({ seq }: Typed): void {
    this.lastSentSeq = Math.max(this.lastSentSeq, seq);
  }

  /**
   * Returns the frames that ask the holder about the input. Send them on each new connection, before any other input.
   */
  questions(): ClientFrame[] {
    this.isYesReliable = this.lastSentSeq <= (this.open.at(-1)?.seq ?? 0);
    return this.open.map(({ seq, run = 0 }) => ({ type: 'input-check', seq, run }));
  }

  /** Takes the holder's answer. `wasTyped` is null if the holder cannot tell, because that run has ended. */
  answered(seq: number, wasTyped: boolean | null): void {
    const typed = this.open.find((one) => one.seq === seq);
    if (!typed) return;
    this.open = this.open.filter((one) => one !== typed);
    if (wasTyped === false) this.decide(typed, 'dropped');
    else this.decide(typed, wasTyped && this.isYesReliable ? 'typed' : 'unknown');
    if (this.open.length === 0) this.report();
  }

  /** Reports all unconfirmed input as `unknown`. Call this when no answer can come any more. */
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
    if (this.outcomes.has('unknown')) this.say(NOTICES.unknown);
    else if (first) this.say(NOTICES[second ? 'partly' : first]);
    this.outcomes.clear();
  }
}

export const outcomeWithoutAsking = ({ sends }: Typed): InputOutcome => (sends === 0 ? 'dropped' : 'unknown');
