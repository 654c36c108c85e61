import { expect, test } from '../../support/fixtures.ts';
import { expectCounting } from '../../support/roam.ts';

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
    expect(Object.keys((await response.json()).error).slice(0, 3)).toEqual(['code', 'message', 'remedy']);
  }
});

test('resizing while the program exits harms nothing', { tag: '@nightly' }, async ({ roam }) => {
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
