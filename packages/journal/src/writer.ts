import { mkdirSync } from 'node:fs';
import { KIB, MIB } from '@roam/protocol/limits';
import type { Size } from '@roam/protocol/terminal';
import { AppendQueue } from './append-queue.ts';
import { Archive } from './archive.ts';
import { segmentPath } from './files.ts';
import { encodeRecord, JOURNAL_VERSION, type JournalRecord, offsetAfter, type SegmentStart } from './records.ts';

/** Each segment can be replayed alone, so this size limits the work of reading from any point in history. */
const SEGMENT_BYTES = MIB;

/** How much may wait in memory for a failing disk. Output beyond that is lost, and recorded as a gap. */
const MAX_BACKLOG_BYTES = 8 * MIB;

export interface WriterOptions {
  folder: string;
  /** The offset at which the previous run ended. */
  offset: number;
  /** The oldest segments are dropped once the newer ones hold this much output. */
  limitBytes: number;
  /** Returns the terminal's state after all the output that the writer has been given. */
  describeTerminal(): Omit<SegmentStart, 'fresh'>;
  /** Must give the writer any output that the caller is still holding. Called before a segment starts after a failure. */
  flushPendingOutput(): void;
}

/** Writes one run's output and resizes. A failing disk never makes it throw, and never makes the program wait. */
export class JournalWriter {
  offset: number;

  private segment: number;
  private path = '';
  private segmentBytes = 0;
  private gapStart: number | undefined;
  private readonly queue = new AppendQueue(() => this.endGap());
  /** Records are encoded here, because in a holder each large allocation is a call to the kernel. */
  private readonly scratch = Buffer.allocUnsafeSlow(96 * KIB);
  private readonly archive: Archive;
  private readonly options: WriterOptions;

  constructor(options: WriterOptions) {
    mkdirSync(options.folder, { recursive: true, mode: 0o700 });
    this.options = options;
    this.offset = options.offset;
    this.segment = options.offset;
    this.archive = new Archive(options.folder, options.limitBytes);
    this.openSegment(true);
  }

  output(bytes: Uint8Array): void {
    this.add({ type: 'output', bytes, offset: this.offset, time: Date.now() });
  }

  resize({ cols, rows }: Size): void {
    this.add({ type: 'resize', cols, rows, offset: this.offset, time: Date.now() });
  }

  /** Waits for the disk and for compression, and returns whether everything is written. */
  async flush(): Promise<boolean> {
    const isWritten = this.queue.flush();
    await Promise.all([this.queue.sync(), this.archive.whenIdle()]);
    return isWritten;
  }

  /** If someone deleted the open segment, starts a new one from the current screen. */
  restartIfDeleted(): void {
    if (!this.queue.closeIfDeleted()) return;
    mkdirSync(this.options.folder, { recursive: true, mode: 0o700 });
    this.options.flushPendingOutput();
    this.openSegment(false);
  }

  private add(record: JournalRecord): void {
    if (this.queue.waitingBytes > MAX_BACKLOG_BYTES) this.gapStart ??= this.offset;
    this.offset = offsetAfter(record);
    if (this.gapStart !== undefined) return;
    this.segmentBytes += this.write(record);
    if (this.segmentBytes >= SEGMENT_BYTES) this.openSegment(false);
  }

  private endGap(): void {
    if (this.gapStart === undefined) return;
    this.options.flushPendingOutput();
    const gap = { offset: this.gapStart, length: this.offset - this.gapStart };
    this.gapStart = undefined;
    this.write({ type: 'gap', ...gap, time: Date.now() });
    this.openSegment(false);
  }

  private openSegment(fresh: boolean): void {
    const closed = this.segment;
    const { offset } = this;
    const start = { version: JOURNAL_VERSION, ...this.options.describeTerminal(), fresh };
    const record: JournalRecord = { type: 'segment', ...start, offset, time: Date.now() };
    this.segment = offset;
    this.path = segmentPath(this.options.folder, offset);
    this.segmentBytes = 0;
    this.offset = offsetAfter(record);
    this.write(record, fresh ? undefined : () => this.archive.add(closed, offset));
  }

  private write(record: JournalRecord, onWritten?: () => void): number {
    const encoded = encodeRecord(record, this.scratch);
    this.queue.append(this.path, encoded, onWritten);
    return encoded.length;
  }
}
