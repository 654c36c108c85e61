import { JournalWriter } from '@roam/journal/writer';
import { toBytes } from '@roam/protocol/frames';
import { type HolderLaunch, type HolderNotice, JOURNAL_FOLDER } from '@roam/protocol/holder';
import { KIB } from '@roam/protocol/limits';
import type { Size } from '@roam/protocol/terminal';
import { Emulator } from '@roam/terminal/emulator';
import { RECENT_BYTES, RecentOutput } from './recent-output.ts';

/** Heavy output goes to the disk and the server in batches, each sent when it reaches this size or this age. */
const BATCH_BYTES = 64 * KIB;
const BATCH_MS = 4;

/** Output waits this long before the emulator parses it, unless the screen is needed sooner. */
const PARSE_DELAY_MS = 100;

/** After at least `BUSY_BYTES` of output and then `IDLE_MS` without any, the holder frees what memory it can. */
const BUSY_BYTES = 64 * KIB;
const IDLE_MS = 5000;

export type StreamListener = (notice: HolderNotice, payload?: Uint8Array) => void;

/**
 * Sends filtered output to the journal and to the connected peers. The emulator gets the output last, and in large
 * pieces. That way the echo of a key never waits for the emulator, and the emulator can skip most of a flood.
 */
export class OutputStream {
  readonly recent = new RecentOutput();
  readonly journal: JournalWriter;

  private readonly laggingEmulator: Emulator;
  /** How many bytes at the end of `recent` the emulator has not parsed yet. */
  private unparsedBytes = 0;
  private parseTimer: NodeJS.Timeout | undefined;
  private offsetAtLastIdle = 0;
  private readonly idleTimer = setTimeout(() => this.freeMemory(), IDLE_MS);
  private batch = Buffer.allocUnsafeSlow(2 * BATCH_BYTES);
  private batchLength = 0;
  /** How many bytes at the start of the batch the emulator has parsed already. */
  private parsedInBatch = 0;
  private batchTimer: NodeJS.Timeout | undefined;
  private readonly listener: StreamListener;

  constructor({ size, run, resume, historyLimitBytes }: HolderLaunch, listener: StreamListener) {
    this.listener = listener;
    this.laggingEmulator = new Emulator(size);
    this.journal = new JournalWriter({
      folder: JOURNAL_FOLDER,
      offset: resume.offset,
      limitBytes: historyLimitBytes,
      flushPendingOutput: () => this.flush(),
      describeTerminal: () => {
        const emulator = this.parseRecent();
        const firstRow = resume.row + emulator.historyRows;
        return { ...emulator.size, run, firstRow, snapshot: toBytes(emulator.snapshot(0)) };
      },
    });
    this.recent.restartAt(this.offset);
  }

  get size(): Size {
    return this.laggingEmulator.size;
  }

  /** The emulator, brought up to date with all output so far. */
  get emulator(): Emulator {
    this.flush();
    return this.parseRecent();
  }

  get offset(): number {
    return this.journal.offset + this.batchLength;
  }

  write(bytes: Uint8Array): void {
    if (this.batchLength + bytes.length > this.batch.length) this.flush();
    if (bytes.length > this.batch.length) this.batch = Buffer.allocUnsafeSlow(bytes.length);
    this.batch.set(bytes, this.batchLength);
    this.batchLength += bytes.length;
  }

  /** Scrolling depends on the screen, but does not end the batch, because some programs scroll at every line. */
  scrollUp(count: number): void {
    this.parseBatch();
    this.laggingEmulator.scrollUp(count, (output) => {
      this.write(toBytes(output));
      this.parseBatch();
    });
  }

  /** Call this after each read from the PTY. The first output after a pause is sent at once, and what follows is batched. */
  scheduleFlush(): void {
    if (this.batchTimer && this.batchLength < BATCH_BYTES) return;
    this.flush();
    this.batchTimer ??= setTimeout(() => {
      this.batchTimer = undefined;
      if (this.batchLength > 0) this.scheduleFlush();
    }, BATCH_MS);
  }

  /** Ends the current batch, so that the next output, probably the echo of a key, is sent at once. */
  expectEcho(): void {
    this.flush();
    clearTimeout(this.batchTimer);
    this.batchTimer = undefined;
  }

  /** Writes to the journal before telling the peers, so that whatever a client saw survives a crash of the holder. */
  flush(): void {
    if (this.batchLength === 0) return;
    const bytes = this.batch.subarray(0, this.batchLength);
    const unparsed = bytes.subarray(this.parsedInBatch);
    this.batchLength = 0;
    this.parsedInBatch = 0;
    if (this.unparsedBytes + bytes.length > RECENT_BYTES) this.parseRecent();
    this.recent.add(bytes);
    if (bytes.length > RECENT_BYTES) this.parse(unparsed);
    else this.unparsedBytes += unparsed.length;
    this.journal.output(bytes);
    this.listener({ type: 'output', offset: this.offset }, bytes);
    this.parseTimer ??= setTimeout(() => this.parseRecent(), PARSE_DELAY_MS);
  }

  resize({ cols, rows }: Size): void {
    this.emulator.resize({ cols, rows });
    this.journal.resize({ cols, rows });
    this.recent.restartAt(this.offset);
    this.listener({ type: 'resized', offset: this.offset, cols, rows });
  }

  private parseRecent(): Emulator {
    clearTimeout(this.parseTimer);
    this.parseTimer = undefined;
    for (const part of this.recent.last(this.unparsedBytes)) this.parse(part);
    this.unparsedBytes = 0;
    this.idleTimer.refresh();
    return this.laggingEmulator;
  }

  private parseBatch(): void {
    if (this.unparsedBytes > 0) this.parseRecent();
    this.parse(this.batch.subarray(this.parsedInBatch, this.batchLength));
    this.parsedInBatch = this.batchLength;
  }

  private freeMemory(): void {
    if (this.offset - this.offsetAtLastIdle < BUSY_BYTES) return;
    this.offsetAtLastIdle = this.offset;
    this.laggingEmulator.compactScrollback();
    globalThis.gc?.();
  }

  private parse(bytes: Uint8Array): void {
    try {
      this.laggingEmulator.write(bytes);
    } catch (error) {
      // A bug in the emulator may corrupt the screen, but it must not stop the journal or the program.
      console.error(error);
    }
  }
}
