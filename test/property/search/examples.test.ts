// What a search of a terminal finds, and what it says of each match.

import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { Replay } from '../../../apps/server/src/history/replay.ts';
import { buildFilter } from '../../../apps/server/src/history/search/gram-filter.ts';
import { matcherFor } from '../../../apps/server/src/history/search/matcher.ts';
import { JournalBuilder, START_TIME } from './histories.ts';
import { buildIndex, search } from './search.ts';

const DAY_MS = 86_400_000;
const segment = { segment: {} };
const lines = (...texts: string[]) => ({ print: texts.map((text) => `${text}\r\n`).join('') });
const filler = lines(...'abcdefgh');

const root = mkdtempSync(join(tmpdir(), 'roam-search-'));
afterAll(() => rmSync(root, { recursive: true }));

/** A session on a terminal of 40 by 5. */
function sessionWith(...steps) {
  const folder = mkdtempSync(join(root, 'session-'));
  const journal = new JournalBuilder(folder).play(...steps);
  return { folder, journal, find: (text: string, options = {}) => search(folder, { text, ...options }) };
}

const daysOf = (hits) => hits.map(({ time }) => (time - START_TIME) / DAY_MS);
const textsOf = (hits) => hits.map(({ text }) => text);

test('a match has the time at which its row was printed, however long the row stayed on the screen', () => {
  const day = { wait: DAY_MS };
  const { find } = sessionWith(
    ...[lines('mark 0'), day, lines('mark 1'), day, segment, { print: '\x1b[?1049hvim' }, day, segment],
    ...[{ print: '\x1b[?1049l' }, lines('mark 3'), day, filler],
  );
  expect(daysOf(find('mark'))).toEqual([0, 1, 3]);
  expect(textsOf(find('mark', { since: START_TIME + DAY_MS }))).toEqual(['mark 1', 'mark 3']);
});

test('a resize leaves the times of lines as they were', () => {
  const day = { wait: DAY_MS };
  const long = (number: number) => lines(`${'.'.repeat(25)} mark ${number}`);
  const { find } = sessionWith(long(0), day, long(1), day, long(2), day, { resize: { cols: 12, rows: 5 } }, filler);
  expect(daysOf(find('mark'))).toEqual([0, 1, 2]);
});

test("a guest learns no time from before the link's cutoff", () => {
  const { find, journal } = sessionWith(
    lines('mark'),
    { wait: DAY_MS },
    { cutoff: true },
    { print: 'x' },
    segment,
    filler,
  );
  expect(daysOf(find('mark'))).toEqual([0]);
  expect(daysOf(find('mark', { cutoff: journal.cutoffs[0] }))).toEqual([1]);
  expect(daysOf(find('mark', { cutoff: { ...journal.cutoffs[0], time: START_TIME + 2 * DAY_MS } }))).toEqual([2]);
});

test("a guest's context stops at the cutoff, though the owner's index has more", () => {
  const { find, folder, journal } = sessionWith(
    lines('secret'),
    filler,
    { cutoff: true },
    lines('i'),
    segment,
    lines('mark'),
    filler,
  );
  buildIndex(folder);
  expect(find('mark', { context: 20 })[0].context.before).toContain('secret');
  expect(find('mark', { context: 20, cutoff: journal.cutoffs[0] })[0].context.before).toEqual([...'efghi']);
  expect(find('secret', { cutoff: journal.cutoffs[0] })).toEqual([]);
});

test("a guest does not find rows that a full-screen program covered, though the owner's index has them", () => {
  const { find, folder, journal } = sessionWith(
    ...[lines('secret'), { print: '\x1b[?1049h', cutoff: true }, { print: 'vim' }, segment],
    ...[{ print: '\x1b[?1049l' }, filler],
  );
  buildIndex(folder);
  expect(find('secret')).toHaveLength(1);
  expect(find('secret', { cutoff: journal.cutoffs[0] })).toEqual([]);
});

