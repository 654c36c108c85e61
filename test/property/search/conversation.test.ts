// Searches of stored conversations, whose entries change after they have been indexed.

import { mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { setUndone } from '../../../apps/server/src/history/conversation/branches.ts';
import { readStoredEntries } from '../../../apps/server/src/history/conversation/read.ts';
import { CONVERSATION_FILE, openStore } from '../../../apps/server/src/history/conversation/store.ts';
import { searchPattern } from '../../../packages/protocol/src/search-pattern.ts';
import { RUNS } from '../terminal/play.ts';
import { JournalBuilder, START_TIME, WORDS } from './histories.ts';
import { buildIndex, search } from './search.ts';

const root = mkdtempSync(join(tmpdir(), 'roam-search-'));
afterAll(() => rmSync(root, { recursive: true }));

const timeAt = (second: number) => START_TIME + 1000 * second;
const stamp = (second: number) => ({ id: '', time: new Date(timeAt(second)).toISOString() });
const reply = (second: number, text: string) => ({ type: 'reply', ...stamp(second), text });
const tool = (second: number, input: string, output: string | null) => ({
  ...{ type: 'tool', ...stamp(second), name: 'Bash', target: '' },
  ...{ input, output, failed: false },
});

/** Each write gives the store another time in the past, as if it had then been left alone for a while. */
let writes = 0;
function write(folder: string, change): void {
  const store = openStore(folder, { create: true });
  store.write(() => change(store));
  store.close();
  writes++;
  utimesSync(join(folder, CONVERSATION_FILE), writes, writes);
}

function append(store, entry): void {
  const time = Date.parse(entry.time);
  const times = { time, turnStart: time, knownSince: time, promptTime: time, reportTime: time };
  store.append({ source: 'hooks', type: entry.type, key: null, digest: 0, ...times }, entry);
}

function sessionWith(...entries): string {
  const folder = mkdtempSync(join(root, 'session-'));
  write(folder, (store) => {
    for (const entry of entries) append(store, entry);
  });
  return folder;
}

const cutoffAt = (second: number) => ({
  offset: 0,
  time: timeAt(second),
  firstRow: 0,
  cols: 40,
  rows: 5,
  snapshot: '',
});

test('a match names its entry and field, and its context stays inside that field', () => {
  const folder = sessionWith(
    reply(1, 'before'),
    tool(2, 'grep quince', 'one\r\nthe Quince\r\nthree'),
    reply(3, 'after'),
  );
  expect(search(folder, { text: 'quince', context: 2 })).toMatchObject([
    { entry: { position: 2, tool: 'Bash', field: 'input' }, time: timeAt(2), context: { before: [], after: [] } },
    {
      entry: { field: 'output' },
      text: 'the Quince',
      start: 4,
      end: 10,
      context: { before: ['one'], after: ['three'] },
    },
  ]);
});

test("a session's matches come in the order of time, from both sources, and share its limit", () => {
  const folder = sessionWith(reply(10, 'mark b'), reply(30, 'mark d'));
  new JournalBuilder(folder).play({ print: 'mark a\r\n' }, { wait: 20_000 }, { print: 'mark c\r\n' });
  const found = (options) => search(folder, { text: 'mark', ...options }).map(({ text, row }) => `${row} ${text}`);
  expect(found({})).toEqual(['0 mark a', '1 mark b', '1 mark c', '1 mark d']);
  expect(found({ order: 'newest', limit: 2 })).toEqual(['1 mark d', '1 mark c']);
  expect(found({ sources: ['conversation'], since: timeAt(11) })).toEqual(['1 mark d']);
});

test('the owner finds an undone turn, and a guest does not', () => {
  const folder = sessionWith(reply(1, 'quince'));
  write(folder, (store) => setUndone(store, [{ from: timeAt(0), to: timeAt(2) }]));
  expect(search(folder, { text: 'quince' })).toMatchObject([{ entry: { isUndone: true } }]);
  expect(search(folder, { text: 'quince', isOwner: false })).toEqual([]);
});

test("a tool's late output is found, though its call was indexed long before", () => {
  const long = '-'.repeat(600_000);
  const folder = sessionWith(tool(1, 'make', null), reply(2, long), reply(3, long));
  buildIndex(folder);
  write(folder, (store) => store.change(1, {}, tool(1, 'make', 'quince')));
  expect(search(folder, { text: 'quince' })).toHaveLength(1);
});

test('a damaged conversation is reported, and the terminal is still searched', () => {
  const folder = mkdtempSync(join(root, 'session-'));
  writeFileSync(join(folder, CONVERSATION_FILE), 'not a database'.repeat(100));
  new JournalBuilder(folder).play({ print: 'quince' });
  expect(search(folder, { text: 'quince' })).toMatchObject([{ type: 'unreadable' }, { type: 'match' }]);
});

test('a search finds what the store has now, whatever the index last saw', () => {
  const word = fc.constantFrom(...WORDS);
  // Two long entries fill a chunk.
  const text = fc.tuple(word, fc.boolean()).map(([start, isLong]) => `${start}\n${isLong ? '-'.repeat(260_000) : ''}`);
  const action = fc.oneof(
    { weight: 4, arbitrary: fc.record({ add: text }) },
    fc.record({ change: fc.nat(), to: text }),
    fc.record({ replace: fc.nat() }),
    fc.record({ lose: fc.nat() }),
    { weight: 2, arbitrary: fc.record({ find: fc.nat(), guestFrom: fc.option(fc.nat(8), { freq: 2 }) }) },
  );
  let hitCount = 0;
  const property = fc.property(fc.array(action, { maxLength: 16, size: 'max' }), (actions) => {
    const folder = sessionWith(reply(0, 'first'));
    const used = ['first'];
    let count = 1;
    buildIndex(folder);
    for (const { add, change, to, replace, lose, find, guestFrom } of [...actions, { find: -1, guestFrom: null }]) {
      if (add ?? to) used.push((add ?? to).split('\n')[0]);
      if (add) write(folder, (store) => append(store, reply(count++, add)));
      if (to) write(folder, (store) => store.change(1 + (change % count), {}, reply(change % count, to)));
      if (replace !== undefined) write(folder, (store) => store.change(1 + (replace % count), { status: 'replaced' }));
      if (lose !== undefined) {
        const names = readdirSync(join(folder, 'search-index'));
        if (names.length > 0) rmSync(join(folder, 'search-index', names[lose % names.length]));
      }
      if (find === undefined) continue;
      const wanted = used.at(find % used.length);
      const cutoff = guestFrom === null ? undefined : cutoffAt(guestFrom);
      const expected = [...readStoredEntries(folder, { since: cutoff?.time })]
        .filter(({ entry }) => searchPattern(wanted).test(entry.text))
        .map(({ entry }) => entry.position);
      expect(search(folder, { text: wanted, cutoff }).map(({ entry }) => entry.position)).toEqual(expected);
      hitCount += expected.length;
    }
    rmSync(folder, { recursive: true });
  });
  const numRuns = RUNS.numRuns / 50;
  fc.assert(property, { ...RUNS, numRuns });
  expect(hitCount).toBeGreaterThan(numRuns);
});
