// A server that may open only a few files.

import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { connect } from 'node:net';
import { json } from 'node:stream/consumers';
import { findProgram } from '../../../scripts/programs.ts';
import { expect, needs, test } from '../../support/fixtures.ts';
import { isAlive } from '../../support/processes.ts';
import type { Roam } from '../../support/roam.ts';

const TOO_MANY = /too many files open\.\n.*ulimit -n/;

async function upWithLimit(roam: Roam, limit: number) {
  const usual = roam.program;
  roam.program = ['sh', '-c', `ulimit -n ${limit} && exec "$@"`, 'sh', ...usual];
  return roam.json(['up']).finally(() => (roam.program = usual));
}

/** Repeats a command until it fails, and returns its message. */
async function firstRefusal(run) {
  let outcome = await run();
  while (outcome.code === 0) outcome = await run();
  return outcome.stderr;
}

test('a session that needs too many descriptors is refused, and the others can still be used and stopped', {
  tag: '@nightly',
}, async ({ roam }) => {
  const { pid } = await upWithLimit(roam, 64);
  const start = () => roam.run(['new', '-d', '--', 'sh', '-c', 'echo here; sleep 600']);
  // The server's own checks hold a descriptor for a moment, so there is no exact number at which it starts to refuse.
  expect(await firstRefusal(start)).toMatch(TOO_MANY);
  expect(await firstRefusal(() => roam.run(['proc', 'run', '--', 'sleep', '600']))).toMatch(TOO_MANY);
  const sessions = await roam.sessions();
  expect(new Set(sessions.map(({ state }) => state))).toEqual(new Set(['running']));
  await roam.session(sessions[0].id).stop();
  await expect.poll(start).toMatchObject({ code: 0 });
  expect(await roam.logs(sessions[1].id)).toContain('here');
  expect(await roam.status()).toMatchObject({ pid });

  // This server cannot even keep a connection to each session.
  await roam.ok(['down']);
  await upWithLimit(roam, 48);
  await roam.ok(['down', '--stop-sessions']);
  expect(sessions.filter((session) => isAlive(session.pid))).toEqual([]);
});

test('a connection that needs too many descriptors gets the reason, and the local socket still works', {
  tag: '@nightly',
}, async ({ roam }) => {
  const { pid, port } = await upWithLimit(roam, 50);
  const idle = [];
  const health = () => fetch(`http://127.0.0.1:${port}/api/v1/health`, { headers: { connection: 'close' } });
  let response = await health();
  while (response.ok) {
    idle.push(connect(port, '127.0.0.1').on('error', () => {}));
    await once(idle.at(-1), 'connect');
    response = await health();
  }
  expect((await response.json()).error).toMatchObject({
    code: 'limit-reached',
    message: expect.stringContaining('too many files'),
  });
  expect(await roam.status()).toMatchObject({ pid });
  for (const socket of idle) socket.destroy();
  await expect.poll(async () => (await health()).ok).toBe(true);
});

test('with no descriptor left, each request that needs one fails with the reason', { tag: '@nightly' }, async ({
  roam,
}) => {
  test.skip(process.platform !== 'linux', 'lowers the limit of a running process');
  needs('prlimit', 'git');
  spawnSync('git', ['init', '--quiet', roam.folder]);
  const session = await roam.start('work', 'sleep 600');
  const { pid } = await roam.status();
  const { url, token } = await roam.device();
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  roam.cleanUps.push(() => agent.destroy());
  async function call(method: string, path: string, body?: object) {
    const headers = { authorization: `Bearer ${token}`, ...(body && { 'content-type': 'application/json' }) };
    const sent = request(`${url}/api/v1${path}`, { method, headers, agent }).end(JSON.stringify(body));
    return json((await once(sent, 'response'))[0]);
  }
  const setLimit = (limit: number) => spawnSync(findProgram('prlimit'), ['--pid', `${pid}`, `--nofile=${limit}:`]);

  await call('GET', '/health');
  setLimit(10);
  roam.cleanUps.push(() => setLimit(1024));
  for (const [method, path, body] of [
    ['POST', '/sessions', { command: ['true'] }],
    ['POST', '/agents', { prompt: 'Do the task' }],
    ['POST', '/repos', { source: roam.folder }],
    ['POST', '/processes', { command: ['true'] }],
    ['GET', `/sessions/${session.id}/screen`],
    ['POST', `/sessions/${session.id}/stop`, {}],
  ])
    expect((await call(method, path, body)).error?.message, `${method} ${path}`).toMatch(/too many files open/);

  setLimit(1024);
  await roam.session('work').stop();
  expect(await roam.status()).toMatchObject({ pid });
});
