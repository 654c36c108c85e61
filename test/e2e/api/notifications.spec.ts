import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { pushService, receiver, vapidOf } from '../../support/push.ts';
import { waitFor } from '../../support/roam.ts';
import { test as base } from '../../support/scripted.ts';

const test = base.extend({
  push: async ({ roam, scripted: _configured }, use) => {
    const service = await pushService(roam);
    const phone = await roam.device('phone');
    await phone.json('PUT', '/push', service.subscription);
    await use(Object.assign(service, { phone }));
  },
});

test('each event is pushed once, encrypted and signed, and cleared once answered', async ({ roam, scripted, push }) => {
  const agent = await scripted.dispatch({ name: 'déploy', prompt: 'Ask [permission]' });
  await push.hasTold('déploy needs input');
  expect(push.notices()[0]).toMatchObject({ text: 'May I?', path: `/s/${agent.id}/conversation`, tag: agent.id });
  const [request] = push.requests;
  expect(request.body.includes('May I')).toBe(false);
  expect(request.headers).toMatchObject({ 'content-encoding': 'aes128gcm', urgency: 'high' });
  const { publicKey } = await push.phone.json('POST', '/push/key');
  expect(vapidOf(request)).toMatchObject({ publicKey, aud: push.url, sub: 'mailto:roam@example.com' });

  await roam.killServer();
  await roam.ok(['up', '--public-url', 'https://roam.example.org/sub']);
  await agent.update({ name: 'deploy' });
  await agent.answer('deny');
  await push.hasTold('déploy needs input', 'deploy cleared');
  expect(vapidOf(push.requests[1])).toMatchObject({ publicKey, sub: 'https://roam.example.org' });
  expect(push.requests[1].headers.topic).toBe(request.headers.topic);

  const news = () => push.notices().flatMap(({ event, text }) => (event === 'cleared' ? [] : `${event}: ${text}`));
  await agent.ask('Finish');
  await expect.poll(news).toHaveLength(2);
  await agent.send('Break [error Out of credit]');
  await expect.poll(news).toEqual(['needs-input: May I?', 'completed: Done.', 'failed: Out of credit']);
  await agent.remove({ force: true });
  await expect.poll(() => push.notices().at(-1).event).toBe('cleared');
});

test('what happened while the server was down is told when it is back', async ({ roam, push }) => {
  const { pid } = await roam.start('build', `${waitFor('go')}; exit 3`);
  await roam.killServer();
  roam.write('go', '');
  await expect(async () => expect(() => process.kill(pid, 0)).toThrow()).toPass();
  await roam.up();
  await push.hasTold('build failed');
  expect(push.notices()[0].text).toBe('It exited with code 3.');
});

test('nothing is pushed of a session that is muted, stopped, or looked at', async ({ roam, scripted, push }) => {
  const [muted, watched, frozen] = [
    await scripted.ready({ name: 'muted' }),
    await scripted.ready({ name: 'watched' }),
    await scripted.ready({ name: 'frozen' }),
  ];
  expect(await muted.update({ muted: true })).toMatchObject({ muted: true });
  await roam.restart();
  await muted.ask('Finish');
  await roam.start('stopped', ['cat']);
  await roam.session('stopped').stop();
  await roam.inTerminal(['attach', 'watched']).shows('>');
  await watched.ask('Finish');
  await watched.becomes({ unseen: false });

  // As from a laptop that has been shut, or a guest who looks in the owner's place. These wait the longest.
  await (await push.phone.attach(frozen.id)).frame('snapshot');
  await (await (await roam.guest(frozen.id, 'Guest')).attach(frozen.id)).frame('snapshot');
  await frozen.ask('Finish');
  await push.hasTold('frozen completed');

  await muted.update({ muted: false });
  await muted.send('Ask [question]');
  await push.hasTold('frozen completed', 'muted needs input');
});

