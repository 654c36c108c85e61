import type { InputHeader, InputResult } from '@roam/protocol/holder';
import { isTyping } from '@roam/protocol/terminal';
import type { EventRecorder } from './event-recorder.ts';
import type { InputQueue } from './input-queue.ts';

/** Writers remembered. Input is resent only for seconds, so forgetting the longest-silent one is safe. */
const MAX_WRITERS = 1024;

/** Decides which input reaches the program: each piece once, for this run only, and never past a failed guard. */
export class InputGate {
  private readonly lastSeq = new Map<string, number>();
  private readonly run: number;
  private readonly queue: Pick<InputQueue, 'offer' | 'isIdle'>;
  private readonly events: EventRecorder;

  constructor(run: number, queue: Pick<InputQueue, 'offer' | 'isIdle'>, events: EventRecorder) {
    this.run = run;
    this.queue = queue;
    this.events = events;
  }

  admit({ kind, writer, seq, run, guard, note }: InputHeader, bytes: Uint8Array): InputResult {
    if (run !== this.run) return 'old-run';
    if (seq <= (this.lastSeq.get(writer) ?? 0)) return 'repeated';
    if (guard !== undefined && this.events.disturbedSince(guard)) return 'guarded';
    // Taken first, since the program may act on the bytes before this process runs again.
    const time = Date.now();
    // A guarded write that had to queue would reach the program at a moment that nobody checked.
    if ((guard !== undefined && !this.queue.isIdle) || !this.queue.offer(bytes)) return 'full';

    this.lastSeq.delete(writer);
    this.lastSeq.set(writer, seq);
    const [longestSilent] = this.lastSeq.keys();
    if (this.lastSeq.size > MAX_WRITERS && longestSilent !== undefined) this.lastSeq.delete(longestSilent);

    if (isTyping(kind) || (kind === 'mouse' && isClick(bytes))) {
      this.events.record({ type: 'input', kind, writer, note, guarded: guard === undefined ? undefined : true }, time);
    }
    return 'typed';
  }
}

const MOTION_OR_WHEEL = 32 | 64;

/** A click can answer a dialog. Moving or scrolling over the window cannot. */
function isClick(report: Uint8Array): boolean {
  const reports = Buffer.from(report)
    .toString('latin1')
    .matchAll(/\x1b\[(?:<(\d+)|M(.))/gs);
  return [...reports].some(
    ([, sgr, legacy = '']) => !((sgr ? Number(sgr) : legacy.charCodeAt(0) - 32) & MOTION_OR_WHEEL),
  );
}
