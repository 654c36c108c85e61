import type { InputHeader, InputResult } from '@roam/protocol/holder';
import { isTyping } from '@roam/protocol/terminal';
import type { EventRecorder } from './event-recorder.ts';
import type { InputQueue } from './input-queue.ts';

/** How many writers to remember. Clients resend input only for seconds, so the least recent writer can be forgotten. */
const MAX_WRITERS = 1024;

/**
 * Decides which input reaches the program. It refuses input that it has already typed, input that was meant for an
 * earlier run, and input whose guard has failed (see `EventRecorder`).
 */
export class InputGate {
  /** The last sequence number from each writer, with the least recent writer first. */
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
    if (guard !== undefined && this.events.hasChangedSince(guard)) return 'guarded';
    // The time is taken before the write, because the program may act on the input before this process runs again.
    const time = Date.now();
    // Guarded input is never queued: by the time it reached the program, the check of its guard would be out of date.
    if ((guard !== undefined && !this.queue.isIdle) || !this.queue.offer(bytes)) return 'full';

    this.lastSeq.delete(writer);
    this.lastSeq.set(writer, seq);
    const [leastRecent] = this.lastSeq.keys();
    if (this.lastSeq.size > MAX_WRITERS && leastRecent !== undefined) this.lastSeq.delete(leastRecent);

    if (isTyping(kind) || (kind === 'mouse' && isClick(bytes))) {
      this.events.record({ type: 'input', kind, writer, note, guarded: guard === undefined ? undefined : true }, time);
    }
    return 'typed';
  }
}

const MOTION_OR_WHEEL = 32 | 64;

/** Only clicks are recorded, because a click can answer a dialog, and moving or scrolling the mouse cannot. */
function isClick(input: Uint8Array): boolean {
  const text = Buffer.from(input).toString('latin1');
  for (const [, sgrButton, legacyButton = ''] of text.matchAll(/\x1b\[(?:<(\d+)|M(.))/gs)) {
    const button = sgrButton ? Number(sgrButton) : legacyButton.charCodeAt(0) - 32;
    if ((button & MOTION_OR_WHEEL) === 0) return true;
  }
  return false;
}
