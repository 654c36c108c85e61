import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { segmentPath } from '@roam/journal/files';
import { encodeRecord, offsetAfter } from '@roam/journal/records';
import { Emulator } from '@roam/terminal/emulator';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { readLines } from './lines.ts';
import { openJournal } from './open-journal.ts';
import { readExtent, readRows } from './rows.ts';

const SIZE = { cols: 20, rows: 4 };
const NEW_RUN = 'a new run';
const [ENTER, LEAVE] = ['\x1b[?1049h', '\x1b[?1049l'];

const root = mkdtempSync(join(tmpdir(), 'roam-rowless-'));
afterAll(() => rmSync(root, { recursive: true }));

/** Writes a segment for each piece of output. Returns the journal, and the text that reading all of it must give. */
function writeJournal(pieces: string[]) {
  const folder = mkdtempSync(join(root, 'journal-'));
  const history: string[] = [];
  const newEmulator = () => new Emulator(SIZE, { onHistory: ({ text }) => history.push(text) });
  let emulator = newEmulator();
  let offset = 0;
  let run = 0;
  for (const piece of [NEW_RUN, ...pieces]) {
    const fresh = piece === NEW_RUN;
    if (fresh) {
      history.push(...emulator.normalScreen().map(({ text }) => text));
      emulator = newEmulator();
      run++;
    }
    const screen = { ...SIZE, firstRow: history.length, snapshot: Buffer.from(emulator.snapshot(0)) };
    const start = { type: 'segment', version: 1, run, fresh, offset, time: 0, ...screen } as const;
    const output = {
      type: 'output',
      bytes: Buffer.from(fresh ? '\r' : piece),
      offset: offsetAfter(start),
      time: 0,
    } as const;
    writeFileSync(segmentPath(folder, offset), Buffer.concat([encodeRecord(start), encodeRecord(output)]));
    emulator.write(output.bytes);
    offset = offsetAfter(output);
  }
  const whole = openJournal({ folder });
  const segmentsRead = new Set<number>();
  const read = (segment: number, from?: number) => {
    segmentsRead.add(segment);
    return whole.read(segment, from);
  };
  const rows = [...history, ...emulator.normalScreen().map(({ text }) => text)].map((text) => text.trimEnd());
  return { journal: { ...whole, read }, segmentsRead, rows, end: offset };
}

const linesOf = (journal, query) =>
  [...readLines(journal, query)]
    .map((piece) => piece?.text ?? '')
    .join('')
    .split('\n')
    .slice(0, -1);

const frames = Array.from({ length: 200 }, (_, index) => `\x1b[HFrame ${index}`);
const fullScreen = writeJournal(['1\r\n2\r\n3\r\n4\r\n5\r\n6', ENTER, ...frames]);
const ALL_LINES = ['1', '2', '3', '4', '5', '6', 'Frame 199'];

test.each([
  ['all lines', (journal) => linesOf(journal, {}), ALL_LINES],
  ['the lines from a row on', (journal) => linesOf(journal, { from: 2 }), ALL_LINES.slice(2)],
  ['the last lines', (journal) => linesOf(journal, { lines: 100 }), ALL_LINES],
  ['rows', (journal) => readRows(journal, { from: 0, count: 100 }).length, 6],
  ['the extent', (journal) => readExtent(journal, { since: 30, until: fullScreen.end }).end, 6],
])("reading %s skips a full-screen program's output", (_name, read, expected) => {
  fullScreen.segmentsRead.clear();
  expect(read(fullScreen.journal)).toEqual(expected);
  expect(fullScreen.segmentsRead.size).toBeLessThanOrEqual(4);
});

test('no row is lost or repeated where parts are skipped', () => {
  const piece = fc.constantFrom(
    'a\r\n',
    'b\r\nc\r\nd\r\ne\r\nf\r\n',
    '\x1b[Hg',
    '\x1b[H\x1b[2J',
    ENTER,
    LEAVE,
    NEW_RUN,
  );
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 14, size: 'max' }),
      fc.nat(12),
      fc.boolean(),
      (pieces, count, hasJustBegun) => {
        const { journal, rows } = writeJournal([...pieces, LEAVE, ...(hasJustBegun ? [''] : [])]);
        expect(linesOf(journal, {})).toEqual(rows);
        expect(linesOf(journal, { from: count })).toEqual(rows.slice(count));
        expect(linesOf(journal, { before: count })).toEqual(rows.slice(0, count));
        expect(linesOf(journal, { lines: count + 1 })).toEqual(rows.slice(-count - 1));
        const read = readRows(journal, { from: 0, count: 1000 });
        expect(read.map(({ spans }) => spans.map(({ text }) => text).join(''))).toEqual(rows);
      },
    ),
    { seed: 1, numRuns: 80 },
  );
});
