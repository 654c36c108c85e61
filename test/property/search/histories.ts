// Generates journals with many tiny segments, so that most lines are near the end of one.

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { compressedPath, segmentPath } from '../../../packages/journal/src/files.ts';
import { encodeRecord, offsetAfter } from '../../../packages/journal/src/records.ts';
import { Emulator } from '../../../packages/terminal/src/emulator.ts';

export const START_TIME = Date.UTC(2026, 0, 1);

/** Words whose letters have unusual cases: the Kelvin sign, a long s, a final sigma, a sharp s, Deseret and Cherokee. */
export const WORDS = [
  ...['quince', 'QUINCE', 'Kelvin', '\u212aELVIN', 'ſtate', 'STATE', 'οδός', 'ΟΔΌΣ', 'straße', 'STRAẞE', 'İıIi'],
  ...[
    '𐐀𐐁𐐂𐐃',
    '𐐨𐐩𐐪𐐫',
    'ᎠᎡᎢᎣ',
    'ꭰꭱꭲꭳ',
    '日本語の文章',
    'a.c[x]',
    '12345',
    'src/very/long/path/to/a/file.ts',
    '│',
    'e\u0301tude',
  ],
];

const word = fc.constantFrom(...WORDS);
const phrase = fc.array(word, { minLength: 1, maxLength: 6 }).map((words) => words.join(' '));
const size = fc.record({ cols: fc.integer({ min: 12, max: 40 }), rows: fc.integer({ min: 2, max: 6 }) });

const step = fc.oneof(
  { weight: 12, arbitrary: phrase.map((text) => ({ print: `${text}\r\n` })) },
  { weight: 4, arbitrary: phrase.map((print) => ({ print })) },
  {
    weight: 3,
    arbitrary: fc
      .constantFrom('\r\n', '\r', '\x1b[A', '\x1b[2K', '\x1b[31m', '\x1b[H\x1b[2J', '\x1b[?1049h', '\x1b[?1049l', '  ')
      .map((print) => ({ print })),
  },
  { weight: 3, arbitrary: fc.constantFrom(300, 5000, 86_400_000).map((wait) => ({ wait })) },
  { weight: 5, arbitrary: fc.boolean().map((compress) => ({ segment: { compress } })) },
  { weight: 1, arbitrary: size.map((resize) => ({ resize })) },
  {
    weight: 2,
    arbitrary: fc.constantFrom({ respawn: true }, { cutoff: true }, { print: '\x1b[?1049h', cutoff: true }),
  },
);

export const steps = fc.array(step, { maxLength: 50, size: 'max' });
export const histories = fc.record({ size, steps });

/** Writes a journal as a holder would, but at the times and with the segments that the steps ask for. */
export class JournalBuilder {
  time = START_TIME;
  /** A share link's cutoff for each `cutoff` step. */
  readonly cutoffs = [];
  readonly folder: string;
  private emulator: Emulator;
  private firstRow = 0;
  private run = 1;
  private offset = 0;
  private segment = 0;
  private records: Buffer[] = [];

  constructor(sessionFolder: string, size = { cols: 40, rows: 5 }) {
    this.folder = join(sessionFolder, 'journal');
    mkdirSync(this.folder, { recursive: true });
    this.emulator = new Emulator(size, { scrollback: 0 });
    this.openSegment(true);
  }

  play(...steps): this {
    for (const { print, wait, segment, resize, respawn, cutoff } of steps) {
      this.time += wait ?? 0;
      if (print) {
        this.emulator.write(print);
        this.add({ type: 'output', bytes: Buffer.from(print) });
      }
      if (resize) {
        this.emulator.resize(resize);
        this.add({ type: 'resize', ...resize });
      }
      if (cutoff) this.cutoffs.push({ ...this.screen(), offset: this.offset, time: this.time });
      if ((segment || respawn) && this.offset > this.segment) this.nextSegment(segment?.compress, respawn);
    }
    writeFileSync(segmentPath(this.folder, this.segment), Buffer.concat(this.records));
    return this;
  }

  private nextSegment(compress = false, isNewRun = false): void {
    const data = Buffer.concat(this.records);
    if (compress) {
      writeFileSync(compressedPath(this.folder, this.segment), gzipSync(data));
      rmSync(segmentPath(this.folder, this.segment), { force: true });
    } else {
      writeFileSync(segmentPath(this.folder, this.segment), data);
    }
    if (isNewRun) {
      this.firstRow = this.screen().firstRow + this.emulator.normalScreen().length;
      this.emulator = new Emulator(this.emulator.size, { scrollback: 0 });
      this.run++;
    }
    this.openSegment(isNewRun);
  }

  private screen() {
    const { emulator } = this;
    return { ...emulator.size, firstRow: this.firstRow + emulator.historyRows, snapshot: emulator.snapshot(0) };
  }

  private openSegment(fresh: boolean): void {
    const { snapshot, ...screen } = this.screen();
    this.segment = this.offset;
    this.records = [];
    this.add({ type: 'segment', version: 1, ...screen, snapshot: Buffer.from(snapshot), run: this.run, fresh });
  }

  private add(content): void {
    const record = { ...content, offset: this.offset, time: this.time };
    this.records.push(encodeRecord(record));
    this.offset = offsetAfter(record);
  }
}
