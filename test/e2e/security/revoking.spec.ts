import { bearer } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { button, pairPage } from '../../support/page.ts';
import { choose, expectThumbFit, phone } from '../../support/phone.ts';
import { test as base } from '../../support/scripted.ts';

const test = base.extend({ phone });

const redeem = (roam, device, code, name) => bearer(roam, device.url).request('POST', '/devices', { code, name });

async function pairedBy(roam, device, name) {
  const { code } = await device.json('POST', '/pairings');
  const paired = await (await redeem(roam, device, code, name)).json();
  return { ...paired.device, ...bearer(roam, device.url, paired.token) };
}

test('a revoked device loses its codes, links and queued messages, even after a restart', async ({
  roam,
  scripted,
}) => {
  const agent = await scripted.dispatch({ name: 'work', prompt: 'Work [hold go]' });
  await agent.reaches('working');
  const lost = await roam.device('lost phone');
  const { code } = await lost.post('/pairings');
  const own = await roam.api.post('/pairings');
  await agent.as(lost).send('From the thief');
  await agent.as(lost).share({ role: 'drive' });
  const guest = await roam.guest(agent.id, 'Sam', { role: 'suggest' });
  const proposal = await guest.post(`/sessions/${agent.id}/proposals`, { text: 'Accepted by the thief' });
  await lost.post(`/proposals/${proposal.id}/accept`);
  await agent.send('From the owner');

  await roam.restart();
  expect(await roam.ok(['devices', 'revoke', 'lost phone'])).toContain(
    '1 unused pairing code, 2 queued messages, 1 share link',
  );
  expect((await redeem(roam, lost, code, 'way back')).status).toBe(401);
  expect((await redeem(roam, lost, own.code, 'new phone')).status).toBe(200);
  expect(await roam.api.get('/shares')).toMatchObject([{ id: guest.share.id }]);
  roam.write('go', '');
  await agent.ask('the last');
  expect(scripted.prompts(agent)).toEqual(['Work [hold go]', 'From the owner', 'the last']);
});

test('roam devices revoke names the devices and schedules that came from a device, however indirectly', {
  tag: '@nightly',
}, async ({ roam, scripted: _ }) => {
  const lost = await roam.device('lost phone');
  const tablet = await pairedBy(roam, lost, 'tablet');
  const laptop = await pairedBy(roam, tablet, 'laptop');
  const between = await pairedBy(roam, laptop, 'go-between');
  const hidden = await pairedBy(roam, between, 'hidden');
  await between.delete(`/devices/${between.id}`);
  await lost.post('/agents', { name: 'nightly', prompt: 'Each night', cron: '0 3 1 1 *', env: roam.env });

  await roam.restart();
  const said = await roam.ok(['devices', 'revoke', 'lost phone']);
  expect(said).toContain('The device gave "nightly" a schedule');
  for (const { id, name } of [tablet, laptop, hidden])
    expect(said).toMatch(new RegExp(`roam devices revoke ${id} +# ${name}`));
});

test('a device that signs out loses its codes, and keeps what it sent and shared', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const agent = await scripted.dispatch({ name: 'work', prompt: 'Work [hold go]' });
  await agent.reaches('working');
  const borrowed = await roam.device('borrowed');
  const { code } = await borrowed.json('POST', '/pairings');
  await borrowed.json('POST', `/sessions/${agent.id}/messages`, { text: 'Then test it' });
  await borrowed.json('POST', `/sessions/${agent.id}/shares`, {});
  await borrowed.json('DELETE', `/devices/${borrowed.id}`);
  expect((await redeem(roam, borrowed, code, 'way back')).status).toBe(401);
  expect(await roam.api.get('/shares')).toHaveLength(1);
  roam.write('go', '');
  await scripted.hears(agent, 'Then test it');
});

test('the Devices panel says what a revoked device leaves behind', { tag: '@nightly' }, async ({ roam, phone }) => {
  const lost = await roam.device('lost phone');
  await pairedBy(roam, lost, 'tablet');
  await lost.json('POST', '/pairings');
  await pairPage(phone, roam);
  await choose(phone, 'Settings', 'Devices');
  await expect(phone.getByRole('dialog')).toContainText(/tabletPaired .* by lost phone/);
  await button(phone, 'Revoke lost phone').tap();
  await button(phone, 'Revoke').tap();
  await expect(phone.getByRole('dialog').getByRole('status')).toContainText(
    /1 unused pairing code.*That device paired “tablet”/,
  );
  await expectThumbFit(phone, 'a revoked device');
  await phone.screenshot({ path: 'test-results/phone/revoked.png' });
});
