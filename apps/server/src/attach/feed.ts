import { toText } from '@roam/protocol/frames';
import { ACK_BYTES, KIB, MIB } from '@roam/protocol/limits';
import type { AttachFrame, SnapshotHeader, SnapshotReason } from '@roam/protocol/sockets';
import { cutAfter } from '@roam/terminal/cut';
import { withoutEffects } from '@roam/terminal/effects';
import { withoutFolders } from '@roam/terminal/folder';
import { showsAlternateScreen } from '@roam/terminal/snapshot';
import { SendWindow } from './send-window.ts';

/** If a client's backlog exceeds either limit, the backlog is dropped and the client gets snapshots instead. */
const MAX_BACKLOG_BYTES = 2 * MIB;
const MAX_BACKLOG_MS = 2000;
const INTERRUPT_BACKLOG_MS = 200;

/**
 * This much output in this time is more than anyone can read, and more than a scrollback holds. Drawing it would only take
 * the processor from the program, so a client can ask for snapshots instead, even if it could keep up.
 */
const BURST_BYTES = 3 * MIB;
const BURST_MS = 500;

/** After this much skipped output, the last rows of history are new to the client. */
const LONG_SKIP_BYTES = MIB;

/**
 * Output is sent in pieces of about this size, so that one large piece cannot overrun the send window on a slow link.
 */
const PIECE_BYTES = 16 * KIB;

export interface CatchUpRequest {
  reason: SnapshotReason;
  /** The client has all output before this offset, so the missed output can be sent instead of a snapshot. */
  offset?: number;
  /**
   * The client fell behind in a flood of output. Until the flood ends, it gets only periodic snapshots of the screen.
   */
  isFlooding?: boolean;
  /** A flood has just ended, and the client has missed much of it. */
  isAfterLongSkip?: boolean;
}

export interface FeedClient {
  send(header: AttachFrame, payload?: Uint8Array): void;
  /**
   * Fetches a snapshot or the missed output. It must then call `supplyCatchUp`, `supplyFloodSnapshot` or
   * `retryCatchUp`.
   */
  fetch(catchUp: CatchUpRequest): void;
  /**
   * If true, bells, notifications and clipboard writes are removed from live output too, and not only from missed
   * output.
   */
  stripsEffects?: boolean;
  /** If true, the program's reports of its folder are removed. */
  stripsFolders?: boolean;
  skipsBursts?: boolean;
}

interface QueuedFrame {
  header: SnapshotHeader | { type: 'output'; offset: number };
  payload: Uint8Array;
  time: number;
  isLive: boolean;
}

/**
 * Queues a session's output for one client, with flow control. A slow client never delays the others, and uses bounded
 * memory.
 */
export class Feed {
  private backlog: QueuedFrame[] = [];
  private backlogBytes = 0;
  private catchUp: CatchUpRequest | undefined;
  private isFetching = false;
  private burst = { bytes: 0, start: 0 };
  /** The offset of the last frame that was sent, not counting the snapshots during a flood. */
  private sentOffset = 0;
  private exit: AttachFrame | undefined;
  private readonly window = new SendWindow();
  private readonly client: FeedClient;
  private readonly now: () => number;

  constructor(client: FeedClient, now: () => number) {
    this.client = client;
    this.now = now;
  }

  /** While this is false, live output is dropped, because the pending catch-up will include it. */
  private get isStreaming(): boolean {
    return !this.catchUp || (this.catchUp.reason === 'repaint' && this.catchUp.isFlooding === undefined);
  }

  /** Whether this feed needs the holder's live output, or will as soon as its pending catch-up arrives. */
  get wantsStream(): boolean {
    return this.isStreaming || (this.isFetching && !this.catchUp?.isFlooding);
  }

  /** Requests a snapshot, or the missed output, because live output alone cannot bring the client up to date. */
  requestCatchUp(catchUp: CatchUpRequest): void {
    // A pending catch-up will cover this request too, so keep it. The exception is a plain repaint, which this replaces.
    if (this.isStreaming) this.catchUp = catchUp;
    this.flush();
  }

  /** Queues the result of a catch-up. Live output resumes after it. */
  supplyCatchUp(header: QueuedFrame['header'], payload: Uint8Array): void {
    this.catchUp = undefined;
    this.isFetching = false;
    this.enqueue({ header, payload, time: this.now(), isLive: false });
  }