test('a refusal is shown, a passing failure is tried again, and an ended subscription is left', async ({
  roam,
  push,
}) => {
  push.answers.push([403, '{"reason":"BadJwtToken"}']);
  expect(await roam.run(['notifications', 'test'])).toMatchObject({ code: 1 });
  await roam.restart();
  expect(await roam.ok(['notifications'])).toMatch(/push +phone +failed: .*status 403.*BadJwtToken/);

  push.answers.push([503], [429]);
  await roam.start('first', ['true']);
  await expect.poll(() => roam.ok(['notifications'])).toContain('429');
  await roam.restart();
  await push.hasTold('first completed');
  await expect.poll(() => roam.json(['notifications'])).toMatchObject([{ isOn: true, failure: null }]);

  push.answers.push([410]);
  await roam.run(['notifications', 'test']);
  expect((await roam.run(['notifications', 'test'])).stdout).toContain('ended');
  expect(push.requests.map(({ status }) => status)).toEqual([403, 503, 429, 201, 410]);
  expect(readFileSync(join(roam.home, 'server.log'), 'utf8')).not.toContain(push.subscription.endpoint);

  await roam.api.delete(`/devices/phone`);
  expect(await roam.json(['notifications'])).toEqual([]);
});

test('a subscription must be sound, and counts once however often its browser is paired', async ({ roam, push }) => {
  const { subscription, phone } = push;
  const keys = { ...subscription.keys, p256dh: 'B'.padEnd(87, 'A') };
  for (const wrong of [{ endpoint: 'http://push.test/x' }, { endpoint: 'file:///x' }, { keys }, { keys: {} }])
    expect((await phone.request('PUT', '/push', { ...subscription, ...wrong })).status).toBe(400);
  await (await roam.device('phone')).json('PUT', '/push', subscription);
  expect(await roam.json(['notifications'])).toMatchObject([{ name: 'phone-2' }]);
});

test("a webhook gets plain JSON, or ntfy's form", async ({ roam, scripted }) => {
  const hook = await receiver(roam);
  const configure = (more) => scripted.configure(`webhook = { url = "${hook.url}/topic?a=1", ${more} }`);
  configure('headers = { Authorization = "Bearer secret" }');
  const agent = await scripted.dispatch({ name: 'Größe "一"', prompt: 'Ask [permission]' });
  const { url } = await agent.reaches('needs-input');
  await expect.poll(() => hook.requests).toHaveLength(1);
  expect(hook.requests[0].headers).toMatchObject({
    authorization: 'Bearer secret',
    'content-type': 'application/json',
  });
  expect(JSON.parse(hook.requests[0].body)).toEqual({
    ...{ event: 'needs-input', title: 'Größe "一" needs input', text: 'May I?' },
    ...{ url: `${url}/conversation`, sessionId: agent.id, time: expect.any(String) },
  });

  configure('format = "ntfy"');
  expect(await roam.ok(['notifications', 'test'])).toContain('sent');
  await agent.answer('deny');
  await expect.poll(() => hook.requests[2]).toMatchObject({ method: 'PUT', url: `/topic/${agent.id}/clear?a=1` });
  await agent.ask('Finish');
  await expect.poll(() => hook.requests[3]?.body.toString()).toBe('Done.');
  expect(hook.requests[3].headers).toMatchObject({
    'x-title': `=?UTF-8?B?${Buffer.from('Größe "一" completed').toString('base64')}?=`,
    'x-click': `${url}/conversation`,
    'x-sequence-id': agent.id,
  });

  configure('format = "slack"');
  expect(await roam.refused(['notifications', 'test'])).toContain('webhook.format');
  scripted.configure('webhook = { url = "https://me:secret@ntfy.test/topic" }');
  expect(await roam.refused(['notifications', 'test'])).toContain('`headers`');
});

test('a terminal that has lost the focus is not looking, until it is back', async ({ roam, push }) => {
  await roam.start(
    'work',
    `printf '\\033[?1004h'; cat -v </dev/tty & ${waitFor('go')}; printf '\\033]7501;state=done\\007'; wait`,
  );
  const terminal = roam.inTerminal(['attach', 'work']);
  await roam.becomes('work', { clients: 1 });
  terminal.type('\x1b[O');
  await roam.shows('work', '[O');
  roam.write('go', '');
  await push.hasTold('work completed');
  terminal.type('\x1b[I');
  await roam.becomes('work', { unseen: false });
});
