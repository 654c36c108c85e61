// roam search

import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../../support/fixtures.ts';

const rowsOf = (matches) => matches.map(({ row }) => row);

test('search finds text in running and ended sessions, from the first line to the screen', async ({ roam }) => {
  const old = await roam.start('old', String.raw`printf 'first \033[31mNee\033[0mdle\n'; seq 400000; echo last needle`);
  await roam.start('live', String.raw`echo cleared needle; printf '\033[H\033[2J\033[3J'; echo 'a.c [x] needle'; cat`);
  await roam.ended('old');
  await roam.shows('live', 'a.c');

  expect(await roam.ok(['search', 'needle'])).toBe(
    'old:0: first Needle\nold:400001: last needle\nlive:0: cleared needle\nlive:1: a.c [x] needle\n',
  );
  expect(await roam.json(['search', 'NEEDLE', 'old', '--newest', '--limit', '1'])).toEqual([
    {
      sessionId: old.id,
      sessionName: 'old',
      row: 400001,
      text: 'last needle',
      start: 5,
      end: 11,
      source: 'terminal',
      time: expect.stringMatching(/^\d{4}-.*Z$/),
      url: `${old.url}?row=400001&find=NEEDLE`,
    },
  ]);
});

test('search takes its text literally, and says when nothing matches', { tag: '@nightly' }, async ({ roam }) => {
  await roam.start('live', `echo first; echo 'a.c [x] needle'; cat`);
  await roam.shows('live', 'a.c');
  expect(rowsOf(await roam.json(['search', '.c [']))).toEqual([1]);
  expect(await roam.json(['search', 'n.edle'])).toEqual([]);
  expect(await roam.run(['search', 'absent'])).toMatchObject({
    code: 0,
    stdout: '',
    stderr: expect.stringContaining('No line'),
  });
});

test('search refuses unquoted words, several lines and an unknown session', { tag: '@nightly' }, async ({ roam }) => {
  expect(await roam.refused(['search', 'first', 'needle'])).toContain('in quotes');

  expect(await roam.refused(['search', 'two\nlines'])).toContain('one line');
  expect(await roam.refused(['search', 'x', 'nobody'])).toContain('nobody');
});

test('search finds each match once, across wrapped rows and across segments', { tag: '@nightly' }, async ({ roam }) => {
  const line = `${'.'.repeat(35)}-wanted-${'.'.repeat(60)}`;
  await roam.start('wraps', `yes ${line} | head -n 40000; printf '%5000s' deep; echo`, {
    size: { cols: 40, rows: 10 },
  });
  await roam.ended('wraps');
  const matches = await roam.json(['search', 'wanted']);
  expect(rowsOf(matches)).toEqual(Array.from({ length: 40000 }, (_, index) => 3 * index));
  expect(new Set(matches.map(({ text }) => text))).toEqual(new Set([line]));
  expect((await roam.json(['search', 'deep']))[0].text).toBe(`${' '.repeat(200)}deep`);
});

test('search takes a regular expression, an age and context, and says when and where', async ({ roam }) => {
  await roam.start('job', String.raw`printf 'one\nerror 404\nthree\n\033[?1049h\033[Herror 500 in an editor'; cat`);
  await roam.shows('job', 'editor');
  const printed = await roam.ok(['search', '--regex', 'error \\d+', '--since', '1h', '-C', '1']);
  expect(printed.replace(/\d{4}-\d\d-\d\d \d\d:\d\d/g, 'TIME')).toBe(
    'job  TIME  row 1:\n  one\n> error 404\n  three\n\njob  TIME  screen:\n  three\n> error 500 in an editor\n',
  );
  expect(await roam.json(['search', 'error', '--since', '2999-01-01'])).toEqual([]);
});

test('the API searches only history unless it is asked for more', { tag: '@nightly' }, async ({ roam }) => {
  await roam.start('job', String.raw`printf 'word\n\033[?1049hword on screen'; cat`);
  await roam.shows('job', 'on screen');
  const count = async (query: string) =>
    (await roam.api.text('GET', `/search?text=word${query}`)).split('\n').length - 1;
  expect([await count(''), await count('&sources=terminal&sources=screen')]).toEqual([1, 2]);
});

test('search refuses a bad regular expression, time or context', { tag: '@nightly' }, async ({ roam }) => {
  expect(await roam.refused(['search', '--regex', 'a(b'])).toContain(
    'is not a regular expression (unterminated group)',
  );
  for (const since of ['2', 'yesterday', '2026-02-30'])
    expect((await roam.run(['search', 'x', '--since', since])).stderr).toContain('such as');
  expect((await roam.run(['search', 'x', '-C', '51'])).stderr).toContain('at most 50');
});

test('a regular expression that never finishes is stopped, and holds up no other reader', { tag: '@nightly' }, async ({
  roam,
}) => {
  await roam.start('job', `printf '%070d\n' 0; cat`);
  await roam.shows('job', '000');
  let isOver = false;
  const slow = roam.refused(['search', '--regex', '(0+)+x']).finally(() => {
    isOver = true;
  });
  let reads = 0;
  for (; !isOver; reads++) await roam.api.text('GET', '/sessions/job/logs');
  expect(await slow).toContain('takes too long');
  expect(reads).toBeGreaterThan(20);
  expect(await roam.json(['search', '--regex', '0+$'])).toHaveLength(1);
});

test('the index is built in the background, may be deleted, is in no backup, and goes with its session', {
  tag: '@nightly',
}, async ({ roam }) => {
  const { id } = await roam.start('job', 'echo quince; seq 400000; cat');
  await roam.shows('job', '400000');
  const index = join(roam.env.ROAM_HOME, 'sessions', id, 'search-index');
  await expect.poll(() => existsSync(index) && readdirSync(index).length, { timeout: 40_000 }).toBe(2);
  const found = await roam.json(['search', 'quince']);
  expect(found).toHaveLength(1);
  rmSync(index, { recursive: true });
  expect(await roam.json(['search', 'quince'])).toEqual(found);

  const backup = join(roam.folder, 'backup.tar.gz');
  await roam.ok(['backup', backup]);
  const names = execFileSync('tar', ['tf', backup], { encoding: 'utf8' });
  expect([existsSync(index), names.includes('journal'), names.includes('search-index')]).toEqual([true, true, false]);
  await roam.ok(['rm', '--force', 'job']);
  expect(existsSync(index)).toBe(false);
});
