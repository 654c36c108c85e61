import { expect, test } from '../../support/fixtures.ts';

const reader = (roam, id) => (path) => roam.api.get(`/sessions/${id}/${path}`);

test('a row keeps its number through segments, resizes, clears and respawns', { tag: '@nightly' }, async ({ roam }) => {
  const fancy = String.raw`\033[1;38;5;196mhot\033[0m 한\033]8;;https://example.com/\033\\link\033]8;;\033\\`;
  await roam.start('job', String.raw`seq 300000; read go; printf '\033[H\033[2J\033[3J${fancy}\n'`);
  await roam.shows('job', '300000');
  const device = await roam.device();
  await (await device.attach('job', { size: { cols: 50, rows: 10 } })).frame('snapshot', { cols: 50 });
  await roam.session('job').keys('Enter');
  await roam.ended('job');
  await roam.session('job').respawn();
  await roam.shows('job', '300000');

  const get = reader(roam, 'job');
  expect(await get('extent')).toEqual({ first: 0, screen: 599_992, end: 600_001, dropped: 0 });
  for (const from of [0, 130_900, 299_000]) {
    const { rows } = await get(`rows?from=${from}&count=1000`);
    expect(rows.map(({ number, spans }) => `${number + 1}=${spans[0].text}`)).toEqual(
      Array.from({ length: 1000 }, (_, index) => `${from + index + 1}=${from + index + 1}`),
    );
  }
  const spans = [
    { text: 'hot', foreground: 196, styles: ['bold'] },
    { text: ' ' },
    { text: '한', styles: ['wide'] },
    { text: 'link', link: 'https://example.com/' },
  ];
  expect((await get('rows?from=300000&count=2')).rows).toEqual([
    { number: 300000, wrapped: false, opens: 'chapter', spans },
    { number: 300001, wrapped: false, opens: 'run', spans: [{ text: '1' }] },
  ]);
});

test('the rows that changed since an offset start at the first changed row, and a resize changes none', async ({
  roam,
}) => {
  const box = String.raw`printf '%070d\nbox\nstatus\n' 0; read go; printf '\033[2A\033[Janswer\nbox\nstatus\n'`;
  await roam.start('agent', `stty -echo; ${box}; cat`);
  await roam.shows('agent', 'status');
  const device = await roam.device();
  const get = reader(roam, 'agent');
  const client = await device.attach('agent');
  const { offset } = await client.frame('snapshot');
  client.send({ type: 'size', cols: 40, rows: 10, take: true });
  await client.frame('snapshot', { cols: 40 });
  expect((await get(`extent?since=${offset}`)).changed).toBeUndefined();
  await roam.session('agent').keys('Enter');
  await roam.shows('agent', 'answer');
  const { changed } = await get(`extent?since=${offset}`);
  expect((await get(`rows?from=${changed}&count=1`)).rows[0].spans).toEqual([{ text: 'answer' }]);
});

test('lines can be read up to a row, which leaves out a full-screen program', { tag: '@nightly' }, async ({ roam }) => {
  await roam.start('job', String.raw`seq 0 299999; printf '\033[?1049hfull screen'; cat`);
  await roam.shows('job', 'full screen');
  const logs = (query: string) => roam.api.text('GET', `/sessions/job/logs?${query}`);
  expect(await logs('before=2')).toBe('0\n1\n');
  expect(await logs('from=150000&before=150002')).toBe('150000\n150001\n');
  expect(await logs('before=200000&lines=2')).toBe('199998\n199999\n');
  expect(await logs('from=299998&before=400000')).toBe('299998\n299999\n');
  expect(await logs('from=5&before=7&follow=true')).toBe('5\n6\n');
  expect(await logs('from=7&before=5')).toBe('');
});
