// When the server indexes which session.

import { EventEmitter } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { segmentPath } from '@roam/journal/files';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { Clock, SYSTEM_TIME } from '../platform/clock.ts';
import { keepSearchIndexCurrent } from './search-indexing.ts';

const HOUR_MS = 3_600_000;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Running sessions with these ids, each with one segment. `indexed` gets the id of each session that is indexed. */
function watch(...ids: string[]) {
  const root = mkdtempSync(join(tmpdir(), 'roam-indexing-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const all = ids.map((id) => Object.assign(new EventEmitter(), { id, isAlive: true }));
  let offset = 0;
  function addSegment(id: string): void {
    const folder = join(root, id, 'journal');
    mkdirSync(folder, { recursive: true });
    writeFileSync(segmentPath(folder, offset++), '');
    utimesSync(folder, new Date(), new Date());
  }
  for (const id of ids) addSegment(id);

  const indexed: string[] = [];
  const get = (id: string) => all.find((session) => session.id === id);
  keepSearchIndexCurrent({
    home: { session: (id) => join(root, id) },
    sessions: { all: () => all, get, exists: get, onEach: (visit) => all.forEach(visit) },
    searchThreads: { index: (id, _, beforeTurn) => beforeTurn().then(() => indexed.push(id)) },
    clock: new Clock({ ...SYSTEM_TIME, Date, setTimeout, clearTimeout }),
    log: { warn: expect.unreachable },
  } as never);
  const end = (id: string) => Object.assign(get(id), { isAlive: false }).emit('ended');
  return { indexed, addSegment, end };
}

test('a session is indexed once when it finishes a segment, once when it ends, and never while idle', async () => {
  const { indexed, addSegment, end } = watch('busy', 'idle');
  await vi.advanceTimersByTimeAsync(HOUR_MS);
  expect(indexed).toEqual([]);
  addSegment('busy');
  await vi.advanceTimersByTimeAsync(HOUR_MS);
  expect(indexed).toEqual(['busy']);
  end('idle');
  await vi.advanceTimersByTimeAsync(HOUR_MS);
  expect(indexed).toEqual(['busy', 'idle']);
});

test('indexing waits while any session prints a flood', async () => {
  const { indexed, addSegment, end } = watch('flood', 'ended');
  end('ended');
  for (let count = 0; count < 150; count++) {
    addSegment('flood');
    await vi.advanceTimersByTimeAsync(200);
  }
  expect(indexed).toEqual([]);
  await vi.advanceTimersByTimeAsync(1000);
  expect(indexed).toEqual(['ended', 'flood']);
});
