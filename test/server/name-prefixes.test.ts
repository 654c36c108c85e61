// Finding a session by the start of its name.

import { expect, test } from '../support/in-process/server.ts';

/** Returns the name of the session that a reference finds, or else the error. Names here begin with "l", as no id does. */
const lookUp = (client, reference: string) =>
  client.inject('GET', `/sessions/${reference}`).then(({ body }) => JSON.parse(body).name ?? JSON.parse(body).error);

test('a unique prefix of a name finds its session, and a whole name comes first', async ({ server }) => {
  for (const name of ['login', 'login-2', 'logs']) await server.startPlain(name);
  expect(await lookUp(server, 'login-')).toBe('login-2');
  expect(await lookUp(server, 'login')).toBe('login');
  expect(await lookUp(server, 'logi')).toMatchObject({
    code: 'ambiguous-id',
    message: expect.stringMatching(/\(login\), \w+ \(login-2\)\.$/),
  });
  expect(await lookUp(server, 'ogs')).toMatchObject({ code: 'unknown-session' });
});

test("a name never takes over an id's prefix, and a short prefix that fits both is refused", async ({ server }) => {
  const { id } = await server.startPlain('login');
  await server.startPlain(`${id}-copy`);
  expect(await lookUp(server, id)).toBe('login');
  expect(await lookUp(server, id.slice(0, 4))).toBe('login');
  expect(await lookUp(server, id.slice(0, 3))).toMatchObject({ code: 'ambiguous-id' });
});

test('removing needs the whole name', async ({ server }) => {
  await server.startPlain('login');
  const other = await server.startPlain('login-2');
  await server.delete('/sessions/login?force=true');
  await expect(server.delete('/sessions/login?force=true')).rejects.toMatchObject({
    remedy: expect.stringContaining('Did you mean "login-2"'),
  });
  await server.delete(`/sessions/${other.id.slice(0, 5)}?force=true`);
  expect(await server.get('/sessions')).toEqual([]);
});

test('for an agent, a prefix covers only the sessions that it may read', async ({ server }) => {
  const lead = await server.dispatch('Ship it', { name: 'lead' });
  await lead.dispatch('A part', { name: 'login-page' });
  const hidden = await server.dispatch('Another task', { name: 'login-secret' });
  expect(await lookUp(lead.api, 'log')).toBe('login-page');
  for (const prefix of ['login-s', hidden.id.slice(0, 6)]) {
    const error = await lookUp(lead.api, prefix);
    expect(error.code).toBe('unknown-session');
    expect(JSON.stringify(error)).not.toContain('secret');
  }
  expect((await lookUp(lead.api, 'l')).message).not.toContain('secret');
});

test('for a guest, a prefix covers only the name that the link shows', async ({ server }) => {
  // The name comes from a prompt that is older than the link, so the guest is shown another.
  const agent = await server.dispatch('Layoffs list');
  await server.startPlain('logs');
  const { url } = await server.post(`${agent.path}/shares`, { role: 'view' });
  const guest = server.withToken((await server.post('/guests', { secret: url.split('#')[1], name: 'Sam' })).token);
  const shown = await lookUp(guest, agent.id);
  expect([agent.view.name, shown]).toEqual(['layoffs-list', agent.view.agent]);
  expect(await lookUp(guest, shown.slice(0, 3))).toBe(shown);
  const refusal = await lookUp(guest, 'lxx');
  expect(refusal.code).toBe('refused');
  expect([await lookUp(guest, 'layo'), await lookUp(guest, 'logs')]).toEqual([refusal, refusal]);
});
