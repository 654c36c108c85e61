import { INPUT_LIFETIME_MS, KIB } from '@roam/protocol/limits';
import type { InputKind } from '@roam/protocol/terminal';

/** What became of a piece of input. Only input that is `dropped` is known never to have reached the program. */
export type InputOutcome = 'typed' | 'dropped' | 'unknown';

export interface Typed {
  seq: number;
  kind: InputKind;
  bytes: Uint8Array;
  /** The run that was on the screen. */
  run: number | undefined;
  time: number;
  /** How often it has been written to a socket. */
  sends: number;
  onOutcome?(outcome: InputOutcome): void;
}

interface OutboxListener {
  onDoubt(): void;
  onExpired(expired: Typed[]): void;
}

/** Input that has waited this long for its acknowledgement casts doubt on the link. */
const DOUBT_MS = 1000;

/** Unless it is this large, and so may simply be on its way still. */
const SLOW_BYTES = 64 * KIB;

/** Input that the holder has not acknowledged yet, kept to be sent again for as long as that is safe. */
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

  /** Timers stand still while a device sleeps, so age is checked here too. */
  unexpired(): Typed[] {
    this.expire();
    return this.waiting;
  }

  /** Gives what was waiting. */
  clear(): Typed[] {
    clearTimeout(this.timer);
    this.timer = undefined;
    return this.waiting.splice(0);
  }

  /** All of it goes at once: the end of a line without its start is another command. */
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
