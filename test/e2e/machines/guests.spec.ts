// Share links to sessions on other machines. who-may.spec.ts tries every route as each kind of guest.

import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/machines.ts';

const nightly = { tag: '@nightly' };

test("a link is the hub's, keeps its limits, names no machine, and is revoked even while the machine is away", async ({
  roam,
  fleet,
}) => {
  const box = await fleet.add('secret-box', 'join');
  const { id } = await box.shell('work');
  await box.session(id).keys('echo before; clear', 'Enter');
  await roam.shows(id, /^ready\$\n$/);
  const guest = await roam.guest(id, 'Sam', { role: 'drive' });
  expect(guest.share.url).toContain(`${(await roam.status()).url}/g/`);
  const socket = await guest.attach(id);
  await socket.frame('snapshot');
  socket.send({ type: 'input', kind: 'key', seq: 1 }, 'echo $((6 * 7))\r');
  await socket.shows('42');
  expect(await roam.session(id).as(guest).logs()).not.toContain('before');
  expect((await box.session(id).audit()).at(-1)).toMatchObject({
    actor: { kind: 'guest', name: 'Sam' },
    action: 'drove',
  });

  await fleet.disconnect(box);
  const told = [await refusal(guest.get(`/sessions/${id}/screen`)), await socket.frame('error'), socket.frames];
  expect(JSON.stringify(told)).not.toContain('secret-box');
  expect(await roam.json(['shares'])).toMatchObject([{ id: guest.share.id }]);
  await roam.api.delete(`/shares/${guest.share.id}`);
  expect(await refusal(guest.get('/sessions'))).toContain('expired or was revoked');
  await fleet.reconnect(box);
  await expect.poll(() => box.api.get('/shares')).toEqual([]);
});

test(
  'revoking a device of the hub ends what it left on a machine, also one that is away',
  nightly,
  async ({ roam, fleet }) => {
    const box = await fleet.add('box');
    const there = await box.scripted.dispatch({ prompt: '[hold go]' });
    await roam.session(there.id).reaches('working');
    const phone = await roam.device('phone');
    const asPhone = roam.session(there.id).as(phone);
    await Promise.all([
      asPhone.send('From the phone'),
      asPhone.share(),
      roam.session(there.id).send('From the terminal'),
    ]);
    await fleet.disconnect(box);
    await asPhone.send('Still at the hub');
    expect(await roam.api.delete('/devices/phone')).toMatchObject({ cancelledMessages: 1, revokedLinks: 1 });
    await fleet.reconnect(box);
    box.write('go', '');
    await roam.session(there.id).ask('Last');
    expect(box.scripted.prompts(there)).toEqual(['[hold go]', 'From the terminal', 'Last']);
    expect(await box.api.get('/shares')).toEqual([]);
  },
);

test('a machine that revokes its hub ends what came through it', nightly, async ({ roam, fleet }) => {
  const box = await fleet.add('box');
  const there = await box.scripted.dispatch({ prompt: '[hold go]' });
  const agent = roam.session(there.id);
  await agent.reaches('working');
  await Promise.all([agent.send('Through the hub'), agent.share()]);
  const [hub] = await box.api.get('/devices');
  expect(await box.api.delete(`/devices/${hub.id}`)).toMatchObject({ cancelledMessages: 1, revokedLinks: 1 });
  await fleet.becomes('box', { reachable: false });
  const phone = await roam.device();
  expect((await phone.request('GET', `/sessions/${there.id}/screen`)).status, 'a browser stays paired').toBe(503);
});
