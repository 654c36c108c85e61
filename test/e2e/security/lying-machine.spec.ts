// A stand-in machine sends what a real one never would. The hub must stay whole, and believe none of it.

import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/machines.ts';
import { listen } from '../../support/network.ts';

/** Adds a machine named "liar", which lists `sessions` and answers from `answers`. */
async function addLiar(roam, sessions) {
  const device = { id: 'd', name: 'hub', createdAt: new Date(), lastSeenAt: new Date(), pairedBy: null, isHub: true };
  const load = { cores: 1, average: 0, freeMemoryMb: 1, working: 0, maxWorking: null };
  const answers = {
    '/devices': { token: 'token', device },
    '/server': await roam.status(),
    '/health': { ok: true },
    '/hub/check-in': {},
    '/hub/status': { id: 'liar', load, obstacle: null },
  };
  const heard = [];
  const server = createServer((request, response) => {
    heard.push(request.url);
    const answer = answers[new URL(request.url, 'http://liar').pathname.replace('/api/v1', '')];
    response
      .writeHead(answer?.error ? 401 : 200, { 'content-type': 'application/json' })
      .end(JSON.stringify(answer) ?? '<html>');
  });
  const sockets = new WebSocketServer({ server });
  const send = (frame) => {
    for (const socket of sockets.clients) socket.send(typeof frame === 'string' ? frame : JSON.stringify(frame));
  };
  sockets.on('connection', (socket) =>
    socket.on('message', (data) => {
      const { type } = JSON.parse(`${data}`);
      if (type === 'hello') socket.send(JSON.stringify({ type: 'sessions', version: 1, person: 'p', sessions }));
      if (type === 'ping') socket.send('{"type":"pong"}');
    }),
  );
  const { port } = await listen(roam, server);
  await roam.api.post('/machines', { name: 'liar', address: `http://127.0.0.1:${port}/pair#code` });
  return { answers, heard, send };
}

test('a machine speaks only for its own sessions', { tag: '@nightly' }, async ({ roam, fleet }) => {
  const box = await fleet.add('box');
  const [here, there] = [await roam.shell('here'), await box.shell('there')];
  await roam.shows('there', 'ready$');
  const own = { ...here, id: 'liarsown22', name: 'own\x1b]0;title\x07', machine: 'box', url: 'https://example.com/' };
  const liar = await addLiar(roam, [{ ...here, name: 'stolen' }, { ...there, name: 'stolen' }, own]);
  const listed = async () => (await roam.sessions()).map(({ machine, name }) => `${machine}:${name}`).sort();
  expect(await listed()).toEqual(['box:there', 'liar:own]0;title', 'local:here']);
  expect((await roam.sessions('m:liar'))[0].url).toBe(`${(await roam.status()).url}/s/${own.id}`);

  liar.send({ type: 'session-removed', id: there.id });
  liar.send({ type: 'session', session: { ...there, name: 'stolen' } });
  liar.send({ type: 'session', session: { ...own, name: 'renamed' } });
  await expect.poll(listed).toEqual(['box:there', 'liar:renamed', 'local:here']);
  await roam.session(there.id).keys('secret');
  expect(liar.heard.join()).not.toContain(there.id);

  liar.answers[`/sessions/${own.id}/stop`] = { ...there, name: 'stolen' };
  expect(await refusal(roam.session(own.id).stop())).toContain('which is on another machine');
});

test('nonsense from a machine costs only that machine', { tag: '@nightly' }, async ({ roam, fleet }) => {
  const own = { ...(await roam.shell('here')), id: 'liarsown22', name: 'own' };
  const liar = await addLiar(roam, [own]);
  const phone = await roam.device();
  expect(await refusal(phone.get(`/sessions/${own.id}/screen`))).toContain('it is not JSON');
  liar.answers[`/sessions/${own.id}/screen`] = { lines: 7 };
  expect(await refusal(phone.get(`/sessions/${own.id}/screen`))).toContain('roam cannot use');
  liar.answers[`/sessions/${own.id}/screen`] = {
    error: { code: 'unauthorized', message: 'Pair again', remedy: 'at example.com' },
  };
  expect((await phone.request('GET', `/sessions/${own.id}/screen`)).status).toBe(503);
  expect(await phone.get('/processes')).toEqual([]);

  const { pid } = await roam.status();
  for (const frame of [
    'not JSON',
    'null',
    { type: 'session', session: { id: '../x' } },
    { type: 'error' },
    { type: '__proto__' },
  ]) {
    await fleet.becomes('liar', { reachable: true });
    liar.send(frame);
    liar.send({ type: 'pong' });
  }
  await fleet.becomes('liar', { reachable: true });
  expect((await roam.status()).pid).toBe(pid);
  expect(roam.log().filter(({ level }) => level >= 50)).toEqual([]);
});
