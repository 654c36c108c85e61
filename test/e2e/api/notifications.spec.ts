// Web Push on the wire, and whether a person is looking. The other rules are tested in test/server.

import { expect } from '../../support/fixtures.ts';
import { pushService, vapidOf } from '../../support/push.ts';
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

test('a push is encrypted and signed, with the same key after a restart', async ({ roam, scripted, push }) => {
  const agent = await scripted.dispatch({ name: 'déploy', prompt: 'Ask [permission]' });
  await push.hasTold('déploy needs input');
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
});

test('a terminal that shows a session prevents its push, and a silent connection does not', {
  tag: '@nightly',
}, async ({ roam, scripted, push }) => {
  const [watched, frozen] = [await scripted.ready({ name: 'watched' }), await scripted.ready({ name: 'frozen' })];
  await roam.inTerminal(['attach', 'watched']).shows('>');
  await watched.ask('Finish');
  await watched.becomes({ unseen: false });

  // These are like a laptop that has been shut, and a guest who looks in the owner's place.
  await (await push.phone.attach(frozen.id)).frame('snapshot');
  await (await (await roam.guest(frozen.id, 'Guest')).attach(frozen.id)).frame('snapshot');
  await frozen.ask('Finish');
  await push.hasTold('frozen completed');
});
