// What an agent's credential can do, and what it cannot.

import { bearer, localApi, refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { commandLines } from '../../support/processes.ts';
import { test } from '../../support/scripted.ts';

/** An agent named "parent" in the group "team", and the agent "child" that it has dispatched. */
async function family(scripted, childFields?) {
  const parent = await scripted.ready({ name: 'parent', group: 'team' });
  const child = await scripted.member(parent, { name: 'child', ...childFields });
  const api = scripted.apiOf(parent);
  return { parent, child, api, byParent: child.as(api) };
}

test("an agent that an agent starts gets the owner's environment, and a token of its own", async ({
  roam,
  scripted,
}) => {
  const parent = await roam.dispatch({ name: 'parent', group: 'team', env: { FROM_OWNER: '1' } });
  await parent.ask(`[run SMUGGLED=1 ${roam.shellCommand} run --name child 'Work on it [hold never]']`);
  const child = roam.session((await roam.show('child')).id);
  expect(await child.reaches('working')).toMatchObject({ startedBy: parent.id, group: 'team' });
  const [{ args, env }] = scripted.launches(child);
  expect([env.FROM_OWNER, env.SMUGGLED]).toEqual(['1', undefined]);
  expect(env.ROAM_TOKEN).not.toBe(scripted.as(parent).env.ROAM_TOKEN);
  expect(args.join(' ')).toContain('--permission-mode manual');
  expect(commandLines()).not.toContain(env.ROAM_TOKEN);
});

test('an agent reads, interrupts and messages what it started', async ({ roam, scripted }) => {
  const { parent, child, byParent } = await family(scripted, { prompt: 'Work on it [hold never]' });
  await child.reaches('working');
  await byParent.shows('yes or no');
  expect(await byParent.interrupt()).toMatchObject({ state: 'idle' });
  await byParent.ask('/a\x03b\x1b[0m');
  expect(scripted.prompts(child)[1]).toBe(`[Message from the agent "parent" (${parent.id})] /ab[0m `);
  expect(await roam.json(['mail'], scripted.as(child))).toHaveLength(2);
});

test('an agent stops and respawns its descendants, but not its parent', { tag: '@nightly' }, async ({ scripted }) => {
  const { parent, child, api } = await family(scripted);
  await child.reaches('idle');
  const grandchild = (await scripted.member(child)).as(api);
  await grandchild.stop();
  expect(await grandchild.respawn()).toMatchObject({ run: 2 });
  expect(await refusal(parent.as(scripted.apiOf(child)).stop())).toContain('only itself and what it started');
});

test('roam send --wait refuses to wait for a turn of the agent that runs it', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const agent = await scripted.ready();
  expect(await roam.refused(['send', agent.id, '--wait', 'Hello'], scripted.as(agent))).toContain('its own next turn');
});

test('the commands that are for a person tell an agent so', { tag: '@nightly' }, async ({ roam, scripted }) => {
  const { parent, child } = await family(scripted, { prompt: 'Ask [permission]' });
  await roam.shell('shell', { group: 'team' });
  const { prompt } = await child.reaches('needs-input');
  const mail = await child.send('From the owner');
  for (const args of [
    ['answer', 'child', '--approve'],
    ['interrupt', 'child'],
    ['keys', 'child', 'Enter'],
    ['send', 'child', '--command', '/exit'],
    ['send', 'shell', 'touch x'],
    ['mail', 'cancel', mail.id],
    ['mail', 'release', mail.id],
    ['new', '-d', '--', 'sh'],
    ['run', 'A task', '--', '--yolo'],
    ['run', '--resume', 'other'],
    ['run', '--copy-changes', 'A task'],
    ['run', '--group', 'other'],
    ['rm', 'child', '--force'],
    ['rename', 'child', 'x'],
    ['pin', 'child'],
    ['pair'],
    ['devices'],
    ['down'],
    ['restart'],
    ['login', 'http://127.0.0.1:1/pair#x'],
    ['logout'],
    ['profiles', 'install', 'gemini'],
  ])
    expect(await roam.refused(args, scripted.as(parent)), args.join(' ')).toContain('only a person may do that');
  expect(await child.show()).toMatchObject({ prompt });
});

