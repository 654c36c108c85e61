import { mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { EventLogWriter } from './event-log.ts';
import { compressedPath, eventLogPath, listSegments, segmentPath } from './files.ts';
import { readLastEvent, readSegment } from './reader.ts';
import { decodeRecords, encodeRecord, offsetAfter } from './records.ts';
import { JournalWriter } from './writer.ts';

const MIB = 2 ** 20;
let root: string;
let folder: string;
beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'roam-journal-'));
  folder = join(root, 'journal');
});
afterEach(() => rmSync(root, { recursive: true }));

function open(options) {
  const describeTerminal = () => ({ cols: 80, rows: 24, run: 1, firstRow: 7, snapshot: Buffer.from('screen') });
  return new JournalWriter({
    folder,
    offset: 0,
    limitBytes: 100 * MIB,
    describeTerminal,
    flushPendingOutput() {},
    ...options,
  });
}

function fill(writer, megabytes) {
  for (let count = 0; count < megabytes * 16; count++) writer.output(Buffer.alloc(MIB / 16, `${count} `));
}

const readAll = () => listSegments(folder).flatMap((offset) => readSegment(folder, offset).records);

function expectUnbroken(records, end) {
  expect(records.map(offsetAfter)).toEqual([...records.slice(1).map(({ offset }) => offset), end]);
}

test('format 1 has these bytes', () => {
  const record = encodeRecord({ type: 'output', offset: 258, time: 0x0102030405, bytes: Buffer.from('hi') });
  expect(record.toString('hex')).toBe('ff524afe7bf2803702000000020000000001020001020304056869');
});

test('each segment starts with what it needs to be replayed alone, and closed segments are compressed', async () => {
  const writer = open();
  fill(writer, 3);
  writer.resize({ cols: 10, rows: 5 });
  await writer.flush();

  expect(readdirSync(folder).map((name) => name.slice(16))).toEqual(['.seg.gz', '.seg.gz', '.seg.gz', '.seg']);
  for (const offset of listSegments(folder)) {
    const [first] = readSegment(folder, offset).records;
    expect(first).toMatchObject({ type: 'segment', version: 1, offset, firstRow: 7, cols: 80, fresh: offset === 0 });
    expect(`${first.snapshot}`).toBe('screen');
  }
  expectUnbroken(readAll(), 1 + 3 * MIB + 1);
});

test('the size cap drops the oldest segments, including those of earlier runs', async () => {
  const first = open();
  fill(first, 3);
  await first.flush();
  const second = open({ offset: first.offset, limitBytes: 2 * MIB });
  fill(second, 3);
  await second.flush();
  expect(second.offset - listSegments(folder)[0]).toBe(2 * MIB);
});

test('with a failing disk, a limited backlog is kept and the rest is recorded as a gap', async () => {
  const writer = open();
  renameSync(folder, `${folder}.away`);
  fill(writer, 20);
  expect(await writer.flush()).toBe(false);

  renameSync(`${folder}.away`, folder);
  expect(await writer.flush()).toBe(true);
  writer.output(Buffer.from('after'));
  const records = readAll();
  expectUnbroken(records, writer.offset);
  expect(Math.round(records.find(({ type }) => type === 'gap').length / MIB)).toBe(11);
  expect(records.slice(-3).map(({ type }) => type)).toEqual(['gap', 'segment', 'output']);
});

test('damage loses only the records that it touches', () => {
  const encoded = Array.from({ length: 20 }, (_, offset) =>
    encodeRecord({ type: 'output', offset, time: 0, bytes: Buffer.from('12345') }),
  );
  const [{ length }] = encoded;
  const property = fc.property(fc.nat(20 * length - 1), fc.integer({ min: 1, max: 255 }), (at, flip) => {
    const data = Buffer.concat(encoded);
    data[at] ^= flip;
    const kept = decodeRecords(data).records.map(({ offset }) => offset);
    expect(kept).toEqual([...encoded.keys()].filter((index) => index !== Math.floor(at / length)));
    expect(decodeRecords(Buffer.concat(encoded).subarray(0, at)).records).toHaveLength(Math.floor(at / length));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('the start of a truncated compressed segment can still be read', async () => {
  const writer = open();
  fill(writer, 1);
  await writer.flush();
  const compressed = readFileSync(compressedPath(folder, 0));
  writeFileSync(compressedPath(folder, 0), compressed.subarray(0, compressed.length * 0.6));
  expect(readSegment(folder, 0).records.length).toBeGreaterThan(5);
});

test('a newer format is refused, with its number in the error', () => {
  mkdirSync(folder);
  const record = { type: 'segment', version: 2, offset: 0, time: 0, snapshot: Buffer.alloc(0) };
  writeFileSync(segmentPath(folder, 0), encodeRecord(record));
  expect(() => readSegment(folder, 0)).toThrow('format 2');
});

test('the event log continues after a partial write, and a large last event is found', () => {
  mkdirSync(folder);
  const hook = (number) => ({ type: 'hook', payload: 'x'.repeat(100_000), number, offset: 0, time: 0 });
  new EventLogWriter(folder).append(hook(1));
  writeFileSync(eventLogPath(folder), readFileSync(eventLogPath(folder)).subarray(0, -10));
  new EventLogWriter(folder).append(hook(2));
  expect(readLastEvent(folder)).toEqual(hook(2));
});
