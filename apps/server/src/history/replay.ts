import { type JournalRecord, missingBefore, offsetAfter, type SegmentStart } from '@roam/journal/records';
import { DEFAULT_SIZE, type Size } from '@roam/protocol/terminal';
import { Emulator, type Row, type RowFormat } from '@roam/terminal/emulator';
import type { Journal } from './journal.ts';

export interface ReplayOptions {
  format?: RowFormat;
  /** Stop before this offset, though the journal grows. */
  until?: number;
  /** Keep one terminal from segment to segment, for its scrollback. Otherwise each starts from its own snapshot. */
  keepScrollback?: boolean;
  onRow?(row: Row, number: number): void;
  wantsRow?(number: number): boolean;
  onChapter?(firstRow: number): void;
  /** Must call `resize`. */
  aroundResize?(resize: () => void): void;
  /** `emulator` has played the record by now, unless it is output. */
  onRecord?(record: JournalRecord, emulator: Emulator): void;
  /** Output is missing here: it was dropped at the size cap, never written, or damaged. */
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
  /** The screen is unknown until the next segment's snapshot, which takes no offset and so may lie at the very end. */
  private isBrokenOff = false;
  /** Output is parsed in long runs, most of which the emulator can pass over. */
  private unparsed: Uint8Array[] = [];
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

  /** Plays what is new of one segment. Returns false if nothing was. */
  step(): boolean {
    const { until = Number.POSITIVE_INFINITY } = this.options;
    if (this.offset >= until && !(this.isBrokenOff && this.segment <= until)) return false;

    // Looked up first: once a later segment exists, this one is complete.
    const findNext = () => this.segments.find((start) => start > this.segment);
    if (findNext() === undefined) this.segments = this.journal.segments();
    const next = findNext();

    const { records, position } = this.journal.read(this.segment, this.position);
    for (const record of records) {
      const mends = this.isBrokenOff && record.type === 'segment' && offsetAfter(record) === until;
      if (record.offset < until || mends) this.play(cutAt(record, until));
    }
    this.parse();
    this.position = next === undefined ? position : 0;
    this.segment = next ?? this.segment;
    return next !== undefined || records.length > 0;
  }

  finish(): this {
    while (this.step());
    return this;
  }

  private play(record: JournalRecord): void {
    const missing = missingBefore(record, this.offset);
    if (missing > 0 || record.type !== 'output') this.parse();
    if (missing > 0) this.breakOff(missing, 'lost');
    this.offset = offsetAfter(record);

    if (record.type === 'output') this.unparsed.push(record.bytes);
    const { aroundResize = (resize) => resize() } = this.options;
    if (record.type === 'resize') aroundResize(() => this.emulator.resize(record));
    if (record.type === 'gap') this.breakOff(record.length, 'unwritten');
    if (record.type === 'segment') this.openSegment(record);
    this.options.onRecord?.(record, this.emulator);
  }

  private parse(): void {
    if (this.unparsed.length > 0) this.emulator.write(Buffer.concat(this.unparsed.splice(0)));
  }

  private openSegment(start: SegmentStart): void {
    this.isBrokenOff = false;
    if (start.fresh) this.retireScreen();
    else if (this.options.keepScrollback && this.hasStarted) return;
    this.hasStarted = true;
    this.firstRow = start.firstRow;
    this.emulator = this.newEmulator(start);
    this.emulator.write(start.snapshot);
  }

  private breakOff(bytes: number, cause: 'unwritten' | 'lost'): void {
    this.retireScreen();
    this.hasStarted = false;
    this.isBrokenOff = true;
    this.options.onMissing?.(bytes, cause);
  }

  /** What was on the screen when a run ended, or the record broke off, is history too. */
  private retireScreen(): void {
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

function cutAt(record: JournalRecord, until: number): JournalRecord {
  const isCut = record.type === 'output' && offsetAfter(record) > until;
  return isCut ? { ...record, bytes: record.bytes.subarray(0, until - record.offset) } : record;
}
