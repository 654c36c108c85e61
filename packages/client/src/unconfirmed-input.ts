import type { ClientFrame } from '@roam/protocol/client-frames';
import { isTyping } from '@roam/protocol/terminal';
import type { InputOutcome, PendingInput } from './input-buffer.ts';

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
export class UnconfirmedInput {
  private unanswered: PendingInput[] = [];
  private readonly outcomes = new Set<InputOutcome>();
  /**
   * The holder remembers only the highest sequence number that it has typed. Once later input has been sent, its "yes"
   * for earlier input therefore proves nothing.
   */
  private lastSentSeq = 0;
  private isYesReliable = true;
  private readonly showNotice: (notice: string) => void;

  constructor(showNotice: (notice: string) => void) {
    this.showNotice = showNotice;
  }

  add(expired: PendingInput[]): void {
    // The new input is later than any that is still unconfirmed, so the holder's answer for the earlier input is
    // useless.
    this.abandon();
    this.unanswered = expired.filter(({ sends, run }) => sends > 0 && run !== undefined);
    for (const input of expired)
      if (!this.unanswered.includes(input)) this.setOutcome(input, outcomeWithoutAsking(input));
    if (this.unanswered.length > 0) this.showNotice(NOTICES.pending);
    else this.report();
  }

  recordSent({ seq }: PendingInput): void {
    this.lastSentSeq = Math.max(this.lastSentSeq, seq);
  }

  /**
   * Returns the frames that ask the holder about the input. Send them on each new connection, before any other input.
   */
  checkFrames(): ClientFrame[] {
    this.isYesReliable = this.lastSentSeq <= (this.unanswered.at(-1)?.seq ?? 0);
    return this.unanswered.map(({ seq, run = 0 }) => ({ type: 'input-check', seq, run }));
  }

  /** Takes the holder's answer. `wasTyped` is null if the holder cannot tell, because that run has ended. */
  handleAnswer(seq: number, wasTyped: boolean | null): void {
    const input = this.unanswered.find((other) => other.seq === seq);
    if (!input) return;
    this.unanswered = this.unanswered.filter((other) => other !== input);
    if (wasTyped === false) this.setOutcome(input, 'dropped');
    else this.setOutcome(input, wasTyped && this.isYesReliable ? 'typed' : 'unknown');
    if (this.unanswered.length === 0) this.report();
  }

  /** Reports all unconfirmed input as `unknown`. Call this when no answer can come any more. */
  abandon(): void {
    for (const input of this.unanswered.splice(0)) input.onOutcome?.('unknown');
    this.outcomes.clear();
  }

  private setOutcome(input: PendingInput, outcome: InputOutcome): void {
    if (isTyping(input.kind)) this.outcomes.add(outcome);
    input.onOutcome?.(outcome);
  }

  private report(): void {
    const [first, second] = this.outcomes;
    if (this.outcomes.has('unknown')) this.showNotice(NOTICES.unknown);
    else if (first) this.showNotice(NOTICES[second ? 'partly' : first]);
    this.outcomes.clear();
  }
}

export const outcomeWithoutAsking = ({ sends }: PendingInput): InputOutcome => (sends === 0 ? 'dropped' : 'unknown');
