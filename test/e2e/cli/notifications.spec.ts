// `roam notifications`.

import { expect, test } from '../../support/fixtures.ts';
import { pushService, receiver } from '../../support/push.ts';

test('`notifications test` reaches a webhook', async ({ roam }) => {
  const hook = await receiver(roam);
  roam.write(
    'state/config.toml',
    `webhook = { url = "${hook.url}/topic", headers = { Authorization = "Bearer secret" } }`,
  );
  expect(await roam.ok(['notifications', 'test'])).toContain('sent');
  expect(hook.requests).toMatchObject([{ url: '/topic', headers: { authorization: 'Bearer secret' } }]);
});

test('`notifications` shows why a channel failed, and that a subscription has ended', async ({ roam }) => {
  const push = await pushService(roam);
  await (await roam.device('phone')).json('PUT', '/push', push.subscription);
  push.answers.push([403, '{"reason":"BadJwtToken"}'], [410]);
  expect(await roam.run(['notifications', 'test'])).toMatchObject({ code: 1 });
  expect(await roam.ok(['notifications'])).toMatch(/push +phone +failed: .*status 403.*BadJwtToken/);
  expect((await roam.run(['notifications', 'test'])).stdout).toContain('ended');
});
