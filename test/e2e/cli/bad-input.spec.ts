import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from '../../support/fixtures.ts';
import { occupyPort } from '../../support/network.ts';
import { expectCounting } from '../../support/roam.ts';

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

test('an unknown, ambiguous or taken id is explained', async ({ roam }) => {
  const device = await roam.device();
  const ids = [];
  const shared = () => ids.find((id, index) => ids.some((other, at) => at !== index && other[0] === id[0]));
  while (!shared())
    ids.push((await (await device.request('POST', '/sessions', { command: ['true'], env: roam.env })).json()).id);

  expect(await roam.refused(['stop', shared()[0]])).toMatch(new RegExp(`could mean .*${shared()}`));
  for (const id of ['nobody', '', '.', '..', '../server', '%', 'x'.repeat(5000)]) {
    expect(await roam.refused(['show', id])).toContain('roam ls');
  }
  expect(await roam.refused(['show', '\x1b]0;title\x07'])).not.toContain('\x1b');
  expect(await roam.refused(['rename', ids[0], 'true-2'])).toContain('already goes by');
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

test('a port in use is named, and sessions are there once another is chosen', async ({ roam }) => {
  const session = await roam.start('patient', ['cat']);
  await roam.ok(['down']);
  const { port } = await occupyPort(roam);
  for (const command of ['up', 'serve'])
    expect(await roam.refused([command, '--port', `${port}`])).toContain(`Port ${port} on 127.0.0.1 is in use`);
  expect(await roam.refused(['ls'], { env: { ROAM_PORT: 'http' } })).toContain('ROAM_PORT');
  expect(await roam.show('patient')).toEqual(session);
});

test('a restart that cannot listen goes back to the old address', async ({ roam }) => {
  const { url } = await roam.json(['up']);
  const { port } = await occupyPort(roam);
  expect(await roam.refused(['restart', '--port', `${port}`])).toContain('back at its old address');
  roam.write('state/config.toml', `port = ${port}`);
  expect(await roam.refused(['restart'], { env: { ROAM_PORT: undefined } })).toContain('back at its old address');
  expect(await roam.json(['status'])).toMatchObject({ url });
});

test('a broken config.toml is explained, and stops neither the server nor an attach', async ({ roam }) => {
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

test('flags beat variables, which beat the file, which beats what is remembered', async ({ roam }) => {
  roam.write('state/config.toml', '\ufeff# As saved on Windows\r\npublic_url = "https://file.test/"\r\n');
  const env = { ROAM_PUBLIC_URL: 'https://variable.test' };
  expect((await roam.json(['up', '--public-url', 'https://flag.test'], { env })).url).toBe('https://flag.test');
  expect(await roam.refused(['up', '--public-url', 'https://other.test'])).toContain('roam restart');
  expect((await roam.json(['restart'], { env })).url).toBe('https://variable.test');
  expect((await roam.json(['restart'])).url).toBe('https://file.test');

  roam.write('state/config.toml', '');
  const { url, port } = await roam.json(['restart']);
  expect(url).toBe(`http://127.0.0.1:${port}`);
  await roam.ok(['restart', '--public-url', 'https://kept.test']);
  await roam.killServer();
  expect(await roam.json(['up'], { env: { ROAM_PORT: undefined } })).toMatchObject({ url: 'https://kept.test', port });
});

test('a malformed or oversized frame closes its own socket, with the reason, and nothing else', async ({ roam }) => {
  const session = await roam.start('patient', ['cat']);
  const device = await roam.device();
  const bystander = await device.attach('patient');
  const cases = [
    ['not json', 'bad-frame', 'not JSON'],
    ['null', 'bad-frame', '"type"'],
    [Buffer.from([0xff, 0, 1]), 'bad-frame', 'not JSON'],
    ['{"type":"input","kind":"telepathy","seq":1}\nx', 'bad-frame', 'kind'],
    ['{"type":"size","cols":0,"rows":0,"take":true}', 'bad-frame', 'from 2 to 1000'],
    ['{"type":"size","cols":100000,"rows":100000,"take":true}', 'bad-frame', 'from 2 to 500'],
    [`{"type":"input","kind":"paste","seq":1}\n${'x'.repeat(5 * 2 ** 20)}`, 'too-large', '4 MiB'],
  ];
  for (const [frame, code, reason] of cases) {
    const client = await device.attach('patient');
    client.socket.send(frame);
    expect(await client.frame('error')).toMatchObject({
      code,
      message: expect.stringContaining(reason),
      remedy: expect.any(String),
    });
    await client.closed;
  }

  const huge = await device.attach('patient');
  huge.socket.send(Buffer.alloc(20 * 2 ** 20));
  expect(await huge.closed).toBe(1009);
  expect(await (await device.attach('patient', { version: 99 })).frame('error')).toMatchObject({
    code: 'unsupported-version',
  });
  expect(await (await device.attach('nobody')).frame('error')).toMatchObject({ code: 'unknown-session' });

  bystander.send({ type: 'from-a-later-version' });
  bystander.send({ type: 'input', kind: 'key', seq: 1, later: true }, 'unharmed');
  await roam.shows('patient', /^unharmed\n$/);
  expect(await roam.show('patient')).toMatchObject({ pid: session.pid, cols: 120, rows: 40 });
});

test('a bad request gets a code, a cause and a remedy', async ({ roam }) => {
  const { url, token } = await roam.device();
  const post = (path, body) =>
    fetch(`${url}/api/v1${path}`, {
      method: 'POST',
      body,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    });
  const cases = [
    ['/sessions', '{', 400],
    ['/sessions', '{"command":[]}', 400],
    ['/sessions', '{"command":["a\\u0000b"]}', 400],
    ['/nowhere', '{}', 404],
  ];
  for (const [path, body, status] of cases) {
    const response = await post(path, body);
    expect(response.status).toBe(status);
    expect(Object.keys((await response.json()).error)).toEqual(['code', 'message', 'remedy']);
  }
});

test('resizing while the program exits harms nothing', async ({ roam }) => {
  const device = await roam.device();
  for (let round = 0; round < 5; round++) {
    const { id } = await roam.start(`round-${round}`, 'read line; seq 2000');
    const client = await device.attach(id);
    client.send({ type: 'input', kind: 'key', seq: 1 }, '\r');
    const resizing = setInterval(
      () => client.send({ type: 'size', cols: 20 + (Date.now() % 80), rows: 5 + (Date.now() % 30), take: true }),
      1,
    );
    const exit = await client.frame('exit').finally(() => clearInterval(resizing));
    expect(exit.session).toMatchObject({ state: 'completed' });
    expect(expectCounting(await roam.logs(id), '')).toBe(2000);
  }
});

test('a database from a newer version is refused untouched', async ({ roam }) => {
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