test("an agent's token opens no route or socket that is for a person, over the network either", {
  tag: '@nightly',
}, async ({ roam, scripted }) => {
  const { parent, child } = await family(scripted);
  const remote = bearer(roam, (await roam.status()).url, scripted.as(parent).env.ROAM_TOKEN);
  for (const [method, path] of [
    ['GET', `/sessions/${child.id}/conversation`],
    ['GET', `/sessions/${child.id}/recap`],
    ['GET', '/offers'],
    ['POST', '/uploads?name=x'],
    ['POST', '/order'],
  ])
    expect(await refusal(remote.json(method, path)), path).toContain('only a person may do that');
  const typing = await remote.attach(child.id, { kind: 'cli' });
  expect((await typing.frame('error')).message).toContain('only a person may do that');
});

test('an agent cannot start an agent with looser permissions than its own', { tag: '@nightly' }, async ({
  scripted,
}) => {
  scripted.configure('', scripted.profile('loose', '', ['--dangerously-skip-permissions']));
  const parent = await scripted.ready();
  for (const looser of [{ permissionMode: 'bypass' }, { agent: 'loose' }])
    expect(await refusal(scripted.member(parent, looser))).toContain('looser than');
});

test('an agent cannot read or message a session outside its group', { tag: '@nightly' }, async ({ roam, scripted }) => {
  const agent = await scripted.ready({ group: 'team' });
  await scripted.ready({ name: 'stranger' });
  const commands = [
    ['show'],
    ['logs'],
    ['export'],
    ['mail'],
    ['explain'],
    ['send', 'hello'],
    ['wait', '--for', 'idle'],
  ];
  for (const [command, ...rest] of commands)
    expect(await roam.refused([command, 'stranger', ...rest], scripted.as(agent))).toContain('its group');
});

test("an agent's lists, events and searches leave out the sessions outside its group", { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const { api } = await family(scripted);
  await roam.shell('shell', { group: 'team' });
  const stranger = await scripted.ready({ name: 'stranger' });
  await stranger.keys('secret');
  await stranger.shows('secret');

  const names = (sessions) => sessions.map(({ name }) => name);
  expect(names(await api.get('/sessions'))).toEqual(['parent', 'child', 'shell']);
  expect(names((await (await api.socket('/events')).frame('sessions')).sessions)).not.toContain('stranger');
  expect(await roam.api.text('GET', '/search?text=secret')).toContain(stranger.id);
  expect(await api.text('GET', '/search?text=secret')).not.toContain(stranger.id);
});

test('an agent cannot stop or interrupt a peer that it did not start', { tag: '@nightly' }, async ({ scripted }) => {
  const agent = await scripted.ready({ group: 'team' });
  const peer = (await scripted.ready({ group: 'team' })).as(scripted.apiOf(agent));
  for (const attempt of [peer.stop, peer.interrupt, () => peer.send('hello', { now: true })])
    expect(await refusal(attempt())).toContain('only itself and what it started');
});

test('the CLI never acts as the owner for an agent that has lost one of its variables', async ({ roam, scripted }) => {
  const { env } = scripted.as(await scripted.ready());
  for (const lost of ['ROAM_TOKEN', 'ROAM_SESSION'])
    expect(await roam.refused(['pair'], { env: { ...env, [lost]: undefined } })).toContain('only a person may do that');
});

test("an agent's token outlasts a restart of the server, but not its own launch", async ({ roam, scripted }) => {
  const agent = await scripted.ready();
  const { ROAM_TOKEN: firstToken } = scripted.as(agent).env;
  const first = localApi(roam, () => firstToken);
  await roam.restart();
  await first.get('/sessions');

  await agent.respawn({ force: true });
  await agent.reaches('idle');
  expect(await refusal(first.get('/sessions'))).toContain('has ended');
  await scripted.apiOf(agent).get('/sessions');

  await agent.remove({ force: true });
  expect(await roam.refused(['pair'], scripted.as(agent))).toContain('has ended');
});

test('an agent that sets another ROAM_HOME, as it might for a test, is the owner of that home', {
  tag: '@nightly',
}, async ({ other, scripted }) => {
  const { env } = scripted.as(await scripted.ready());
  expect(await other.ok(['pair'], { env: { ...env, ROAM_HOME: other.home } })).toContain('/pair#');
});
