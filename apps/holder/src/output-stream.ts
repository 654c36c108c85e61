import { JournalWriter } from '@roam/journal/writer';
import { toBytes } from '@roam/protocol/frames';
import { type HolderLaunch, type HolderNotice, JOURNAL_FOLDER } from '@roam/protocol/holder';
import { KIB } from '@roam/protocol/limits';
import type { Size } from '@roam/protocol/terminal';
import { Emulator } from '@roam/terminal/emulator';
import { RECENT_BYTES, RecentOutput } from './recent-output.ts';

/** A flood goes to the disk and the server in batches of this size, or after this long. */
const BATCH_BYTES = 64 * KIB;
const BATCH_MS = 4;

/** Output waits this long to be parsed, unless the screen is needed sooner. */
const PARSE_MS = 100;

/** After this much output, and then this long with none, the holder gives back the memory that it can. */
const BUSY_BYTES = 64 * KIB;
const REST_MS = 5000;

export type StreamListener = (notice: HolderNotice, payload?: Uint8Array) => void;

/**
 * Filtered output on its way to the journal and to whoever watches. The emulator gets it last, and in large pieces, so
 * an echo does not wait for it and it can pass over most of a flood.
 */
export class OutputStream {
  readonly recent = new RecentOutput();
  readonly journal: JournalWriter;

  private readonly lagging: Emulator;
  /** How much of the end of `recent` the emulator has not had yet. */
  private unparsedBytes = 0;
  private parseTimer: NodeJS.Timeout | undefined;
  private restedOffset = 0;
  private readonly restTimer = setTimeout(() => this.rest(), REST_MS);
  private batch = Buffer.allocUnsafeSlow(2 * BATCH_BYTES);
  private batchLength = 0;
  private timer: NodeJS.Timeout | undefined;
  private readonly listener: StreamListener;

  constructor({ size, run, resume, historyLimitBytes }: HolderLaunch, listener: StreamListener) {
    this.listener = listener;
    this.lagging = new Emulator(size);
    this.journal = new JournalWriter({
      folder: JOURNAL_FOLDER,
      offset: resume.offset,
      limitBytes: historyLimitBytes,
      catchUp: () => this.flush(),
      describeTerminal: () => {
        const emulator = this.parseRecent();
        const firstRow = resume.row + emulator.historyRows;
        return { ...emulator.size, run, firstRow, snapshot: toBytes(emulator.snapshot(0)) };
      },
    });
    this.recent.restartAt(this.offset);
  }

  get size(): Size {
    return this.lagging.size;
  }

  /** The terminal after all output so far. */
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

  /** Call after each read. The first output after a pause leaves at once; what follows it closely is batched. */
  pace(): void {
    if (this.timer && this.batchLength < BATCH_BYTES) return;
    this.flush();
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      if (this.batchLength > 0) this.pace();
    }, BATCH_MS);
  }

  /** Lets the next output leave at once, as the echo of a key should. */
  expectEcho(): void {
    this.flush();
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  /** The journal comes first, so that whatever a client saw survives the holder. */
  flush(): void {
    if (this.batchLength === 0) return;
    const bytes = this.batch.subarray(0, this.batchLength);
    this.batchLength = 0;
    if (this.unparsedBytes + bytes.length > RECENT_BYTES) this.parseRecent();
    this.recent.add(bytes);
    if (bytes.length > RECENT_BYTES) this.parse(bytes);
    else this.unparsedBytes += bytes.length;
    this.journal.output(bytes);
    this.listener({ type: 'output', offset: this.offset }, bytes);
    this.parseTimer ??= setTimeout(() => this.parseRecent(), PARSE_MS);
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
    this.restTimer.refresh();
    return this.lagging;
  }

  private rest(): void {
    if (this.offset - this.restedOffset < BUSY_BYTES) return;
    this.restedOffset = this.offset;
    this.lagging.setScrollbackAside();
    globalThis.gc?.();
  }

  private parse(bytes: Uint8Array): void {
    try {
      this.lagging.write(bytes);
    } catch (error) {
      // A fault in the emulator may spoil the screen, but the record and the program go on.
      console.error(error);
    }
  }
}