  supplyFloodSnapshot(header: SnapshotHeader, payload: Uint8Array, isFlooding: boolean): void {
    // A flood on the alternate screen makes no history.
    const isAfterLongSkip =
      !isFlooding && header.offset - this.sentOffset >= LONG_SKIP_BYTES && !showsAlternateScreen(toText(payload));
    this.catchUp = { reason: 'repaint', isFlooding, ...(isAfterLongSkip && { isAfterLongSkip }) };
    this.isFetching = false;
    this.enqueue({ header, payload, time: this.now(), isLive: false });
  }

  /** Fetches again after a catch-up failed, such as when the holder disconnected. */
  retryCatchUp(): void {
    this.isFetching = false;
    this.flush();
  }

  output(offset: number, payload: Uint8Array): void {
    if (!this.isStreaming) return;
    const time = this.now();
    if (time - this.burst.start > BURST_MS) this.burst = { bytes: 0, start: time };
    this.burst.bytes += payload.length;
    if (this.client.skipsBursts && this.burst.bytes > BURST_BYTES && this.backlog.every(({ isLive }) => isLive)) {
      this.burst.bytes = 0;
      this.skip();
      this.flush();
    } else {
      this.enqueue({ header: { type: 'output', offset }, payload, time, isLive: true });
    }
  }

  /**
   * Sets the exit frame, which is sent after all output. Passing undefined cancels an exit frame that has not been
   * sent.
   */
  finish(exit: AttachFrame | undefined): void {
    this.exit = exit;
    this.flush();
  }

  onDrawn(bytes: number): void {
    this.window.onDrawn(bytes, this.now());
    this.skipIfBehind(MAX_BACKLOG_MS);
    this.flush();
  }

  /** Drops all but the newest backlog. It is called on Ctrl+C, when the user should not have to wait for old output. */
  skipOldOutput(): void {
    this.skipIfBehind(INTERRUPT_BACKLOG_MS);
    this.flush();
  }

  private enqueue(queued: QueuedFrame): void {
    this.backlog.push(queued);
    this.backlogBytes += queued.payload.length;
    if (queued.isLive) this.skipIfBehind(MAX_BACKLOG_MS);
    this.flush();
  }

  private skipIfBehind(maxAgeMs: number): void {
    const [oldest] = this.backlog;
    const isBehind = oldest && (this.backlogBytes > MAX_BACKLOG_BYTES || this.now() - oldest.time > maxAgeMs);
    // A backlog of only snapshots is never dropped, however large or old, since it would be replaced by another
    // snapshot.
    if (isBehind && this.backlog.some(({ header }) => header.type === 'output')) this.skip();
  }

  private skip(): void {
    this.backlog = [];
    this.backlogBytes = 0;
    this.catchUp = { reason: 'skipped', isFlooding: true };
  }

  private flush(): void {
    for (let next = this.backlog[0]; next && this.window.isOpen; next = this.backlog[0]) this.sendNextPiece(next);

    if (this.catchUp) {
      // A snapshot is fetched only when it can be sent at once, so that it is fresh and a frozen client causes no work.
      const hasRoom = this.catchUp.isFlooding ? this.window.undrawnBytes < ACK_BYTES : this.window.isOpen;
      if (this.isFetching || !hasRoom) return;
      this.isFetching = true;
      this.client.fetch(this.catchUp);
    } else if (this.exit && this.backlog.length === 0) {
      this.client.send(this.exit);
      this.exit = undefined;
    }
  }

  private sendNextPiece(queued: QueuedFrame): void {
    const { header, payload, isLive } = queued;
    const length = header.type === 'output' ? cutAfter(payload, PIECE_BYTES) : payload.length;
    queued.payload = payload.subarray(length);
    if (queued.payload.length === 0) this.backlog.shift();
    this.backlogBytes -= length;

    const piece = payload.subarray(0, length);
    let sent = header.type === 'output' && (!isLive || this.client.stripsEffects) ? withoutEffects(piece) : piece;
    if (this.client.stripsFolders) sent = withoutFolders(sent);
    if (header.type === 'output' || !this.catchUp) this.sentOffset = header.offset;
    this.window.onSent(sent.length, this.now());
    this.client.send({ ...header, offset: header.offset - queued.payload.length }, sent);
  }
}
