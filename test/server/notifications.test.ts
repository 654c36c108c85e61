// When the owner is notified, and what happens when a channel fails.

import { test as base, expect } from '../support/in-process/server.ts';

const test = base.extend({ phone: [async ({ server }, use) => use(await server.subscribePhone()), { auto: true }] });

test.for([
  ['needs-input', 'Ask [permission]', 'work needs input', 'May I?'],
  ['completed', 'Finish', 'work completed', 'Done.'],
  ['failed', 'Break [error Out of credit]', 'work failed', 'Out of credit'],
])('the state %s is pushed once, through a crash', async ([event, prompt, title, text], { server, clock, phone }) => {
  const agent = await server.dispatch(prompt, { name: 'work' });
  await clock.advance('2s');
  server.crash();
  await server.start();
  await clock.advance('1m');
  expect(phone.notifications()).toMatchObject([
    { event, title, text, path: `/s/${agent.id}/conversation`, tag: agent.id },
  ]);
});

test.for(['answered', 'removed'])(
  'a notification is taken back when its session is %s',
  async (how, { server, clock, phone }) => {
    const agent = await server.dispatch('Ask [permission]', { name: 'work' });
    await clock.advance('2s');
    await (how === 'answered' ? agent.answer('deny') : agent.remove());
    expect(phone.titles()).toEqual(['work needs input', 'work cleared']);
  },
);

test('what happened while no server ran is pushed by the next server', async ({ server, clock, phone }) => {
  const build = await server.startPlain('build');
  server.crash();
  await build.exit(3);
  await server.start();
  await clock.advance('2s');
  expect(phone.notifications()).toMatchObject([{ title: 'build failed', text: 'It exited with code 3.' }]);
});

test('a muted session pushes nothing until it is unmuted', async ({ server, clock, phone }) => {
  const agent = await server.dispatch(undefined, { name: 'work' });
  expect(await agent.update({ muted: true })).toMatchObject({ muted: true });
  await server.restart();
  await agent.send('Finish');
  await clock.advance('1m');
  await agent.update({ muted: false });
  await agent.send('Ask [question]');
  await clock.advance('2s');
  expect(phone.titles()).toEqual(['work needs input']);
});

test('a stop is not pushed', async ({ server, clock, phone }) => {
  await (await server.startPlain('work')).stop();
  await clock.advance('1m');
  expect(phone.titles()).toEqual([]);
});

test('a state that is seen at once is not pushed', async ({ server, clock, phone }) => {
  await (await server.dispatch('Finish')).update({ unseen: false });
  await clock.advance('1m');
  expect(phone.titles()).toEqual([]);
});

test("a push service's refusal is shown, through a restart", async ({ server, machine }) => {
  machine.responses.push([403, '{"reason":"BadJwtToken"}']);
  await server.post('/notifications/test');
  await server.restart();
  expect(await server.get('/notifications')).toMatchObject([
    { name: 'phone', failure: { text: expect.stringMatching(/status 403.*BadJwtToken/) } },
  ]);
});

test('a temporary failure is tried again, through a restart', async ({ server, machine, clock, phone }) => {
  machine.responses.push([503], [429]);
  await server.dispatch('Finish', { name: 'work' });
  await clock.advance('10s');
  expect(await server.get('/notifications')).toMatchObject([{ failure: { text: expect.stringContaining('429') } }]);
  await server.restart();
  await clock.advance('10m');
  expect(machine.requests.map(({ status }) => status)).toEqual([503, 429, 201]);
  expect(phone.titles()).toEqual(['work completed']);
  expect(await server.get('/notifications')).toMatchObject([{ isOn: true, failure: null }]);
});

test('a subscription that has ended is not used again, and its address is not logged', async ({
  server,
  machine,
  phone,
}) => {
  machine.responses.push([410]);
  await server.post('/notifications/test');
  expect(await server.post('/notifications/test')).toMatchObject([
    { isOn: false, failure: { text: expect.stringContaining('410') } },
  ]);
  expect(machine.requests).toHaveLength(1);
  expect(JSON.stringify(server.process.log)).not.toContain(phone.subscription.endpoint);
});

test('revoking a device ends its subscription', async ({ server }) => {
  await server.delete('/devices/phone');
  expect(await server.get('/notifications')).toEqual([]);
});

test('a subscription needs an HTTPS address and valid keys', async ({ phone }) => {
  const keys = { ...phone.subscription.keys, p256dh: 'B'.padEnd(87, 'A') };
  for (const wrong of [{ endpoint: 'http://push.test/x' }, { endpoint: 'file:///x' }, { keys }, { keys: {} }])
    expect((await phone.inject('PUT', '/push', { ...phone.subscription, ...wrong })).statusCode).toBe(400);
});

test('a browser that is paired again has one subscription', async ({ server, phone }) => {
  await (await server.pairDevice('phone')).put('/push', phone.subscription);
  expect(await server.get('/notifications')).toMatchObject([{ name: 'phone-2' }]);
});

test.for([
  ['has been seen', (agent) => agent.update({ unseen: false })],
  ['has been muted', (agent) => agent.update({ muted: true })],
  ['has been answered', (agent) => agent.answer('deny').then(() => agent.update({ unseen: false }))],
  ['has been removed', (agent) => agent.remove()],
] as const)('a retry is dropped once its question %s', async ([, act], { server, machine, clock, phone }) => {
  machine.responses.push([503], [503]);
  const agent = await server.dispatch('Ask [permission]', { name: 'work' });
  await clock.advance('10s');
  await act(agent);
  await clock.advance('10m');
  expect(phone.titles(), 'nor is there anything to take back').toEqual([]);
});

test('a stored retry is dropped if its state ended while no server ran', async ({ server, machine, clock, phone }) => {
  machine.responses.push([503], [503]);
  const agent = await server.dispatch('Ask [permission]', { name: 'work' });
  await clock.advance('10s');
  server.crash();
  await agent.exit(3);
  await server.start();
  await clock.advance('10m');
  expect(phone.titles()).toEqual(['work failed']);
});

test('a retry is dropped once the problem of the server is over', async ({ server, machine, clock, phone }) => {
  machine.responses.push([503]);
  server.services.alerts.raise('disk', 'The disk is full.');
  await clock.advance('1s');
  server.services.alerts.clear('disk');
  await clock.advance('10m');
  expect(phone.titles()).toEqual(['roam cleared']);
});

test('a result that has been seen is taken back, and an open question is not', async ({ server, clock, phone }) => {
  const agents = [
    await server.dispatch('Finish', { name: 'done' }),
    await server.dispatch('Ask [question]', { name: 'asks' }),
  ];
  await clock.advance('2s');
  for (const agent of agents) await agent.update({ unseen: false });
  await clock.advance('1m');
  expect(phone.titles()).toEqual(['done completed', 'asks needs input', 'done cleared']);
});

test("Apple's devices get no clearing, but learn from the next push what is still current", async ({
  server,
  machine,
  clock,
  phone,
}) => {
  await phone.put('/push', { ...phone.subscription, endpoint: 'https://web.push.apple.com/abc' });
  const [answered, open] = [await server.dispatch('Ask [permission]'), await server.dispatch('Ask [question]')];
  await clock.advance('2s');
  await answered.remove();
  const last = await server.dispatch('Finish');
  await clock.advance('2s');
  expect(machine.requests).toHaveLength(3);
  expect(phone.notifications().at(-1).current.tags.sort()).toEqual([open.id, last.id].sort());
});
