import { readFileSync } from 'node:fs';
import { expect, needs, test } from '../../support/fixtures.ts';
import { button, openSession, pageShows, typeLine } from '../../support/page.ts';
import { startProxy } from '../../support/proxies.ts';
import { RawClient } from '../../support/socket.ts';

// The browser does not know the proxies' certificate authorities. The CLI is given them, and checks the certificates.
test.use({ ignoreHTTPSErrors: true });

const publicUrlFinding = async (roam) =>
  JSON.parse((await roam.run(['doctor', '--json'])).stdout).find(({ check }) => check === 'public URL');

for (const name of ['caddy', 'nginx'] as const) {
  for (const isSubPath of [false, true]) {
    test(`behind ${name}${isSubPath ? ', under a sub-path' : ''}: pairing, deep links, a guest, a remote CLI and a restart`, {
      tag: '@nightly',
    }, async ({ roam, other, page, browser }) => {
      needs(name, 'openssl');
      const session = await roam.shell('work');
      const { url, authority } = await startProxy(roam, name, { isSubPath });
      await roam.ok(['restart', '--public-url', url]);
      for (const { env } of [roam, other]) env.NODE_EXTRA_CA_CERTS = authority;
      expect(await publicUrlFinding(roam)).toMatchObject({ status: 'ok' });

      await openSession(page, roam, session);
      await page.reload();
      await pageShows(page, 'ready$');
      expect(page.url()).toBe(`${url}/s/${session.id}`);
      await roam.restart();
      await roam.becomes('work', { clients: 1 });
      await typeLine(page, 'echo $((6 * 7))');
      await pageShows(page, '\n42\n');

      const guest = await browser.newPage({ ignoreHTTPSErrors: true });
      await guest.goto((await roam.session('work').share()).url);
      await guest.getByRole('textbox').fill('Guest');
      await button(guest, 'Join').click();
      await pageShows(guest, '\n42\n');
      await guest.close();

      await other.ok(['login', (await roam.api.post('/pairings')).url]);
      const follower = other.follow(['logs', 'work', '-f']);
      const terminal = other.inTerminal(['attach', 'work']);
      await terminal.shows('42');
      terminal.type('echo "live $((7 * 8))"\r');
      await expect.poll(() => follower.stdout, 'a stream is not held back').toContain('live 56');
      follower.child.kill();

      const { token } = await roam.device();
      const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/octet-stream' };
      const upload = await page.request.post(`${url}/api/v1/uploads?name=photo.jpg`, {
        headers,
        data: Buffer.alloc(20 * 2 ** 20),
      });
      expect(upload.status(), await upload.text()).toBe(200);
      await page.goto(url);
      await expect(page.getByRole('heading', { name: 'Sessions', exact: true })).toBeVisible();
    });
  }
}

test("heartbeats keep an idle socket through nginx's own timeout of 60 s", { tag: '@nightly' }, async ({ roam }) => {
  needs('nginx', 'openssl');
  await roam.shell('work');
  const { url, authority } = await startProxy(roam, 'nginx', {
    edit: (text) => text.replace(/proxy_read_timeout.*/, ''),
  });
  const { token } = await roam.device();
  const client = new RawClient(`${url}/api/v1/sessions/work/attach`, { ca: readFileSync(authority) });
  await client.open({ token });
  let pings = 0;
  const fifthPing = new Promise((resolve) => client.socket.on('ping', () => ++pings === 5 && resolve('open')));
  expect(await Promise.race([fifthPing, client.closed])).toBe('open');
  client.send({ type: 'input', kind: 'key', seq: 1 }, 'echo $((6 * 7))\r');
  await client.shows('42');
  client.close();
});

test('behind an nginx that rewrites Host, the page names the setting, and works once it is set', {
  tag: '@nightly',
}, async ({ roam, page }) => {
  needs('nginx', 'openssl');
  const session = await roam.shell('work');
  const { url } = await startProxy(roam, 'nginx', {
    host: 'roam.test',
    edit: (text) => text.replace(/proxy_set_header Host.*/, ''),
  });
  await page.goto(`${url}/pair${new URL((await roam.api.post('/pairings')).url).hash}`);
  await expect(page.getByRole('alert')).toContainText('public_url');
  await roam.ok(['restart', '--public-url', url]);
  await openSession(page, roam, session);
});

test('the doctor names a certificate that is not trusted, and a proxy that passes no WebSocket', {
  tag: '@nightly',
}, async ({ roam }) => {
  needs('nginx', 'openssl');
  const { url, authority } = await startProxy(roam, 'nginx', {
    edit: (text) => text.replace(/proxy_set_header Upgrade.*/, ''),
  });
  await roam.ok(['restart', '--public-url', url]);
  expect(await publicUrlFinding(roam)).toMatchObject({
    status: 'failure',
    text: expect.stringContaining('certificate'),
  });
  roam.env.NODE_EXTRA_CA_CERTS = authority;
  expect(await publicUrlFinding(roam)).toMatchObject({
    status: 'failure',
    text: expect.stringContaining('WebSocket connections to'),
  });
});
