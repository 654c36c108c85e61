// The index is only a cache: whatever state it is in, a search gives what it would give without one.

import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { readLines } from '../../../apps/server/src/history/lines.ts';
import { openJournal } from '../../../apps/server/src/history/open-journal.ts';
import { buildFilter } from '../../../apps/server/src/history/search/gram-filter.ts';
import { matcherFor } from '../../../apps/server/src/history/search/matcher.ts';
import { searchPattern } from '../../../packages/protocol/src/search-pattern.ts';
import { RUNS } from '../terminal/play.ts';
import { histories, JournalBuilder, START_TIME, steps, WORDS } from './histories.ts';
import { buildIndex, search } from './search.ts';

const FEWER_RUNS = { ...RUNS, numRuns: RUNS.numRuns / 25 };

const root = mkdtempSync(join(tmpdir(), 'roam-search-'));
afterAll(() => rmSync(root, { recursive: true }));

const word = fc.constantFrom(...WORDS);
const literal = fc
  .tuple(
    fc.array(word, { minLength: 1, maxLength: 2 }),
    fc.nat(2),
    fc.constantFrom('toString', 'toLowerCase', 'toUpperCase'),
  )
  .map(([words, skip, toCase]) => [...words.join(' ')[toCase]()].slice(skip).join('') || 'e');
const { regex } = fc.letrec<{ regex: string }>((tie) => ({
  regex: fc.oneof(
    { maxDepth: 3 },
    literal.map((text) => searchPattern(text).source),
    fc.constantFrom('^', '$', '.*', '\\d+', '\\b', '[k-s]', '\\s', '\\p{Lu}'),
    fc.tuple(tie('regex'), fc.constantFrom('', '|', '.*', ' '), tie('regex')).map((pieces) => pieces.join('')),
    fc
      .tuple(tie('regex'), fc.constantFrom('(#)?', '(?:#)+', '(#){0,2}', '(?!#)', '(?<=#)', '(#)\\1'))
      .map(([inner, outer]) => outer.replace('#', () => inner)),
  ),
}));

const sometimes = <Value>(arbitrary: fc.Arbitrary<Value>) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const seldom = <Value>(arbitrary: fc.Arbitrary<Value>) =>
  fc.oneof({ weight: 4, arbitrary: fc.constant(undefined) }, arbitrary);
const queries = fc.array(
  fc
    .tuple(
      fc.oneof(
        literal.map((text) => ({ text })),
        regex.map((text) => ({ text, regex: true })),
      ),
      fc.record({
        order: fc.constantFrom('oldest', 'newest'),
        context: sometimes(fc.nat(4)),
        since: seldom(fc.nat(20_000).map((ms) => START_TIME + ms)),
        after: seldom(fc.nat(20)),
        before: seldom(fc.nat(60)),
        limit: seldom(fc.nat(4)),
        guest: sometimes(fc.nat()),
      }),
    )
    .map(([text, options]) => ({ ...text, ...options })),
  { minLength: 3, maxLength: 3 },
);

const FILE_FAULTS = {
  keep() {},
  delete: (path) => rmSync(path),
  truncate: (path, at) => truncateSync(path, at % (readFileSync(path).length + 1)),
  flip(path, at) {
    const data = readFileSync(path);
    data[at % data.length] ^= 1 << (at % 8);
    writeFileSync(path, data);
  },
};
const faults = fc.array(fc.tuple(fc.constantFrom('keep', ...Object.keys(FILE_FAULTS)), fc.nat(2000)), {
  maxLength: 12,
});

function damage(folder: string, wanted): void {
  for (const [index, name] of readdirSync(folder).sort().entries()) {
    const [fault = 'keep', at] = wanted[index] ?? [];
    FILE_FAULTS[fault](join(folder, name), at);
  }
}

