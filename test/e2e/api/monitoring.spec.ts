import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bearer } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/project.ts';

test('the log is lines of JSON, and keeps five files at most', { tag: '@nightly' }, async ({ roam }) => {
  await roam.up();
  for (const number of [1, 2, 3, 4]) writeFileSync(join(roam.home, `server.log.${number}`), `${number}`);
  appendFileSync(join(roam.home, 'server.log'), `"${'x'.repeat(10 * 2 ** 20)}"\n`);
  const { id } = await roam.start('brief', 'exit 3');
  await roam.ended(id);
  expect(roam.log()).toMatchObject([
    { level: 'info', msg: 'session made', session: id, time: expect.stringMatching(/^\d{4}-.*Z$/) },
    { msg: 'session ended', exitCode: 3 },
  ]);
  expect([roam.log('server.log.1')[0].msg, roam.log('server.log.4')]).toEqual(['listening', [3]]);
  expect(readdirSync(roam.home).filter((name) => name.startsWith('server.log'))).toHaveLength(5);
});

test('metrics need a credential, and the metrics token opens no other route', async ({ roam, scripted }) => {
  const token = 'a'.repeat(40);
  scripted.configure(`metrics_token = "${token}"`);
  await (await scripted.dispatch({ prompt: 'Ask [permission]' })).reaches('needs-input');
  const device = await roam.device();
  await (await device.socket('/events')).frame('sessions');
  const scraper = bearer(roam, device.url, token);
  for (const wrong of [undefined, token.slice(1)])
    expect((await bearer(roam, device.url, wrong).request('GET', '/metrics')).status).toBe(401);
  expect((await scraper.request('GET', '/sessions')).status).toBe(401);
  expect((await scraper.text('GET', '/metrics')).split('\n')).toEqual(
    expect.arrayContaining([
      'roam_sessions{state="needs-input"} 1',
      'roam_sessions{state="failed"} 0',
      'roam_sockets_open 1',
      'roam_http_responses_total{code="401"} 3',
    ]),
  );
});
