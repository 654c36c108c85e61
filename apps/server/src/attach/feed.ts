import { KIB, MIB } from '@roam/protocol/limits';
import type { AttachFrame, SnapshotReason } from '@roam/protocol/sockets';

/** What may be on its way to a client, undrawn. Ctrl+C has to wait behind this much of a flood. */
const WINDOW_BYTES = 256 * KIB;

/** A client that is further behind than either of these gets a snapshot instead. */
const BACKLOG_BYTES = 4 * MIB;
const BACKLOG_MS = 1000;

export interface Need {
  reason: SnapshotReason;
  /** The client has everything before this, so what came since would do. */
  offset?: number;
}

export interface FeedOutlet {
  send(header: AttachFrame, payload?: Uint8Array): void;
  /** Must end in `supply` or `retry`. */
  fetch(need: Need): void;
}

interface Queued {
  header: AttachFrame;
  payload: Uint8Array;
  time: number;
}

/** One client's place in the stream. However slowly it draws, it holds up nobody else and costs bounded memory. */
export class Feed {
  private backlog: Queued[] = [];
  private backlogBytes = 0;
  private undrawnBytes = 0;
  private need: Need | undefined;
  private isFetching = false;
  private exit: AttachFrame | undefined;
  private readonly outlet: FeedOutlet;

  constructor(outlet: FeedOutlet) {
    this.outlet = outlet;
  }

  /** When it is not, output is dropped: what is fetched will cover it. */
  private get isStreaming(): boolean {
    return !this.need || this.need.reason === 'repaint';
  }

  /** The client needs more than the stream can give it. */
  restart(need: Need): void {
    // An answer that is still to come is newer than the cause of this, so it serves both.
    if (this.isStreaming) this.need = need;
    this.pump();
  }

  /** Takes what was fetched. Output after it follows on. */
  supply(header: AttachFrame, payload: Uint8Array): void {
    this.need = undefined;
    this.isFetching = false;
    this.enqueue(header, payload);
  }

  /** What was being fetched could not be had from where it was asked for. */
  retry(): void {
    this.isFetching = false;
    this.pump();
  }

  output(offset: number, payload: Uint8Array): void {
    if (this.isStreaming) this.enqueue({ type: 'output', offset }, payload);
  }

  /** Sends this after everything else. Without a frame, takes back one that has not been sent. */
  finish(exit: AttachFrame | undefined): void {
    this.exit = exit;
    this.pump();
  }

  drawn(bytes: number): void {
    this.undrawnBytes = Math.max(this.undrawnBytes - bytes, 0);
    this.pump();
  }

  private enqueue(header: AttachFrame, payload: Uint8Array): void {
    const time = performance.now();
    const oldest = this.backlog[0];
    if (oldest && (this.backlogBytes > BACKLOG_BYTES || time - oldest.time > BACKLOG_MS)) {
      this.backlog = [];
      this.backlogBytes = 0;
      this.need = { reason: 'skipped' };
    } else {
      this.backlog.push({ header, payload, time });
      this.backlogBytes += payload.length;
    }
    this.pump();
  }

  private pump(): void {
    while (this.undrawnBytes < WINDOW_BYTES) {
      const next = this.backlog.shift();
      if (!next) break;
      this.backlogBytes -= next.payload.length;
      this.undrawnBytes += next.payload.length;
      this.outlet.send(next.header, next.payload);
    }

    if (this.need) {
      // A snapshot is taken only when it can be sent, so that it is fresh and a frozen client costs nothing.
      if (this.isFetching || this.undrawnBytes >= WINDOW_BYTES) return;
      this.isFetching = true;
      this.outlet.fetch(this.need);
    } else if (this.exit && this.backlog.length === 0) {
      this.outlet.send(this.exit);
      this.exit = undefined;
    }
  }
}
