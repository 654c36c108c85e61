// The server's own requests, behind a proxy and with a private certificate authority.

import { text } from 'node:stream/consumers';
import { expect, needs } from '../../support/fixtures.ts';
import { forwardProxy, privateHttpsServer } from '../../support/forward-proxy.ts';
import { receiver } from '../../support/push.ts';
import type { Roam } from '../../support/roam.ts';
import { test } from '../../support/scripted.ts';
import { newSubscriber } from '../../support/web-push.ts';

/** A proxy, and behind it an HTTPS server whose certificate comes from a private authority. */
async function companyNetwork(roam: Roam) {
  needs('openssl');
  const paths: string[] = [];
  const port = await privateHttpsServer(roam, async (request, response) => {
    await text(request);
    paths.push(request.url);
    response.writeHead(200, { 'content-type': 'application/json', connection: 'close' });
    response.end(JSON.stringify({ type: 'message', content: [{ type: 'text', text: 'From the model' }] }));
  });
  const proxy = await forwardProxy(roam);
  // The path is relative, as a person may give it.
  const env = { https_proxy: proxy.url, NODE_EXTRA_CA_CERTS: 'ca.pem' };
  return { paths, port, proxy, env, url: `https://inside.test:${port}` };
}

async function postWebhook(roam: Roam, url: string) {
  roam.write('state/config.toml', `webhook = { url = "${url}" }`);
  return (await roam.run(['notifications', 'test'])).stdout;
}

test('push, webhooks and summaries go through the proxy, and trust a private certificate authority', async ({
  roam,
  scripted,
}) => {
  const { paths, proxy, env, url } = await companyNetwork(roam);
  scripted.configure(`webhook = { url = "${url}/hook" }
    summaries = { provider = "anthropic", model = "small", base_url = "${url}" }`);
  await roam.ok(['up'], { env });
  await (await roam.device()).json('PUT', '/push', newSubscriber(`${url}/push`).subscription);
  await (await scripted.dispatch({ prompt: 'Work' })).becomes({ summary: 'From the model' });
  await roam.ok(['notifications', 'test']);
  expect(new Set(paths.map((path) => path.split('/')[1]))).toEqual(new Set(['hook', 'push', 'v1']));
  expect(new Set(proxy.seen)).toEqual(new Set(['CONNECT inside.test']));
});

test('plain HTTP uses HTTP_PROXY, and loopback and NO_PROXY go direct', { tag: '@nightly' }, async ({ roam }) => {
  const { port, proxy, env } = await companyNetwork(roam);
  const plain = await receiver(roam);
  const withoutScheme = proxy.url.replace('http://', '');
  // This address reaches this machine too, though it is not a loopback one.
  const exempt = plain.url.replace('127.0.0.1', '0.0.0.0');
  await roam.ok(['up'], {
    env: { ...env, HTTP_PROXY: withoutScheme, no_proxy: `other.test, ${new URL(exempt).host}` },
  });
  for (const url of [plain.url, `https://localhost:${port}`, exempt, plain.url.replace('127.0.0.1', 'plain.test')])
    expect(await postWebhook(roam, url)).toContain('sent');
  expect(proxy.seen).toEqual(['POST plain.test']);
});

for (const isService of [false, true]) {
  test(`the proxy lasts through restarts until it is turned off${isService ? ', under a service' : ''}`, {
    tag: '@nightly',
  }, async ({ roam }) => {
    const { port, env, url } = await companyNetwork(roam);
    if (isService) await roam.service();
    await roam.ok(['restart'], { env });
    await roam.ok(['restart']);
    // This is also how the server restarts into an upgrade.
    const { pid } = await roam.status();
    await (await roam.device()).json('POST', '/server/stop', { restart: true });
    const successor = await roam.replaces(pid);
    if (isService) {
      await roam.kill(successor.pid);
      await roam.replaces(successor.pid);
    }
    expect(await postWebhook(roam, url)).toContain('sent');

    await roam.ok(['restart'], { env: { HTTPS_PROXY: '', NODE_EXTRA_CA_CERTS: '' } });
    expect(await postWebhook(roam, `https://localhost:${port}`)).toMatch(/could not be reached.*certificate/);
  });
}

test("a service's file and its server have the variables of the command that set it up", { tag: '@nightly' }, async ({
  roam,
}) => {
  const { proxy, env, url } = await companyNetwork(roam);
  for (const manager of ['systemd', 'launchd']) {
    const file = await roam.ok(['service', 'print', manager], { env });
    expect(file).toContain(`${roam.folder}/ca.pem`);
    expect(file.replace('%%', '%')).toContain(proxy.url);
  }
  const usual = roam.env;
  roam.env = { ...usual, ...env };
  await roam.service();
  roam.env = usual;
  expect(await postWebhook(roam, url)).toContain('sent');
});
