import { expect } from '../../support/fixtures.ts';
import { move, test } from '../../support/moves.ts';
import { pushService } from '../../support/push.ts';

async function phoneOf(server) {
  const service = await pushService(server);
  await (await server.device('phone')).json('PUT', '/push', service.subscription);
  return service;
}

test('each event is notified once: by the hub while it is connected, and otherwise by the machine', {
  tag: '@nightly',
}, async ({ roam, fleet }) => {
  const machine = fleet.create();
  await (await machine.scripted.dispatch({ name: 'old', prompt: 'Before it was added' })).reaches('completed');
  await machine.session('old').update({ muted: true });
  const [viaHub, direct] = [await phoneOf(roam), await phoneOf(machine)];
  const box = await fleet.add('box', 'join', machine);
  await box.session('old').update({ muted: false });

  const agent = await box.scripted.dispatch({ name: 'task', prompt: '[permission]' });
  await viaHub.hasTold('box:task needs input');
  expect(viaHub.notices()[0]).toMatchObject({ tag: agent.id, path: `/s/${agent.id}/conversation` });
  await roam.restart();
  await fleet.becomes('box', { reachable: true });
  await roam.session(agent.id).answer('deny');
  await viaHub.hasTold('box:task needs input', 'box:task cleared');

  await fleet.disconnect(box);
  await agent.ask('While the hub is away');
  await direct.hasTold('task completed');
  await fleet.reconnect(box);
  await box.scripted.dispatch({ name: 'last', prompt: '[error It broke]' });
  await viaHub.hasTold('box:task needs input', 'box:task cleared', 'box:last failed');
  await direct.hasTold('task completed');
});

test('what happened while a machine without a phone was away is notified when it is back', async ({ roam, fleet }) => {
  const viaHub = await phoneOf(roam);
  const box = await fleet.add('box');
  await fleet.disconnect(box);
  await (await box.scripted.dispatch({ name: 'task', prompt: '[question]' })).reaches('needs-input');
  await fleet.reconnect(box);
  await viaHub.hasTold('box:task needs input');
});

test('a hub without a phone leaves notifying to its machine', { tag: '@nightly' }, async ({ roam, fleet }) => {
  const box = await fleet.add('box');
  const direct = await phoneOf(box);
  await roam.api.post('/agents', { on: 'box', cwd: box.folder, name: 'task', prompt: 'A task' });
  await direct.hasTold('task completed');
  expect(await roam.sessions('s:unseen')).toHaveLength(1);
});

test('a notification stays through a move, until its result is seen', { tag: '@nightly' }, async ({
  roam,
  project,
  server: _,
}) => {
  const phone = await phoneOf(roam);
  const agent = await project.run({ name: 'task', prompt: 'A task' });
  await phone.hasTold('task completed');
  for (const to of ['server', 'local', 'server']) await move(agent, to);
  await project.run({ name: 'later', prompt: 'Another task' });
  await phone.hasTold('task completed', 'later completed');
  await agent.update({ unseen: false });
  await phone.hasTold('task completed', 'later completed', 'server:task cleared');
});
