import { readdirSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import Sqlite from 'better-sqlite3';
import { expect, test } from '../../support/fixtures.ts';
import { commandLines } from '../../support/processes.ts';

/** Unlike fetch, this lets Host be set. */
const ask = (url, headers) =>
  new Promise((resolve, reject) => {
    get(url, { headers, agent: false }, async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, body: await text(response) }),
    ).on('error', reject);
  });

const redeem = (url, code) =>
  fetch(`${url}/api/v1/devices`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ code, name: 'test' }),
  });

test('docs/openapi.json is the document that the server serves', async ({ roam }) => {
  const document = await (await (await roam.device()).request('GET', '/openapi.json')).json();
  expect(`${JSON.stringify(document, null, 2)}\n`).toMatchSnapshot('openapi.json');
});

test('every route and socket needs a credential, except pairing, joining and the health check', async ({ roam }) => {
  const { id } = await roam.start('private', 'echo classified; cat');
  const device = await roam.device();
  const { paths } = await (await device.request('GET', '/openapi.json')).json();
  const ownerKey = readFileSync(join(roam.home, 'owner.key'), 'utf8').trim();
  const unsigned = `${Buffer.from('{"alg":"none"}').toString('base64url')}.${device.token.split('.')[1]}.`;

  for (const token of [undefined, 'wrong', ownerKey, unsigned]) {
    const open = [];
    for (const [path, methods] of Object.entries({ ...paths, '/api/v1/openapi.json': { get: {} } })) {
      for (const method of Object.keys(methods).map((name) => name.toUpperCase())) {
        const headers = token && { authorization: `Bearer ${token}` };
        const { status } = await fetch(device.url + path.replace(/{\w+}/g, id), { method, headers });
        if (status !== 401) open.push(`${method} ${path}`);
      }
    }
    expect(open).toEqual(['GET /api/v1/health', 'POST /api/v1/devices', 'POST /api/v1/guests', 'POST /api/v1/joins']);

    for (const path of ['/events', `/sessions/${id}/attach`]) {
      const client = await device.socket(path, { token });
      await client.closed;
      expect(client.frames).toMatchObject([{ type: 'error', code: 'unauthorized' }]);
    }
  }
  const overUnixSocket = await new Promise((resolve) =>
    get({ socketPath: join(roam.home, 'server.sock'), path: '/api/v1/sessions', agent: false }, resolve),
  );
  expect(overUnixSocket.resume().statusCode).toBe(401);
});

test('another origin or an unknown host is refused, even with a token', async ({ roam }) => {
  await roam.start('private', ['cat']);
  const device = await roam.device();
  const { port } = new URL(device.url);
  const authorization = `Bearer ${device.token}`;
  const cases = [
    [{ origin: `http://127.0.0.1:${Number(port) + 1}` }, 'bad-origin'],
    [{ origin: 'null' }, 'bad-origin'],
    [{ origin: 'https://elsewhere.test' }, 'bad-origin'],
    [{ host: `rebound.test:${port}`, origin: `http://rebound.test:${port}` }, 'bad-host'],
  ];
  for (const [headers, code] of cases) {
    const { status, body } = await ask(`${device.url}/api/v1/sessions`, { authorization, ...headers });
    expect([status, JSON.parse(body).error.code]).toEqual([403, code]);
    await expect(device.attach('private', {}, { headers })).rejects.toThrow('403');
  }
  expect(await ask(device.url, { host: 'rebound.test' })).toMatchObject({
    status: 403,
    body: expect.stringContaining('public_url'),
  });
  expect((await ask(`${device.url}/api/v1/sessions`, { authorization, origin: device.url })).status).toBe(200);
});

test('the server listens on loopback only', async ({ roam }) => {
  expect((await roam.status()).host).toBe('127.0.0.1');
});

