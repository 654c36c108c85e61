import { type JournalRecord, missingBefore, offsetAfter, type SegmentStart } from '@roam/journal/records';
import { DEFAULT_SIZE, type Size } from '@roam/protocol/terminal';
import { Emulator, type Row, type RowFormat } from '@roam/terminal/emulator';
import type { Journal } from './journal.ts';

export interface ReplayOptions {
  format?: RowFormat;
  /** Stop before this offset, even if the journal goes on. */
  until?: number;
  /** Use one emulator for all segments, to keep its scrollback. By default each segment starts from its own snapshot. */
  keepScrollback?: boolean;
  /** These three are the emulator's history callbacks, with row numbers added. */
  onRow?(row: Row, number: number): void;
  wantsRow?(number: number): boolean;
  onChapter?(firstRow: number): void;
  /** Wraps each resize, and must call `resize`. */
  aroundResize?(resize: () => void, replay: Replay): void;
  /** Called for each record. The emulator has applied the record by then, unless it is output, which is batched. */
  onRecord?(record: JournalRecord, emulator: Emulator): void;
  /** A batch of output spans at most this long. By default a whole segment is one batch, which is fastest. */
  batchMs?: number;
  /** Called when the emulator has parsed a batch of output. */
  onBatch?(replay: Replay): void;
  /** Called where output is missing. It is `unwritten` if the disk failed, and `lost` if it was dropped or damaged. */
  onMissing?(bytes: number, cause: 'unwritten' | 'lost'): void;
}

/** Plays a journal into an emulator, a segment at a time. */
export class Replay {
  emulator: Emulator;
  /** The offset after the last record played. */
  offset: number;

  private firstRow = 0;
  private segments: number[];
  private segment: number;
  private position = 0;
  private hasStarted = false;
  /** Output is missing, so the screen is unknown until the next segment's snapshot. */
  private isScreenLost = false;
  /** Output is collected and parsed in large pieces, because the emulator can skip most of a large piece. */
  private unparsed: Uint8Array[] = [];
  private unparsedSince = 0;
  private readonly journal: Journal;
  private readonly options: ReplayOptions;

  constructor(journal: Journal, startSegment: number, options: ReplayOptions = {}) {
    this.journal = journal;
    this.options = options;
    this.segments = [];
    this.segment = startSegment;
    this.offset = startSegment;
    this.emulator = this.newEmulator(DEFAULT_SIZE);
  }

  /** The number of the screen's top row. */
  get nextRow(): number {
    return this.firstRow + this.emulator.historyRows;
  }

  /** Plays the records of the current segment that have not been played yet. Returns false at the end of the journal. */
  step(): boolean {
    const { until = Number.POSITIVE_INFINITY } = this.options;
    if (this.offset >= until && !(this.isScreenLost && this.segment <= until)) return false;

    // The next segment is looked up before this one is read. If it exists, this one is complete, and the read misses nothing.
    const findNext = () => this.segments.find((start) => start > this.segment);
    if (findNext() === undefined) this.segments = this.journal.segments();
    const next = findNext();

    const { records, position } = this.journal.read(this.segment, this.position);
    for (const record of records) {
      // A snapshot takes up no offset, so the one that restores a lost screen may lie exactly at `until`.
      const restoresScreen = this.isScreenLost && record.type === 'segment' && offsetAfter(record) === until;
      if (record.offset < until || restoresScreen) this.play(truncateAt(record, until));
    }
    this.parse();
    this.position = next === undefined ? position : 0;
    this.segment = next ?? this.segment;
    return next !== undefined || records.length > 0;
  }

  /** Plays to the end. */
  finish(): this {
    let hasMore = true;
    while (hasMore) hasMore = this.step();
    return this;
  }

  private play(record: JournalRecord): void {
    const missing = missingBefore(record, this.offset);
    const isBatchOver = Math.abs(record.time - this.unparsedSince) > (this.options.batchMs ?? Number.POSITIVE_INFINITY);
    if (missing > 0 || record.type !== 'output' || isBatchOver) this.parse();
    if (this.unparsed.length === 0) this.unparsedSince = record.time;
    if (missing > 0) this.skipMissingOutput(missing, 'lost');
    this.offset = offsetAfter(record);

    if (record.type === 'output') this.unparsed.push(record.bytes);
    const { aroundResize = (resize) => resize() } = this.options;
    if (record.type === 'resize') aroundResize(() => this.emulator.resize(record), this);
    if (record.type === 'gap') this.skipMissingOutput(record.length, 'unwritten');
    if (record.type === 'segment') this.openSegment(record);
    this.options.onRecord?.(record, this.emulator);
  }

  private parse(): void {
    if (this.unparsed.length === 0) return;
    this.emulator.write(Buffer.concat(this.unparsed.splice(0)));
    this.options.onBatch?.(this);
  }

  private openSegment(start: SegmentStart): void {
    this.isScreenLost = false;
    if (start.fresh) this.moveScreenToHistory();
    else if (this.options.keepScrollback && this.hasStarted) return;
    this.hasStarted = true;
    this.firstRow = start.firstRow;
    this.emulator = this.newEmulator(start);
    this.emulator.write(start.snapshot);
  }

  private skipMissingOutput(bytes: number, cause: 'unwritten' | 'lost'): void {
    this.moveScreenToHistory();
    this.hasStarted = false;
    this.isScreenLost = true;
    this.options.onMissing?.(bytes, cause);
  }

  /** When a run ends or output is missing, what was on the screen becomes history. A terminal reset does that. */
  private moveScreenToHistory(): void {
    this.emulator.write('\x1bc');
  }

  private newEmulator(size: Size): Emulator {
    const { format, keepScrollback, onRow, wantsRow, onChapter } = this.options;
    return new Emulator(size, {
      format,
      scrollback: keepScrollback ? undefined : 0,
      onHistory: onRow && ((row) => onRow(row, this.nextRow - 1)),
      wantsRow: wantsRow && (() => wantsRow(this.nextRow - 1)),
      onChapter: () => onChapter?.(this.nextRow),
    });
  }
}

function truncateAt(record: JournalRecord, until: number): JournalRecord {
  const isCut = record.type === 'output' && offsetAfter(record) > until;
  return isCut ? { ...record, bytes: record.bytes.subarray(0, until - record.offset) } : record;
}
