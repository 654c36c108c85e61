import { ACK_BYTES } from '@roam/protocol/limits';

/** A terminal that stays silent this long has lost the question. */
const ANSWER_MS = 5000;

/**
 * Learns how far a distant terminal has really drawn, by asking it a question behind every so much output. SSH takes
 * megabytes at once, which on a slow link would bury a Ctrl+C for minutes.
 */
export class Receipts {
  isEnabled = false;

  private unaskedBytes = 0;
  /** For each open question, oldest first, who waits for its answer. */
  private readonly open: (() => void)[][] = [];
  private readonly timer = setTimeout(() => this.giveUp(), ANSWER_MS);
  private readonly ask: () => void;

  constructor(ask: () => void) {
    this.ask = ask;
  }

  wrote(bytes: number): void {
    this.unaskedBytes += bytes;
    if (!this.isEnabled || this.unaskedBytes < ACK_BYTES) return;
    this.unaskedBytes = 0;
    if (this.open.push([]) === 1) this.timer.refresh();
    this.ask();
  }

  /** Calls back once all that was written is shown, bar the last few kilobytes. */
  whenShown(callback: () => void): void {
    const last = this.open.at(-1);
    if (last) last.push(callback);
    else callback();
  }

  answered(): void {
    this.timer.refresh();
    for (const callback of this.open.shift() ?? []) callback();
  }

  /** Asks no more, and resolves when no answer is due, since a late one would be typed into the user's shell. */
  settled(): Promise<void> {
    this.isEnabled = false;
    return new Promise((resolve) => this.whenShown(resolve));
  }

  private giveUp(): void {
    while (this.open.length > 0) this.answered();
  }
}
