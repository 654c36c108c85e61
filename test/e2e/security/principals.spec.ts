// What an agent's credential can do, and what it cannot.

import { expect } from '../../support/fixtures.ts';
import { commandLines } from '../../support/processes.ts';
import { test } from '../../support/scripted.ts';

test('an agent dispatches, reads, messages, interrupts, stops and respawns what it started', async ({
  roam,
  scripted,
}) => {
  const parent = await roam.dispatch({ name: 'parent', group: 'team', env: { FROM_OWNER: '1' } });
  await parent.ask(`[run SMUGGLED=1 ${roam.shellCommand} run --name child 'Work on it [hold never]']`);
  const child = roam.session((await roam.show('child')).id);
  expect(await child.reaches('working')).toMatchObject({ startedBy: parent.id, group: 'team' });
  const [{ args, env }] = scripted.launches(child);
  const asParent = scripted.as(parent);
  expect([env.FROM_OWNER, env.SMUGGLED]).toEqual(['1', undefined]);
  expect(env.ROAM_TOKEN).not.toBe(asParent.env.ROAM_TOKEN);
  expect(args.join(' ')).toContain('--permission-mode manual');
  expect(commandLines()).not.toContain(env.ROAM_TOKEN);

  const grandchild = await roam.runAgent([], scripted.as(child));
  expect(await roam.ok(['screen', 'child'], asParent)).toContain('yes or no');
  expect(await roam.json(['interrupt', 'child'], asParent)).toMatchObject({ state: 'idle' });
  await roam.ok(['send', 'child', '--wait', '/a\x03b\x1b[0m'], asParent);
  expect(scripted.prompts(child)[1]).toBe(`[Message from the agent "parent" (${parent.id})] /ab[0m `);
  expect(await roam.json(['mail'], scripted.as(child))).toHaveLength(2);
  expect(await roam.refused(['send', 'parent', '--wait', 'Hello'], asParent)).toContain('its own next turn');
  await roam.ok(['stop', grandchild.id], asParent);
  expect(await roam.json(['respawn', grandchild.id], asParent)).toMatchObject({ run: 2 });
  expect(await roam.refused(['stop', 'parent'], scripted.as(child))).toContain('only itself and what it started');
});

test('an agent cannot do what is for a person, or reach beyond its group', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  scripted.configure('', scripted.profile('loose', '', ['--dangerously-skip-permissions']));
  const agent = await scripted.ready({ name: 'agent', group: 'team' });
  const asAgent = scripted.as(agent);
  const child = await roam.runAgent(['--name', 'child', 'Ask [permission]'], asAgent);
  await scripted.ready({ name: 'peer', group: 'team' });
  const stranger = await scripted.ready({ name: 'stranger' });
  await roam.shell('shell', { group: 'team' });
  const { prompt } = await child.reaches('needs-input');
  const mail = await child.send('From the owner');

  const forPeople = [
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
  ];
  for (const args of forPeople) expect(await roam.refused(args, asAgent), args.join(' ')).toContain('is for a person');
  for (const looser of [
    ['--permission-mode', 'bypass'],
    ['--agent', 'loose'],
  ]) {
    expect(await roam.refused(['run', ...looser], asAgent)).toContain('looser than');
  }
  for (const args of [
    ['show'],
    ['logs'],
    ['export'],
    ['mail'],
    ['explain'],
    ['send', 'hello'],
    ['wait', '--for', 'idle'],
  ]) {
    expect(await roam.refused([args[0], 'stranger', ...args.slice(1)], asAgent)).toContain('its group');
  }
  for (const args of [
    ['stop', 'peer'],
    ['interrupt', 'peer'],
    ['send', 'peer', '--now', 'hello'],
  ]) {
    expect(await roam.refused(args, asAgent)).toContain('only itself and what it started');
  }
  await roam.ok(['send', 'child', '--now', 'Not past a dialog'], asAgent);
  expect(await child.show()).toMatchObject({ prompt });

  const names = (sessions) => sessions.map(({ name }) => name);
  expect(names(await roam.json(['ls'], asAgent))).toEqual(['agent', 'child', 'peer', 'shell']);
  await stranger.keys('secret');
  await roam.shows('stranger', 'secret');
  expect(await roam.ok(['search', 'secret'])).toContain('secret');
  expect((await roam.run(['search', 'secret'], asAgent)).stdout).not.toContain('stranger');

  const device = await roam.device();
  const { ROAM_TOKEN: token } = asAgent.env;
  const events = await device.socket('/events', { token });
  expect(names((await events.frame('sessions')).sessions)).not.toContain('stranger');
  for (const [method, path] of [
    ['GET', `/sessions/${child.id}/conversation`],
    ['GET', `/sessions/${child.id}/recap`],
    ['GET', '/offers'],
    ['POST', '/uploads?name=x'],
    ['POST', '/order'],
  ]) {
    const response = await fetch(`${device.url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${token}` },
    });
    expect(await response.text(), path).toContain('is for a person');
  }
  const typing = await device.attach(child.id, { token, kind: 'cli' });
  expect((await typing.frame('error')).message).toContain('is for a person');
});

test('a credential lasts for one launch, and never falls back to the owner', async ({ roam, other, scripted }) => {
  const agent = await scripted.ready();
  const first = scripted.as(agent);
  expect(await roam.refused(['pair'], { env: { ...first.env, ROAM_TOKEN: undefined } })).toContain('is for a person');
  expect(await roam.refused(['pair'], { env: { ...first.env, ROAM_SESSION: undefined } })).toContain('is for a person');
  await roam.restart();
  await roam.ok(['ls'], first);

  await agent.stop();
  await agent.respawn();
  await agent.reaches('idle');
  expect(await roam.refused(['ls'], first)).toContain('has ended');
  const second = scripted.as(agent);
  await roam.ok(['ls'], second);

  await agent.remove({ force: true });
  expect(await roam.refused(['pair'], second)).toContain('has ended');
  // An agent that sets another ROAM_HOME, as it might for a test, is the owner of that home.
  await other.ok(['pair'], { env: { ...second.env, ROAM_HOME: other.home } });
});
