// roam search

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
