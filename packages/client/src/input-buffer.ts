import { INPUT_LIFETIME_MS, KIB } from '@roam/protocol/limits';
import type { InputKind } from '@roam/protocol/terminal';

/** What happened to a piece of input. Only `dropped` means that the input certainly never reached the program. */
export type InputOutcome = 'typed' | 'dropped' | 'unknown';

export interface PendingInput {
  seq: number;
  kind: InputKind;
  bytes: Uint8Array;
  /** The run of the program that was on screen when the input was typed. */
  run: number | undefined;
  time: number;
  /** How many times the input has been written to a socket. */
  sends: number;
  onOutcome?(outcome: InputOutcome): void;
}

interface InputBufferListener {
  onOverdue(): void;
  onExpired(expired: PendingInput[]): void;
}

/** If input is not acknowledged within this time, the connection is checked. */
const OVERDUE_MS = 1000;

/** The connection is not checked while this much input is pending, because so much input may still be in transit. */
const LARGE_INPUT_BYTES = 64 * KIB;

/** Holds the input that the holder has not acknowledged yet, so that it can be resent for as long as that is safe. */
export class InputBuffer {
  private pending: PendingInput[] = [];
  private lastSeq = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly listener: InputBufferListener;

  constructor(listener: InputBufferListener) {
    this.listener = listener;
  }

  get isEmpty(): boolean {
    return this.pending.length === 0;
  }

  add(
    kind: InputKind,
    bytes: Uint8Array,
    run: number | undefined,
    onOutcome?: PendingInput['onOutcome'],
  ): PendingInput {
    this.expire();
    const input = { seq: ++this.lastSeq, kind, bytes, run, time: Date.now(), sends: 0, onOutcome };
    this.pending.push(input);
    this.scheduleCheck();
    return input;
  }

  acknowledge(seq: number): PendingInput | undefined {
    const index = this.pending.findIndex((input) => input.seq === seq);
    return index < 0 ? undefined : this.pending.splice(index, 1)[0];
  }

  /**
   * Returns the pending input. Its age is checked here as well as by the timer, because timers stop while a device
   * sleeps.
   */
  unexpired(): PendingInput[] {
    this.expire();
    return this.pending;
  }

  /** Empties the buffer, and returns the input that was pending. */
  clear(): PendingInput[] {
    clearTimeout(this.timer);
    this.timer = undefined;
    return this.pending.splice(0);
  }

  /**
   * When the oldest input expires, all input is dropped, because the end of a line without its start would be a
   * different command.
   */
  private expire(): void {
    const [oldest] = this.pending;
    if (oldest && Date.now() - oldest.time >= INPUT_LIFETIME_MS) this.listener.onExpired(this.clear());
  }

  private scheduleCheck(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const [oldest] = this.unexpired();
      if (!oldest) return;
      const size = this.pending.reduce((sum, { bytes }) => sum + bytes.length, 0);
      if (Date.now() - oldest.time >= OVERDUE_MS && size < LARGE_INPUT_BYTES) this.listener.onOverdue();
      this.scheduleCheck();
    }, OVERDUE_MS / 2);
  }
}