test.each([
  ['at a space', ['● The migration fails when the old', '  column is still there.'], 'old column is'],
  [
    'in a box',
    ['│ The migration fails when the old     │', '│ column is still there.               │'],
    'the old column',
  ],
  ['in a long word', ['  see src/a/rather/long/path/to/some/fi', '  le/deep/inside.ts'], 'some/file/deep'],
  ['in a script without spaces', [`  ${'日本語'.repeat(6)}`, '  の文章です'], '日本語の文章'],
])('a phrase is found that its program wrapped %s', (_, rows, phrase) => {
  const { find, folder } = sessionWith(lines(...rows), lines('a', 'b', 'c'), segment, filler);
  buildIndex(folder);
  const [hit, ...others] = find(phrase);
  expect([hit.row, hit.text.slice(hit.start, hit.end), others]).toEqual([0, phrase, []]);
});

test('separate lines do not make a phrase, and two words do not make one', () => {
  const { find } = sessionWith(lines('build', 'failed', 'It was said that they would go to the', 'rest of it'));
  expect(find('build failed')).toEqual([]);
  expect(find('therest')).toEqual([]);
  expect(find('build\\sfailed', { regex: true })).toEqual([]);
});

test("a full-screen program's screen is searched while it shows", () => {
  const { find, journal } = sessionWith(
    lines('$ vim'),
    { wait: DAY_MS },
    { print: '\x1b[?1049h\x1b[Hfirst\r\nin vim' },
  );
  expect(find('in vim')).toMatchObject([{ source: 'screen', row: 2, time: START_TIME + DAY_MS }]);
  expect(find('in vim', { sources: ['terminal'] })).toEqual([]);
  journal.play({ print: '\x1b[?1049l' });
  expect(find('in vim')).toEqual([]);
});

test('a regular expression sees whole lines, even across segments', () => {
  const { find } = sessionWith(lines(`start${'.'.repeat(35)}tail   `, 'a', 'b', 'c'), segment, filler);
  expect(textsOf(find('^start.*tail$', { regex: true }))).toEqual([`start${'.'.repeat(35)}tail`]);
  expect(find('^tail', { regex: true })).toEqual([]);
  expect(find('^', { regex: true })).toHaveLength(12);
});

test('a regular expression that would never finish is stopped', () => {
  expect(sessionWith(lines('a'.repeat(200))).find('(a+)+b', { regex: true })).toMatchObject([{ type: 'too-slow' }]);
});

test.each([
  ['marmalade', false],
  ['quince|marmalade', true],
  ['quince.*marmalade', false],
  ['(marmalade)?quince', true],
  ['(?:marmalade){2,}', false],
  ['quince(?! marmalade)', true],
])('a filter of "quince jelly" decides whether /%s/ may match', (text, mayMatch) => {
  expect(matcherFor({ text, regex: true }).mayMatch(buildFilter('quince jelly'))).toBe(mayMatch);
});

test('once a session is indexed, a search replays nothing', () => {
  const { find, folder } = sessionWith(filler, segment, lines('quince'), filler, segment, filler);
  buildIndex(folder);
  const step = vi.spyOn(Replay.prototype, 'step');
  expect(find('quince', { context: 20 })).toHaveLength(1);
  expect(step).not.toHaveBeenCalled();
  step.mockRestore();
});

test.each([20_000, 100_000, 1_000_000])('the index stays under 30%% of %d bytes that do not compress', (bytes) => {
  const { folder } = sessionWith({ print: randomBytes(0.75 * bytes).toString('base64') });
  buildIndex(folder);
  expect(statSync(join(folder, 'search-index/terminal-0')).size).toBeLessThan(0.3 * bytes);
});

test('output that is dropped from the journal is dropped from the index', () => {
  const { folder, journal } = sessionWith(filler, segment, filler);
  buildIndex(folder);
  expect(existsSync(join(folder, 'search-index/terminal-0'))).toBe(true);
  rmSync(join(journal.folder, readdirSync(journal.folder).sort()[0]));
  buildIndex(folder);
  expect(existsSync(join(folder, 'search-index/terminal-0'))).toBe(false);
});
