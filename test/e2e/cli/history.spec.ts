// The commands that read history: logs, export, and the scrollback that attach fills.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import xterm from '@xterm/headless';
import { expect, needs, test } from '../../support/fixtures.ts';
import { expectCounting, waitFor } from '../../support/roam.ts';

const castOf = async (roam, id) => (await roam.ok(['export', id])).trimEnd().split('\n').map(JSON.parse);

test('an export has all output with its times and sizes, and no clipboard write', { tag: '@nightly' }, async ({
  roam,
}) => {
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

test('an export plays in asciinema', { tag: '@nightly' }, async ({ roam }) => {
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

test('search, logs and export say what was dropped or damaged, and give the rest', { tag: '@nightly' }, async ({
  roam,
}) => {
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

  const get = (path) => roam.api.get(`/sessions/flood/${path}`);
  const { first, end, dropped } = await get('extent');
  expect({ isCut: first > 0 && dropped > 0, end }).toEqual({ isCut: true, end: 900000 });
  expect((await get(`rows?from=${first}&count=1`)).rows[0].spans).toEqual([{ text: `${first + 1}` }]);
  const found = await roam.run(['search', '900000']);
  expect(found).toMatchObject({
    stdout: 'flood:899999: 900000\n',
    stderr: expect.stringContaining(`${dropped} bytes`),
  });
  expect(await roam.ok(['logs', 'flood', '--all'])).toMatch(
    /^\[roam: the first \d+ bytes.*\[roam: \d+ bytes of output are missing/s,
  );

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

test('logs -f gives each line once and in order, however the session is resized', { tag: '@nightly' }, async ({
  roam,
}) => {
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

test('on a terminal logs --all opens in the pager, which may be left early or outlast the server', {
  tag: '@nightly',
}, async ({ roam }) => {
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

for (const [view, flags, cols] of [
  ['at equal size', [], 100],
  ['in a cropped view', ['--read-only'], 120],
]) {
  test(`attach puts history into the terminal's own scrollback, once, ${view}`, { tag: '@nightly' }, async ({
    roam,
  }) => {
    await roam.start('long', String.raw`printf '\033[31mred\033[0m\n'; seq 5000; cat`, { size: { cols, rows: 30 } });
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

test('logs joins wrapped lines, keeps what was cleared, and counts lines from the end', { tag: '@nightly' }, async ({
  roam,
}) => {
  const long = 'x'.repeat(250);
  await roam.start('log', `seq 300000; echo ${long}; printf '\\033[H\\033[2J\\033[3J\\033[31mred\\033[0m  \\n'`);
  await roam.ended('log');
  expect(expectCounting(await roam.ok(['logs', 'log', '--all']), '')).toBe(300000);
  expect(await roam.ok(['logs', 'log', '--lines', '3'])).toBe(`300000\n${long}\nred\n`);
  expect((await roam.ok(['logs', 'log', '--lines', '200002'])).split('\n')[0]).toBe('100001');
  expect(await roam.ok(['logs', 'log', '--lines', '1', '--ansi'])).toBe('\x1b[0;31mred\x1b[0m\n');
  expect(await roam.ok(['screen', 'log'])).toBe('red\n');
  expect(await roam.ok(['screen', 'log', '--ansi'])).toBe('\x1b[0;31mred\x1b[0m\n');
});

test('logs -f gives each line once, as it is printed, until the program ends', { tag: '@nightly' }, async ({
  roam,
}) => {
  await roam.start('tail', `seq 3; ${waitFor('one')}; seq 4 5; ${waitFor('two')}; seq 6 200000; printf last`);
  const follower = roam.follow(['logs', 'tail', '-f', '--all']);

  await expect.poll(() => follower.stdout).toBe('1\n2\n3\n');
  roam.write('one', '');
  await expect.poll(() => follower.stdout).toBe('1\n2\n3\n4\n5\n');
  roam.write('two', '');
  expect(await follower.exit).toBe(0);
  expect(expectCounting(follower.stdout, '')).toBe(200000);
  expect(follower.stdout.endsWith('200000\nlast\n')).toBe(true);
});

test('past the history limit the oldest output goes, and logs says so', { tag: '@nightly' }, async ({ roam }) => {
  roam.write('state/config.toml', 'history_limit_mb = 1');
  await roam.start('flood', 'seq 700000');
  await roam.ended('flood');
  const [note, first, ...rest] = (await roam.logs('flood')).trimEnd().split('\n');
  expect(note).toMatch(
    /^\[roam: the first \d+ bytes of output were deleted when the history reached history_limit_mb\]$/,
  );
  expect(Number(first) + rest.length).toBe(700000);
  expect(rest.length * '700000\r\n'.length).toBeGreaterThan(2 ** 20);
});

test('roam attach to a session that has ended prints all the history that was asked for @nightly', async ({ roam }) => {
  await roam.start('done', 'seq -f "line %g" 200000');
  await roam.ended('done');
  const terminal = roam.inTerminal(['attach', 'done', '--history', 'all'], { cols: 120, rows: 40 });
  await terminal.exited;
  expect(terminal.received.match(/line \d+/g)).toHaveLength(200_000);
});
