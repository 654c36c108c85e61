// The two formats of the webhook.

import { expect, test } from '../support/in-process/server.ts';

const configure = (server, more) =>
  server.configure(`webhook = { url = "https://hook.example.com/topic?a=1", ${more} }`);

test('a webhook gets plain JSON, with the headers that are set', async ({ server, machine, clock }) => {
  configure(server, 'headers = { Authorization = "Bearer secret" }');
  const agent = await server.dispatch('Ask [permission]', { name: 'Größe "一"' });
  await clock.advance('2s');
  expect(machine.requests).toMatchObject([
    { headers: { authorization: 'Bearer secret', 'content-type': 'application/json' } },
  ]);
  expect(JSON.parse(machine.requests[0].body)).toEqual({
    event: 'needs-input',
    title: 'Größe "一" needs input',
    text: 'May I?',
    url: `${agent.view.url}/conversation`,
    sessionId: agent.id,
    time: agent.view.changedAt,
  });
});

test("in ntfy's format, the title is an encoded header, and an answer clears the notification", async ({
  server,
  machine,
  clock,
}) => {
  configure(server, 'format = "ntfy"');
  const agent = await server.dispatch('Ask [permission]', { name: 'Größe "一"' });
  await clock.advance('2s');
  await agent.answer('deny');
  const headers = {
    'x-title': `=?UTF-8?B?${Buffer.from('Größe "一" needs input').toString('base64')}?=`,
    'x-click': `${agent.view.url}/conversation`,
    'x-sequence-id': agent.id,
  };
  expect(machine.requests).toMatchObject([
    { method: 'POST', body: 'May I?', headers },
    { method: 'PUT', url: `https://hook.example.com/topic/${agent.id}/clear?a=1` },
  ]);
});

test('an unknown format is refused', async ({ server }) => {
  configure(server, 'format = "slack"');
  await expect(server.post('/notifications/test')).rejects.toThrow('webhook.format');
});

test('a password in the address is refused, in favour of a header', async ({ server }) => {
  server.configure('webhook = { url = "https://me:secret@ntfy.test/topic" }');
  await expect(server.post('/notifications/test')).rejects.toThrow('`headers`');
});
