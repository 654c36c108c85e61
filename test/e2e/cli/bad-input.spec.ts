import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from '../../support/fixtures.ts';

test('a missing folder or program is named, and no session is left behind', async ({ roam }) => {
  const script = roam.write('script.sh', 'echo', 0o644);
  const cases = [
    [['--cwd', '/no/such', 'cat'], 'The folder /no/such does not exist'],
    [['--cwd', script, 'cat'], 'is a file'],
    [['clawd'], `no program "clawd" on the session's PATH`],
    [['./gone'], `no program at ${roam.folder}/gone`],
    [['./script.sh'], 'chmod +x'],
    [['ls -l | wc'], 'sh -c'],
    [[roam.write('old.py', '#!/no/python\n', 0o755)], 'needs /no/python'],
    [[roam.write('dos.sh', '#!/usr/bin/env sh\r\n', 0o755)], 'Windows line ends'],
    [['--name', 'a\x1b[2Jb', 'cat'], 'control characters'],
    [['--name', ' ', 'cat'], 'must not be empty'],
  ];
  for (const [args, reason] of cases) expect(await roam.refused(['new', '-d', ...args])).toContain(reason);
  expect(await roam.json(['ls'])).toEqual([]);
});

test('an ambiguous id is refused with the ids that it could mean', { tag: '@nightly' }, async ({ roam }) => {
  const device = await roam.device();
  const ids = [];
  const shared = () => ids.find((id, index) => ids.some((other, at) => at !== index && other[0] === id[0]));
  while (!shared())
    ids.push((await (await device.request('POST', '/sessions', { command: ['true'], env: roam.env })).json()).id);

  expect(await roam.refused(['stop', shared()[0]])).toMatch(new RegExp(`could mean .*${shared()}`));
});

test('an unknown id is refused with a pointer to roam ls, and printed without its escape codes', {
  tag: '@nightly',
}, async ({ roam }) => {
  for (const id of ['nobody', '', '.', '..', '../server', '%', 'x'.repeat(5000)]) {
    expect(await roam.refused(['show', id])).toContain('roam ls');
  }
  expect(await roam.refused(['show', '\x1b]0;title\x07'])).not.toContain('\x1b');
});

test('rename refuses a name that another session has', { tag: '@nightly' }, async ({ roam }) => {
  for (const name of ['first', 'second']) await roam.start(name, ['cat']);
  expect(await roam.refused(['rename', 'first', 'second'])).toContain('already goes by');
});

test('wrong usage exits 2', async ({ roam }) => {
  for (const args of [
    ['frobnicate'],
    ['show'],
    ['ls', '--colour'],
    ['new', '--size', 'big'],
    ['new', '--size', '0x0'],
    ['new', '--size', '100000x100000'],
    ['respawn'],
    ['keys', 'x'],
    ['logs', 'x', '--all', '-n', '1'],
  ]) {
    expect(await roam.run(args), args.join(' ')).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining('--help'),
    });
  }
});

test('a broken config.toml is explained, and stops neither the server nor an attach', { tag: '@nightly' }, async ({
  roam,
}) => {
  await roam.shell('patient');
  const server = await roam.json(['status']);
  const cases = [
    ['port = 1\nhost = 127.0.0.1\n', /config\.toml: line 2/],
    ['prot = 7000', /"prot".*\n.*host, port, public_url/],
    ['port = "7000"', /port: must be a whole number/],
    ['public_url = "roam.example.com"', /public_url: must be an http/],
    [Buffer.from('\ufeffport = 7000', 'utf16le'), /Save it as UTF-8/],
  ];
  for (const [content, reason] of cases) {
    roam.write('state/config.toml', content);
    expect(await roam.refused(['restart'])).toMatch(reason);
  }
  expect(await roam.json(['status'])).toEqual(server);
  const terminal = roam.inTerminal(['attach', 'patient']);
  await terminal.shows('ready$');
  expect(terminal.text()).toContain('Save it as UTF-8');

  await roam.ok(['down']);
  expect(await roam.refused(['ls'])).toContain('config.toml');
});

test('a database from a newer version is refused untouched', { tag: '@nightly' }, async ({ roam }) => {
  await roam.ok(['up']);
  await roam.ok(['down']);
  const path = join(roam.home, 'roam.db');
  const database = new Sqlite(path);
  database.pragma('user_version = 9999');
  database.close();
  const before = readFileSync(path);
  expect(await roam.refused(['up'])).toContain('Upgrade roam');
  expect(readFileSync(path).equals(before)).toBe(true);
});