test('the page has a strict policy, and pairing sets no cookie', async ({ roam }) => {
  const { url } = await roam.status();
  const { headers } = await ask(`${url}/s/anything`);
  expect(headers['content-security-policy']).toMatch(/default-src 'none';script-src 'self';.*frame-ancestors 'none'/);
  expect((await redeem(url, (await roam.api.post('/pairings')).code)).headers.has('set-cookie')).toBe(false);
});

test('a pairing works once, by its link or its code', async ({ roam }) => {
  const { url } = await roam.status();
  const pairing = await roam.api.post('/pairings');
  const secret = new URL(pairing.url).hash.slice(1);
  const racers = await Promise.all([secret, secret, pairing.code].map((code) => redeem(url, code)));
  expect(racers.map(({ status }) => status).sort()).toEqual([200, 401, 401]);
});

test('a pairing code may be typed in lower case, and without its dash', { tag: '@nightly' }, async ({ roam }) => {
  const { code } = await roam.api.post('/pairings');
  expect((await redeem((await roam.status()).url, ` ${code.toLowerCase().replace('-', '')} `)).status).toBe(200);
});

test('a pairing does not work after it has expired', async ({ roam }) => {
  const { code } = await roam.api.post('/pairings');
  const database = new Sqlite(join(roam.home, 'roam.db'));
  database.prepare('UPDATE pairings SET expires_at = ?').run(new Date(Date.now() - 1).toISOString());
  database.close();
  expect((await redeem((await roam.status()).url, code)).status).toBe(401);
});

test('wrong codes are rate-limited, and right ones are not', async ({ roam }) => {
  const device = await roam.device();
  const newCode = async () => (await (await device.request('POST', '/pairings')).json()).code;
  for (let count = 0; count < 15; count++) expect((await redeem(device.url, await newCode())).status).toBe(200);

  const guesses = await Promise.all(Array.from({ length: 25 }, (_, index) => redeem(device.url, `guess-${index}`)));
  expect(guesses.filter(({ status }) => status === 401)).toHaveLength(10);
  const late = await redeem(device.url, await newCode());
  expect([late.status, late.headers.has('retry-after')]).toEqual([429, true]);
});

test('revoking a device ends its sockets and streams, and no other', async ({ roam }) => {
  await roam.start('cat', 'echo up; cat');
  const [lost, kept] = [await roam.device('lost phone'), await roam.device('laptop')];
  const sockets = [await lost.attach('cat'), await lost.socket('/events')];
  const bystander = await kept.attach('cat');
  await Promise.all([sockets[0].shows('up'), sockets[1].frame('sessions')]);
  const following = (await lost.request('GET', '/sessions/cat/logs?follow=true')).text().catch(() => 'cut');

  await roam.api.delete(`/devices/lost phone`);
  await Promise.all(sockets.map(({ closed }) => closed));
  expect(await following).toBe('cut');
  expect((await lost.request('GET', '/sessions')).status).toBe(401);
  expect(await roam.api.get('/devices')).toMatchObject([{ name: 'laptop' }]);
  bystander.send({ type: 'input', kind: 'key', seq: 1 }, 'still here');
  await bystander.shows('still here');
});

test('no secret reaches a log, a process list or the database', async ({ roam }) => {
  await roam.start('cat', ['cat'], { env: { API_KEY: 'sesame-seed' } });
  const device = await roam.device();
  await (await device.attach('cat')).frame('snapshot');
  const { url, code } = await roam.api.post('/pairings');
  await redeem(device.url, `${code}x`);

  const files = readdirSync(roam.home, { recursive: true }).map((name) => join(roam.home, name));
  const read = (pattern) => files.flatMap((path) => (pattern.test(path) ? readFileSync(path, 'latin1') : [])).join('');
  const visible = read(/\.log$/) + commandLines();
  expect(visible).toContain('listening');
  for (const secret of [read(/owner\.key$/).trim(), 'sesame-seed']) expect(visible).not.toContain(secret);
  for (const secret of [device.token, url.split('#')[1], code])
    expect(visible + read(/roam\.db/)).not.toContain(secret);
});
