import { ACK_BYTES, KIB, MIB } from '@roam/protocol/limits';
import type { AttachFrame, SnapshotHeader, SnapshotReason } from '@roam/protocol/sockets';
import { cutAfter } from '@roam/terminal/cut';
import { withoutEffects } from '@roam/terminal/effects';
import { SendWindow } from './window.ts';

/** A client that is further behind than either of these gets snapshots instead. */
const BACKLOG_BYTES = 2 * MIB;
const BACKLOG_MS = 2000;
const HURRY_MS = 200;

/** Output goes in pieces of about this size, so that the window holds on a slow link. */
const PIECE_BYTES = 16 * KIB;

export interface Need {
  reason: SnapshotReason;
  /** The client has everything before this, so what came since would do. */
  offset?: number;
  /** It fell behind in a flood. Until that is over it gets glimpses: the screen alone, with no stream between. */
  isSkimming?: boolean;
}

export interface FeedOutlet {
  send(header: AttachFrame, payload?: Uint8Array): void;
  /** Must end in `supply`, `glimpse` or `retry`. */
  fetch(need: Need): void;
  /** Even live output goes without bells, notifications and clipboard writes. */
  isQuiet?: boolean;
}

interface Queued {
  header: SnapshotHeader | { type: 'output'; offset: number };
  payload: Uint8Array;
  time: number;
  isLive: boolean;
}

/** One client's place in the stream. However slowly it draws, it holds up nobody else and costs bounded memory. */
export class Feed {
  private backlog: Queued[] = [];
  private backlogBytes = 0;
  private need: Need | undefined;
  private isFetching = false;
  private exit: AttachFrame | undefined;
  private readonly window = new SendWindow();
  private readonly outlet: FeedOutlet;
  private readonly now: () => number;

  constructor(outlet: FeedOutlet, now = () => performance.now()) {
    this.outlet = outlet;
    this.now = now;
  }

  /** When it is not, output is dropped: what is fetched will cover it. */
  private get isStreaming(): boolean {
    return !this.need || (this.need.reason === 'repaint' && this.need.isSkimming === undefined);
  }

  /** Whether the holder's stream is of use to it, or is about to be. */
  get wantsStream(): boolean {
    return this.isStreaming || (this.isFetching && !this.need?.isSkimming);
  }

  /** The client needs more than the stream can give it. */
  restart(need: Need): void {
    // An answer that is still to come is newer than the cause of this, so it serves both.
    if (this.isStreaming) this.need = need;
    this.pump();
  }

  /** Takes what was fetched. Output after it follows on. */
  supply(header: Queued['header'], payload: Uint8Array): void {
    this.need = undefined;
    this.isFetching = false;
    this.enqueue({ header, payload, time: this.now(), isLive: false });
  }

  glimpse(header: SnapshotHeader, payload: Uint8Array, isFlooding: boolean): void {
    this.need = { reason: 'repaint', isSkimming: isFlooding };
    this.isFetching = false;
    this.enqueue({ header, payload, time: this.now(), isLive: false });
  }

  /** What was being fetched could not be had from where it was asked for. */
  retry(): void {
    this.isFetching = false;
    this.pump();
  }

  output(offset: number, payload: Uint8Array): void {
    if (this.isStreaming) this.enqueue({ header: { type: 'output', offset }, payload, time: this.now(), isLive: true });
  }

  /** Sends this after everything else. Without a frame, takes back one that has not been sent. */
  finish(exit: AttachFrame | undefined): void {
    this.exit = exit;
    this.pump();
  }

  drawn(bytes: number): void {
    this.window.drawn(bytes, this.now());
    this.skipIfBehind(BACKLOG_MS);
    this.pump();
  }

  /** The person wants the output to stop, and should not have to watch what is already old. */
  hurry(): void {
    this.skipIfBehind(HURRY_MS);
    this.pump();
  }

  private enqueue(queued: Queued): void {
    this.backlog.push(queued);
    this.backlogBytes += queued.payload.length;
    if (queued.isLive) this.skipIfBehind(BACKLOG_MS);
    this.pump();
  }

  private skipIfBehind(mostMs: number): void {
    const [oldest] = this.backlog;
    const isBehind = oldest && (this.backlogBytes > BACKLOG_BYTES || this.now() - oldest.time > mostMs);
    // A snapshot alone is no backlog, however large or late.
    if (!isBehind || !this.backlog.some(({ header }) => header.type === 'output')) return;
    this.backlog = [];
    this.backlogBytes = 0;
    this.need = { reason: 'skipped', isSkimming: true };
  }

  private pump(): void {
    for (let next = this.backlog[0]; next && this.window.isOpen; next = this.backlog[0]) this.sendFrom(next);

    if (this.need) {
      // A snapshot is taken only when it can be sent, so that it is fresh and a frozen client costs nothing.
      const hasRoom = this.need.isSkimming ? this.window.undrawnBytes < ACK_BYTES : this.window.isOpen;
      if (this.isFetching || !hasRoom) return;
      this.isFetching = true;
      this.outlet.fetch(this.need);
    } else if (this.exit && this.backlog.length === 0) {
      this.outlet.send(this.exit);
      this.exit = undefined;
    }
  }

  private sendFrom(queued: Queued): void {
    const { header, payload, isLive } = queued;
    const length = header.type === 'output' ? cutAfter(payload, PIECE_BYTES) : payload.length;
    queued.payload = payload.subarray(length);
    if (queued.payload.length === 0) this.backlog.shift();
    this.backlogBytes -= length;

    const piece = payload.subarray(0, length);
    const sent = header.type === 'output' && (!isLive || this.outlet.isQuiet) ? withoutEffects(piece) : piece;
    this.window.add(sent.length, this.now());
    this.outlet.send({ ...header, offset: header.offset - queued.payload.length }, sent);
  }
}