/** Searches a copy of the session, in which a file takes the place of the index's folder. */
function searchWithoutIndex(session: string, query) {
  const copy = mkdtempSync(join(root, 'plain-'));
  cpSync(session, copy, { recursive: true, filter: (path) => !path.endsWith('search-index') });
  writeFileSync(join(copy, 'search-index'), '');
  const hits = search(copy, query);
  rmSync(copy, { recursive: true });
  return hits;
}

test('a search gives the same results with no index, a whole one, a stale one and a damaged one', () => {
  let hitCount = 0;
  const property = fc.property(
    histories,
    steps,
    fc.nat(3),
    queries,
    faults,
    (history, later, dropped, asked, wanted) => {
      const session = mkdtempSync(join(root, 'session-'));
      const journal = new JournalBuilder(session, history.size).play(...history.steps);
      // This index is half built once the session has gone on, and has entries for what is then dropped.
      buildIndex(session);
      journal.play(...later);
      for (const name of readdirSync(journal.folder).sort().slice(0, -1).slice(0, dropped))
        rmSync(join(journal.folder, name));

      const { cutoffs } = journal;
      const requests = asked.map(({ guest, ...query }) => ({ ...query, cutoff: cutoffs[guest % cutoffs.length] }));
      const expected = requests.map((request) => searchWithoutIndex(session, request));
      const searchAll = () => requests.map((request) => search(session, request));
      expect(searchAll(), 'half built').toEqual(expected);
      buildIndex(session);
      expect(searchAll(), 'whole').toEqual(expected);
      damage(join(session, 'search-index'), wanted);
      expect(searchAll(), 'damaged').toEqual(expected);
      hitCount += expected.flat().length;
      rmSync(session, { recursive: true });
    },
  );
  fc.assert(property, FEWER_RUNS);
  expect(hitCount).toBeGreaterThan(3 * FEWER_RUNS.numRuns);
});

test('a search finds the lines that `roam logs` prints, with their neighbours, wherever segments end', () => {
  const line = fc.array(word, { minLength: 1, maxLength: 5 }).map((words) => words.join(' '));
  const output = fc.array(fc.tuple(line, fc.boolean(), fc.boolean()), { maxLength: 30, size: 'max' });
  const property = fc.property(output, word, (printed, text) => {
    const session = mkdtempSync(join(root, 'session-'));
    const journal = new JournalBuilder(session, { cols: 20, rows: 12 }).play();
    for (const [print, endsSegment, isCutoff] of printed)
      journal.play({ print: `${print}\r\n` }, endsSegment ? { segment: {} } : {}, isCutoff ? { cutoff: true } : {});
    buildIndex(session);
    for (const cutoff of [undefined, journal.cutoffs.at(-2)]) {
      const pieces = [...readLines(openJournal({ folder: journal.folder, cutoff }), {})];
      const lines = pieces
        .map((piece) => piece?.text ?? '')
        .join('')
        .split('\n')
        .slice(0, -1);
      const expected = lines.flatMap((other, at) => {
        const context = { before: lines.slice(Math.max(at - 2, 0), at), after: lines.slice(at + 1, at + 3) };
        return searchPattern(text).test(other) ? { text: other, context } : [];
      });
      expect(search(session, { text: searchPattern(text).source, regex: true, context: 2, cutoff })).toMatchObject(
        expected,
      );
    }
    rmSync(session, { recursive: true });
  });
  fc.assert(property, FEWER_RUNS);
});

test('a filter lets through every pair of characters that a search takes as equal', () => {
  const cased = /[\p{Cased}\p{Changes_When_Casefolded}\p{Changes_When_Casemapped}]/u;
  const letters = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code)).filter((one) =>
    cased.test(one),
  );
  const all = letters.join('');
  const missed = letters.flatMap((letter) => {
    const { mayMatch } = matcherFor({ text: letter.repeat(4) });
    return all.match(searchPattern(letter)).filter((other) => !mayMatch(buildFilter(other.repeat(4))));
  });
  expect(letters.length).toBeGreaterThan(4000);
  expect(missed).toEqual([]);
});
