import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { EventLogWriter } from './event-log.ts';
import { writeEventSummary } from './event-summary.ts';
import { eventLogPath } from './files.ts';
import { readEvents, readLastEvent, scanEvents } from './reader.ts';
import { decodeRecords, encodeEvent, encodeRecord } from './records.ts';

const counter = vi.hoisted(() => ({ bytesRead: 0 }));
vi.mock('node:fs', async (importOriginal) => {
  const fs = await importOriginal<typeof import('node:fs')>();
  const readSync = (...args: Parameters<typeof fs.readSync>) => {
    const length = fs.readSync(...args);
    counter.bytesRead += length;
    return length;
  };
  return { ...fs, readSync };
});

const LIMITS = { keptBytes: 8000, keptUnreadBytes: 64_000, keptStartsAndExits: 10 };

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'roam-events-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

const hook = (number: number, size = 100) =>
  ({ type: 'hook', payload: 'x'.repeat(size), number, offset: 0, time: number }) as const;
const range = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
const numbersAfter = (after: number) => [...scanEvents(folder, after)].flat().map(({ number }) => number);
const logSize = () => statSync(eventLogPath(folder)).size;

test('the events after any number are found, whatever their sizes, and in spite of gaps and damage', () => {
  const entry = fc.record({
    step: fc.constantFrom(1, 1, 1, 7),
    size: fc.constantFrom(0, 90, 900, 9000, 200_000),
    isCut: fc.nat(9),
  });
  fc.assert(
    fc.property(fc.array(entry, { maxLength: 60, size: 'max' }), fc.nat(150), (entries, after) => {
      let number = 0;
      const records = entries.map(({ step, size, isCut }) => {
        number += step;
        return encodeEvent(hook(number, size)).subarray(0, isCut === 0 ? -5 : undefined);
      });
      writeFileSync(eventLogPath(folder), Buffer.concat(records));
      const all = readEvents(folder).map((event) => event.number);
      expect(numbersAfter(after)).toEqual(all.filter((other) => other > after));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('reading the newest events of a long log costs no more than in a short one', () => {
  const [short, long] = [1000, 50_000].map((count) => {
    writeFileSync(eventLogPath(folder), Buffer.concat(range(1, count).map((number) => encodeEvent(hook(number)))));
    counter.bytesRead = 0;
    expect(numbersAfter(count - 50)).toEqual(range(count - 49, count));
    expect(readLastEvent(folder)?.number).toBe(count);
    return counter.bytesRead;
  });
  expect(short).toBeGreaterThan(0);
  expect(long).toBeLessThan(1.2 * short);
});

test('a log in a later format is refused, even if only its end is wanted', () => {
  writeFileSync(eventLogPath(folder), encodeRecord({ type: 'event-log', version: 3, offset: 0, time: 0 }));
  for (const number of range(1, 100)) appendFileSync(eventLogPath(folder), encodeEvent(hook(number)));
  expect(() => numbersAfter(99)).toThrow('format 3');
});

/** Writes runs of 100 events. With `isFollowed`, a server keeps its summary up to date. Returns the log's largest size. */
async function writeRuns(runs: number, isFollowed: boolean): Promise<number> {
  let largest = 0;
  for (const run of range(1, runs)) {
    const writer = new EventLogWriter(folder, LIMITS);
    const stamp = (index: number) => ({ number: (run - 1) * 100 + index, offset: 0, time: run });
    writer.append({ type: 'start', run, pid: 1, ...stamp(1) });
    for (const index of range(2, 99)) {
      writer.append({ ...hook(0), ...stamp(index) });
      // Until this point, events are appended while the log is being trimmed.
      if (index % 10 !== 9) continue;
      largest = Math.max(largest, logSize());
      await writer.whenIdle();
      if (isFollowed) writeEventSummary(folder, { lastEvent: stamp(index).number });
    }
    writer.append({ type: 'exit', run, code: 0, ...stamp(100) });
  }
  return largest;
}

test('a log that a server follows stays bounded, and keeps its newest events and its latest starts and exits', async () => {
  expect(await writeRuns(8, true)).toBeLessThan(3 * LIMITS.keptBytes);
  const events = readEvents(folder);
  const firstHook = events.findIndex(({ type }) => type === 'hook');
  expect(events.slice(0, firstHook).map(({ number }) => number)).toEqual([
    300, 301, 400, 401, 500, 501, 600, 601, 700, 701,
  ]);
  expect(events.slice(firstHook).map(({ number }) => number)).toEqual(range(events[firstHook].number, 800));
  expect(logSize()).toBeGreaterThan(LIMITS.keptBytes);
  expect(decodeRecords(readFileSync(eventLogPath(folder))).records[0]).toMatchObject({ type: 'event-log', version: 2 });
  expect(readdirSync(folder).sort()).toEqual(['events.log', 'summary.json']);
});

test('events that no server has read stay for much longer', async () => {
  writeEventSummary(folder, { lastEvent: 150 });
  await writeRuns(5, false);
  expect(numbersAfter(150)).toEqual(range(151, 500));
  expect(numbersAfter(0).length).toBeLessThan(450);
});

test('even a log that no server reads is bounded', async () => {
  expect(await writeRuns(12, false)).toBeLessThan(2.1 * LIMITS.keptUnreadBytes);
  expect(numbersAfter(950)).toEqual(range(951, 1200));
});

test('a holder whose program has exited does not replace the log that the next run writes to', async () => {
  writeEventSummary(folder, { lastEvent: 200 });
  writeFileSync(eventLogPath(folder), Buffer.concat(range(1, 200).map((number) => encodeEvent(hook(number)))));
  const old = new EventLogWriter(folder, LIMITS);
  old.append(hook(201, 2000));
  old.append({ type: 'exit', run: 1, code: 0, number: 202, offset: 0, time: 0 });
  const next = new EventLogWriter(folder);
  next.append(hook(203));
  await old.whenIdle();
  next.append(hook(204));
  expect(numbersAfter(200)).toEqual(range(201, 204));
});
