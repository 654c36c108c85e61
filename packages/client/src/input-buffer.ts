import { INPUT_LIFETIME_MS, KIB } from '@roam/protocol/limits';
import type { InputKind } from '@roam/protocol/terminal';

/** What happened to a piece of input. Only `dropped` means that the input certainly never reached the program. */
export type InputOutcome = 'typed' | 'dropped' | 'unknown';

export interface Typed {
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

interface OutboxListener {
  onDoubt(): void;
  onExpired(expired: Typed[]): void;
}

/** If input is not acknowledged within this time, the connection is checked. */
const DOUBT_MS = 1000;

/** The connection is not checked while this much input is pending, because so much input may still be in transit. */
const SLOW_BYTES = 64 * KIB;

/** Holds the input that the holder has not acknowledged yet, so that it can be resent for as long as that is safe. */
export class Outbox {
  private waiting: Typed[] = [];
  private lastSeq = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private readonly listener: OutboxListener;

  constructor(listener: OutboxListener) {
    this.listener = listener;
  }

  get isEmpty(): boolean {
    return this.waiting.length === 0;
  }

  add(kind: InputKind, bytes: Uint8Array, run: number | undefined, onOutcome?: Typed['onOutcome']): Typed {
    this.expire();
    const typed = { seq: ++this.lastSeq, kind, bytes, run, time: Date.now(), sends: 0, onOutcome };
    this.waiting.push(typed);
    this.watch();
    return typed;
  }

  acknowledge(seq: number): Typed | undefined {
    const index = this.waiting.findIndex((typed) => typed.seq === seq);
    return index < 0 ? undefined : this.waiting.splice(index, 1)[0];
  }

  /**
   * Returns the pending input. Its age is checked here as well as by the timer, because timers stop while a device
   * sleeps.
   */
  unexpired(): Typed[] {
    this.expire();
    return this.waiting;
  }

  /** Empties the buffer, and returns the input that was pending. */
  clear(): Typed[] {
    clearTimeout(this.timer);
    this.timer = undefined;
    return this.waiting.splice(0);
  }

  /**
   * When the oldest input expires, all input is dropped, because the end of a line without its start would be a
   * different command.
   */
  private expire(): void {
    const [oldest] = this.waiting;
    if (oldest && Date.now() - oldest.time >= INPUT_LIFETIME_MS) this.listener.onExpired(this.clear());
  }

  private watch(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      const [oldest] = this.unexpired();
      if (!oldest) return;
      const size = this.waiting.reduce((sum, { bytes }) => sum + bytes.length, 0);
      if (Date.now() - oldest.time >= DOUBT_MS && size < SLOW_BYTES) this.listener.onDoubt();
      this.watch();
    }, DOUBT_MS / 2);
  }
}
