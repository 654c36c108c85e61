// `roam pair`, `login` and `logout`, and the link that `serve` prints.

import { once } from 'node:events';
import { statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { bearer } from '../../support/api.ts';
import { expect, test } from '../../support/fixtures.ts';
import { listen } from '../../support/network.ts';
import { commandLines } from '../../support/processes.ts';

async function logIn(other, roam) {
  const { url } = await roam.api.post('/pairings');
  await other.ok(['login', url]);
  return url;
}

test('login points the CLI at another server, until logout', async ({ roam, other }) => {
  const session = await roam.shell('remote');
  await logIn(other, roam);
  expect(statSync(join(other.home, 'login.json')).mode & 0o777).toBe(0o600);
  expect(await other.json(['ls'])).toEqual([session]);
  const terminal = other.inTerminal(['attach', 'remote']);
  await terminal.shows('ready$');
  terminal.type('echo $((6 * 7))\r');
  await terminal.shows('42');

  await other.ok(['logout']);
  await terminal.shows('revoked');
  expect(await roam.api.get('/devices')).toEqual([]);
  expect(await other.json(['ls'])).toEqual([]);
});

test("a session on another server gets neither the CLI's folder nor its environment", { tag: '@nightly' }, async ({
  roam,
  other,
}) => {
  await logIn(other, roam);
  await other.ok(['new', '-d', '--name', 'remote', '--', 'sh', '-c', 'pwd; echo "[$LOCAL]"'], {
    env: { LOCAL: 'leak' },
  });
  await roam.shows('remote', `${roam.folder}\n[]`);
});

test('logout removes a damaged login, and says that its token is still valid', { tag: '@nightly' }, async ({
  roam,
}) => {
  roam.write('state/login.json', '{');
  expect(await roam.run(['logout'])).toMatchObject({
    stdout: 'Logged out of the remote server.\n',
    stderr: expect.stringContaining('could not be revoked'),
  });
  expect(await roam.ok(['logout'])).toContain('not logged in');
});

test('login refuses what is not a link, and a link that has been used', { tag: '@nightly' }, async ({
  roam,
  other,
}) => {
  expect(await other.refused(['login', 'not a link'])).toContain('roam pair');
  const url = await logIn(other, roam);
  await other.ok(['logout']);
  expect(await other.refused(['login', url])).toContain('already used');
});

test('login takes the link off its command line before it asks the server', async ({ other }) => {
  const server = createServer();
  const { port } = await listen(other, server);
  const login = other.follow(['login', `http://127.0.0.1:${port}/g/abc#quince42`, '--name', 'Sam']);
  const [, response] = await once(server, 'request');
  expect(commandLines()).not.toContain('#quince42');
  login.child.kill();
  response.end();
  await login.exit;
});

test('devices lists each device with the device that paired it', { tag: '@nightly' }, async ({ roam }) => {
  const phone = await roam.device('lost phone');
  await bearer(roam, phone.url).post('/devices', { code: (await phone.post('/pairings')).code, name: 'tablet' });
  expect(await roam.ok(['devices'])).toMatch(/lost phone.*\n.*tablet .* lost phone/);
});

test('pair says when no other device can reach the link, and how to mend that', { tag: '@nightly' }, async ({
  roam,
}) => {
  expect(await roam.ok(['pair'])).toMatch(
    /No other device can reach[\s\S]*ssh -N -L[\s\S]*tailscale serve[\s\S]*A domain/,
  );
  await roam.ok(['restart', '--public-url', 'https://roam.test']);
  const text = await roam.ok(['pair']);
  expect(text).toMatch(/https:\/\/roam\.test\/pair#\w+[\s\S]*█[\s\S]*code \w{4}-\w{4}/);
  expect(text).not.toContain('No other device');
});

test('serve prints a pairing link and its QR code only to a terminal', { tag: '@nightly' }, async ({ roam }) => {
  const terminal = roam.inTerminal(['serve'], { rows: 60 });
  await terminal.shows(/█[\s\S]*No other device/);
  const [, url, secret] = /(http:\S+)\/pair#(\w+)/.exec(terminal.screen());
  await bearer(roam, url).post('/devices', { code: secret, name: 'test' });
  terminal.type('\x03');
  expect((await terminal.exited).exitCode).toBe(0);

  const piped = roam.terminal(['sh', '-c', `${roam.shellCommand} serve | cat`]);
  await piped.shows('Run `roam pair`');
  expect(piped.received).not.toContain('pair#');
});
