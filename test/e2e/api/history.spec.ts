import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import xterm from '@xterm/headless';
import { expect, needs, test } from '../../support/fixtures.ts';
import { expectCounting, waitFor } from '../../support/roam.ts';

const castOf = async (roam, id) => (await roam.ok(['export', id])).trimEnd().split('\n').map(JSON.parse);
const rowsOf = (matches) => matches.map(({ row }) => row);

async function reader(roam, id) {
  const device = await roam.device();
  return async (path) => (await device.request('GET', `/sessions/${id}/${path}`)).json();
}

test('search finds text in every session, living or ended, from the first line to the screen', async ({ roam }) => {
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
  expect(rowsOf(await roam.json(['search', '.c [']))).toEqual([1]);
  expect(await roam.json(['search', 'n.edle'])).toEqual([]);
  expect(await roam.refused(['search', 'first', 'needle'])).toContain('in quotes');
  expect(await roam.run(['search', 'absent'])).toMatchObject({
    code: 0,
    stdout: '',
    stderr: expect.stringContaining('No line'),
  });
  expect(await roam.refused(['search', 'two\nlines'])).toContain('one line');
  expect(await roam.refused(['search', 'x', 'nobody'])).toContain('nobody');
});

test('search finds each match once, across wrapped rows and across segments', async ({ roam }) => {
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

test('rows have one number each through segments, resizes, clears and respawns', async ({ roam }) => {
  const fancy = String.raw`\033[1;38;5;196mhot\033[0m 한\033]8;;https://example.com/\033\\link\033]8;;\033\\`;
  await roam.start('job', String.raw`seq 300000; read go; printf '\033[H\033[2J\033[3J${fancy}\n'`);
  await roam.shows('job', '300000');
  const device = await roam.device();
  await (await device.attach('job', { size: { cols: 50, rows: 10 } })).frame('snapshot', { cols: 50 });
  await roam.session('job').keys('Enter');
  await roam.ended('job');
  await roam.session('job').respawn();
  await roam.shows('job', '300000');

  const get = await reader(roam, 'job');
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

test('what is new since an offset starts at the first row that changed, and a resize changes none', async ({
  roam,
}) => {
  const box = String.raw`printf '%070d\nbox\nstatus\n' 0; read go; printf '\033[2A\033[Janswer\nbox\nstatus\n'`;
  await roam.start('agent', `stty -echo; ${box}; cat`);
  await roam.shows('agent', 'status');
  const device = await roam.device();
  const get = await reader(roam, 'agent');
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

test('an export has all output with its times and sizes, and no clipboard write', async ({ roam }) => {
  await roam.start('job', String.raw`seq 300000; read go; printf '\033]52;c;aGk=\a\033[32mdone é\033[0m'`);
  await roam.shows('job', '300000');
  await (await (await roam.device()).attach('job', { size: { cols: 50, rows: 10 } })).frame('snapshot', { cols: 50 });
  await roam.session('job').keys('Enter');
  const { createdAt, endedAt } = await roam.ended('job');

  const [header, ...events] = await castOf(roam, 'job');
  expect(header).toMatchObject({ version: 2, width: 120, height: 40, title: 'job' });
  const times = events.map(([time]) => time);
  expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(times.at(-1)).toBeGreaterThan(times[0]);
  expect(times.at(-1) * 1000).toBeLessThanOrEqual(Date.parse(endedAt) - Date.parse(createdAt));
  expect(events.filter(([, code]) => code !== 'o').map(([, ...event]) => event)).toEqual([['r', '50x10']]);
  const output = events.flatMap(([, code, data]) => (code === 'o' ? data : [])).join('');
  expect(expectCounting(output.replaceAll('\r', ''), '')).toBe(300000);
  expect(output.endsWith('300000\r\n\r\n\x1b[32mdone é\x1b[0m')).toBe(true);
});

test('an export plays in asciinema', async ({ roam }) => {
  needs('asciinema');
  await roam.start('job', String.raw`seq 50; printf '\033[1mbold 한글\033[0m\n'`);
  await roam.ended('job');
  await roam.session('job').respawn();
  await roam.ended('job');
  const path = roam.write('job.cast', await roam.ok(['export', 'job']));
  const play = `asciinema play --idle-time-limit 0.1 ${path}; echo "code $?"; read end`;
  const terminal = roam.terminal(['sh', '-c', play], { env: { LANG: 'C.UTF-8' } });
  await terminal.shows(/50\nbold 한글\ncode 0$/);
  expect(terminal.received.match(/bold 한글/g)).toHaveLength(2);
});

test('every reader says what was dropped or damaged, and gives the rest', async ({ roam }) => {
  roam.write('state/config.toml', 'history_limit_mb = 3');
  const { id } = await roam.start('flood', 'seq 900000');
  await roam.ended('flood');
  const folder = join(roam.home, 'sessions', id, 'journal');
  const segments = () =>
    readdirSync(folder)
      .filter((name) => name.includes('.seg'))
      .sort();
  await expect.poll(() => segments().filter((name) => !name.endsWith('.gz'))).toHaveLength(1);
  const damaged = join(folder, segments()[1]);
  writeFileSync(damaged, readFileSync(damaged).subarray(0, 100_000));

  const get = await reader(roam, 'flood');
  const { first, end, dropped } = await get('extent');
  expect({ isCut: first > 0 && dropped > 0, end }).toEqual({ isCut: true, end: 900000 });
  expect((await get(`rows?from=${first}&count=1`)).rows[0].spans).toEqual([{ text: `${first + 1}` }]);
  const found = await roam.run(['search', '900000']);
  expect(found).toMatchObject({
    stdout: 'flood:899999: 900000\n',
    stderr: expect.stringContaining(`${dropped} bytes`),
  });
  expect(await roam.logs('flood')).toMatch(/^\[roam: the first \d+ bytes.*\[roam: \d+ bytes of output are missing/s);

  const [header, ...events] = await castOf(roam, 'flood');
  const markers = events.flatMap(([, code, label]) => (code === 'm' ? label : []));
  expect(markers).toEqual([`${dropped} bytes of output were dropped`, expect.stringContaining('are missing')]);
  const player = new xterm.Terminal({ cols: header.width, rows: header.height, allowProposedApi: true });
  for (const [, code, data] of events) if (code === 'o') await new Promise((resolve) => player.write(data, resolve));
  const { baseY, cursorY } = player.buffer.active;
  expect(player.buffer.active.getLine(baseY + cursorY - 1).translateToString(true)).toBe('900000');
});

test('logs -f goes on across a server restart, with no line lost or doubled', async ({ roam }) => {
  await roam.start('tail', `seq 100; ${waitFor('one')}; seq 101 200000; touch done; ${waitFor('two')}; echo 200001`);
  const follower = roam.follow(['logs', 'tail', '-f']);

  await expect.poll(() => follower.stdout).toMatch(/100\n$/);
  await roam.killServer();
  roam.write('one', '');
  await expect.poll(() => readdirSync(roam.folder)).toContain('done');
  await expect.poll(() => follower.stderr).toContain('cannot be reached');
  await roam.up();
  roam.write('two', '');
  expect(await follower.exit).toBe(0);
  expect(expectCounting(follower.stdout, '')).toBe(200001);
});

test('logs -f gives each line once and in order, however the session is resized', async ({ roam }) => {
  const script = `stty -echo; i=0; while read count; do for _ in $(seq $count); do i=$((i+1)); printf 'line %s %090d\\n' $i 0; done; done`;
  await roam.start('tail', script, { size: { cols: 80, rows: 24 } });
  const client = await (await roam.device()).attach('tail');
  const follower = roam.follow(['logs', 'tail', '-f']);

  let total = 0;
  for (const [count, cols, rows] of [
    [5, 120, 24],
    [7, 30, 10],
    [2, 200, 50],
    [60, 80, 24],
    [1, 40, 24],
    [1, 120, 40],
  ]) {
    total += count;
    await roam.session('tail').keys(`${count}`, 'Enter');
    await expect.poll(() => follower.stdout).toContain(`line ${total} `);
    client.send({ type: 'size', cols, rows, take: true });
    await roam.becomes('tail', { cols, rows });
  }
  await roam.session('tail').keys('C-d');
  expect(await follower.exit).toBe(0);
  expect(follower.stdout).toBe(Array.from({ length: total }, (_, at) => `line ${at + 1} ${'0'.repeat(90)}\n`).join(''));
});

test('on a terminal logs --all opens in the pager, which may be left early or outlast the server', async ({ roam }) => {
  needs('less');
  await roam.start('long', 'seq 900000');
  await roam.ended('long');
  const left = roam.inTerminal(['logs', 'long', '--all']);
  await left.shows(/^1\n2\n.*29\n:$/s);
  left.type('q');
  expect(await left.exited).toMatchObject({ exitCode: 0 });
  expect(left.text()).not.toContain('roam:');

  const slow = roam.inTerminal(['logs', 'long', '--all'], { env: { PAGER: `echo open; ${waitFor('go')}; cat > all` } });
  await slow.shows('open');
  await roam.killServer();
  roam.write('go', '');
  expect(await slow.exited).toMatchObject({ exitCode: 0 });
  expect(expectCounting(readFileSync(join(roam.folder, 'all'), 'utf8'), '')).toBe(900000);

  await roam.inTerminal(['logs', 'long', '--all'], { env: { PAGER: 'no-such-pager' } }).shows('--no-pager');
  await roam.inTerminal(['logs', 'long', '--all'], { env: { PAGER: 'false' } }).shows('ended with code 1');
});

for (const [view, flags, size] of [
  ['at equal size', [], '100x30'],
  ['in a cropped view', ['--read-only'], '120x30'],
]) {
  test(`attach puts history into the terminal's own scrollback, once, ${view}`, async ({ roam }) => {
    await roam.start('long', String.raw`printf '\033[31mred\033[0m\n'; seq 5000; cat`, { flags: ['--size', size] });
    await roam.shows('long', '5000');
    const linesAfter = async (...history) => {
      const terminal = roam.inTerminal(['attach', 'long', ...flags, ...history]);
      await terminal.shows(/5000$/);
      return terminal.text().trim().split('\n');
    };
    const from = (first) => Array.from({ length: 5001 - first }, (_, index) => `${first + index}`);

    expect(await linesAfter()).toEqual(from(3972));
    expect(await linesAfter('--history', '0')).toEqual(from(4972));
    expect(await linesAfter('--history', '2000')).toEqual(from(2972));
    expect(await linesAfter('--history', 'all')).toEqual(['red', ...from(1)]);
    expect((await roam.run(['attach', 'long', '--history', 'some'])).code).toBe(2);
  });
}
