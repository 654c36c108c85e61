// Idle stops, reboots, schedules and quota.

import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { parentOf, processesIn } from '../../support/processes.ts';
import { test } from '../../support/scripted.ts';

test('an idle agent is stopped, and resumes on a message or an attach', async ({ roam, scripted }) => {
  scripted.configure('idle_stop = "2s"');
  const agent = await scripted.dispatch({ prompt: 'A task' });
  const { conversation } = await agent.becomes({
    dormant: 'idle',
    process: 'exited',
    state: 'completed',
    summary: 'Done.',
  });
  await roam.restart();
  expect(await roam.json(['respawn', '--all'])).toEqual([]);
  expect(await agent.ask('Another')).toMatchObject({ outcome: 'completed' });
  expect(scripted.launches(agent).map(({ args }) => args)).toEqual([
    ['--new', conversation],
    ['--resume', conversation],
  ]);

  await agent.becomes({ dormant: 'idle', process: 'exited' });
  const terminal = roam.inTerminal(['attach', agent.id]);
  await agent.becomes({ run: 3, state: 'idle', clients: 1 });
  terminal.type('By hand\r');
  await expect.poll(() => scripted.prompts(agent)).toEqual(['A task', 'Another', 'By hand']);
});

test('a message wakes an idle agent even if the server dies as it is being stopped', async ({ roam, scripted }) => {
  scripted.configure('idle_stop = "1s"');
  const agent = await scripted.dispatch({ prompt: 'A task', args: ['--stubborn'] });
  await agent.becomes({ dormant: 'idle' });
  await agent.send('Another');
  await roam.killServer();
  await roam.up();
  await expect.poll(() => scripted.prompts(agent)).toEqual(['A task', 'Another']);
});

test('whatever has something to lose is never stopped for being idle', async ({ roam, scripted }) => {
  const command = `command = ${JSON.stringify(scripted.command)}`;
  const forgetful = `[agents.forgetful]\n${command}\n[agents.latest]\n${command}\nresume_latest_args = ["--last"]`;
  scripted.configure('', forgetful);
  const kept = [
    await scripted.dispatch({ prompt: 'Work [hold never]' }),
    await scripted.dispatch({ prompt: 'Ask [permission]' }),
    await scripted.dispatch({ prompt: 'Leave it [background]' }),
    await scripted.dispatch({ prompt: 'Serve [run sleep 1000 >/dev/null 2>&1 &]' }),
    await scripted.dispatch({ agent: 'latest', prompt: 'It has no id' }),
    await scripted.dispatch({ every: '1h', prompt: 'Hourly' }),
    await scripted.dispatch({ agent: 'forgetful', prompt: 'It cannot resume' }),
    roam.session((await roam.shell('plain')).id),
  ];
  const [pinned, drafted, attached] = [await scripted.ready(), await scripted.ready(), await scripted.ready()];
  await pinned.update({ pinned: true });
  await drafted.keys('half');
  roam.inTerminal(['attach', attached.id]);
  await attached.becomes({ clients: 1 });

  scripted.configure('idle_stop = "2s"', forgetful);
  // This one is the youngest, so by its end the others have been passed over.
  await (await scripted.dispatch({ prompt: 'A task' })).becomes({ dormant: 'idle' });
  for (const agent of [...kept, pinned, drafted, attached]) {
    const session = await agent.show();
    expect(session, session.name).toMatchObject({ dormant: null, run: 1, endedAt: null });
  }
  expect(await roam.refused(['run', '--agent', 'latest', '--resume'])).toContain('may be that of "has-no-id"');
  await pinned.update({ pinned: false });
  await pinned.becomes({ dormant: 'idle' });
});

test('after a reboot, living agents resume one at a time, as they were launched', async ({ roam, scripted }) => {
  const folder = join(roam.write('project/file', ''), '..');
  const gate = roam.write('gate', '');
  const args = ['--cwd', folder, '--model', 'large', 'A task', '--', '--start-after', 'gate'];
  const agents = [await roam.runAgent(args, { env: { OWN: 'a' } }), await roam.runAgent(args, { env: { OWN: 'b' } })];
  for (const agent of agents) await agent.reaches('completed');
  const stopped = await scripted.ready();
  await stopped.stop();
  await roam.shell('plain');
  await agents[1].keys('half');
  await roam.shows(agents[1].id, 'half');
  await agents[1].send('Held over the reboot');

  const alive = (await roam.sessions()).filter(({ pid }) => pid);
  await roam.killServer();
  for (const { pid } of alive) await roam.kill(parentOf(pid));
  await expect.poll(() => processesIn(roam.folder)).toEqual([]);
  rmSync(gate);
  await roam.ok(['up'], { env: { OWN: 'not this' } });

  await expect.poll(() => scripted.launches(agents[0])).toHaveLength(2);
  expect(await agents[1].show()).toMatchObject({ run: 1, dormant: 'reboot', state: 'waiting' });
  roam.write('gate', '');
  await expect.poll(() => scripted.prompts(agents[1])).toEqual(['A task', 'Held over the reboot']);
  for (const agent of agents) {
    const [before, after] = scripted.launches(agent);
    expect(after.args).toEqual(before.args.with(-2, '--resume'));
    expect([after.cwd, after.env]).toEqual([folder, { ...before.env, ROAM_TOKEN: after.env.ROAM_TOKEN }]);
  }
  expect(await stopped.show()).toMatchObject({ state: 'stopped', run: 1 });
  expect(await roam.show('plain')).toMatchObject({ process: 'exited', run: 1 });
});

test('`respawn` keeps the conversation unless told, and `--resume` adopts one', async ({ roam, scripted }) => {
  const agent = await scripted.ready({ resume: 'begun-outside' });
  expect(await roam.refused(['run', '--resume', 'begun-outside'])).toContain('has that conversation');
  await agent.stop();
  // The owner's message starts it again, too.
  await agent.ask('Wake up');
  await agent.stop();
  const { conversation } = await agent.respawn({ fresh: true });
  await agent.reaches('idle');
  const resumed = ['--resume', 'begun-outside'];
  expect(scripted.launches(agent).map(({ args }) => args)).toEqual([resumed, resumed, ['--new', conversation]]);
});

test('a schedule repeats its prompt, counts its runs, and never overlaps them', async ({ roam, scripted }) => {
  const slow = await scripted.dispatch({ every: '1s', prompt: 'Check [hold go]' });
  await slow.reaches('working');
  const quick = await scripted.dispatch({ cron: '* * * * * *', prompt: 'Every second' });
  await expect.poll(async () => (await quick.show()).schedule.runs).toBeGreaterThan(2);
  expect(await slow.show()).toMatchObject({ schedule: { every: '1s', runs: 1 }, inbox: { waiting: 0 } });

  await roam.restart();
  roam.write('go', '');
  await expect.poll(() => scripted.prompts(slow).length).toBeGreaterThan(2);
  expect((await slow.stop()).schedule.nextRunAt).toBeNull();

  const yearly = await roam.dispatch({ cron: '0 9 1 7 *', prompt: 'Once a year', env: { TZ: 'Asia/Kolkata' } });
  const { schedule } = await yearly.becomes({ process: 'sleeping', state: 'idle' });
  expect(await roam.ok(['ls'])).toContain('"once-year" repeats: 0 9 1 7 *; 0 so far; next at');
  expect(schedule).toMatchObject({ runs: 0, nextRunAt: expect.stringContaining('-07-01T03:30:00') });
});

test("a usage limit holds its profile's messages, is told once, and can be released", async ({ roam, scripted }) => {
  scripted.configure('', scripted.profile('other'));
  const events = await (await roam.device()).socket('/events', {});
  const limit = '[error Usage limit reached. Try again in 3 hours]';
  const [first, second] = [await scripted.dispatch({ prompt: `[hold go]` }), await scripted.ready()];
  await first.send(limit);
  roam.write('go', '');
  const { resetsAt } = await first.reaches('waiting');
  expect(Math.round((Date.parse(resetsAt) - Date.now()) / 3_600_000)).toBe(3);

  const held = await second.send(limit);
  expect(await second.show()).toMatchObject({
    state: 'waiting',
    resetsAt,
    inbox: { held: { reason: 'usage-limit' } },
  });
  await (await scripted.dispatch({ agent: 'other', prompt: 'Not held' })).reaches('completed');
  await roam.ok(['mail', 'release', held.id]);
  await expect.poll(async () => (await second.messages())[0].outcome).toBe('failed');
  expect((await roam.ok(['ls'])).match(/has reached a usage limit/g)).toHaveLength(1);
  expect(events.all('usage-limit')).toHaveLength(1);

  await roam.restart();
  expect(await second.show()).toMatchObject({ state: 'waiting', resetsAt });
  expect(readFileSync(join(roam.home, 'server.log'), 'utf8').match(/usage limit reached"/g)).toHaveLength(1);

  // A turn that goes through shows that the limit is gone.
  await first.send('Still held');
  await second.keys('I bought more', 'Enter');
  await expect.poll(() => scripted.prompts(first).at(-1)).toBe('Still held');
});

for (const continues of [false, true]) {
  test(`after a reset, an agent that was cut off ${continues ? 'goes on, if that is set' : 'waits for a person'}`, async ({
    scripted,
  }) => {
    scripted.configure(`continue_after_limit = ${continues}\nlimit_stagger = "100ms"`);
    const agent = await scripted.dispatch({ prompt: '[error Usage limit reached. Try again in 3 seconds]' });
    await expect.poll(() => scripted.prompts(agent)).not.toEqual([]);
    await agent.becomes({ state: continues ? 'completed' : 'failed', resetsAt: null });
    expect(scripted.prompts(agent).slice(1)).toEqual(continues ? [expect.stringContaining('Continue where')] : []);
  });
}

test('dispatches beyond `max_working` queue, in order, through a restart', async ({ roam, scripted }) => {
  scripted.configure('max_working = 1');
  const [first, second, dropped, last] = [
    await scripted.dispatch({ prompt: 'First [hold one]' }),
    await scripted.dispatch({ prompt: 'Second [hold two]' }),
    await scripted.dispatch({ prompt: 'Dropped' }),
    await scripted.dispatch({ prompt: 'Last' }),
  ];
  await first.reaches('working');
  expect(await second.show()).toMatchObject({ state: 'waiting', dormant: 'queued', pid: null, run: 0 });
  for (const command of ['screen', 'logs']) expect((await roam.ok([command, second.id])).trim()).toBe('');
  for (const command of ['explain', 'export', 'mail']) await roam.ok([command, second.id]);
  await roam.ok(['search', 'yes or no']);
  const terminal = roam.inTerminal(['attach', second.id]);
  await terminal.shows('starts when fewer agents are working');
  expect(await dropped.stop()).toMatchObject({ state: 'stopped', dormant: null });

  await roam.restart();
  roam.write('one', '');
  await second.reaches('working');
  expect(await last.show()).toMatchObject({ dormant: 'queued' });
  roam.write('two', '');
  await last.reaches('completed');
  expect(scripted.launches().map(({ env }) => env.ROAM_SESSION)).toEqual([first.id, second.id, last.id]);
});

test('neither a usage limit nor a waiting parent keeps the queue from moving', async ({ roam, scripted }) => {
  scripted.configure('max_working = 1', scripted.profile('limited'));
  const limited = await scripted.dispatch({
    agent: 'limited',
    prompt: '[error Usage limit reached. Try again in 3 hours]',
  });
  await limited.reaches('waiting');
  await limited.send('Held');
  const behind = await scripted.dispatch({ agent: 'limited', prompt: 'Behind the limit' });
  const parent = await scripted.dispatch({ prompt: 'Wait for it [hold never]' });
  await parent.reaches('working');
  await (await roam.runAgent(['A child'], scripted.as(parent))).reaches('completed');
  expect(await behind.show()).toMatchObject({ dormant: 'queued' });
});

test('an agent that never reports gives up its slot, and says what it lacks', async ({ roam, scripted }) => {
  test.slow();
  scripted.configure('max_working = 1', '[agents.mute]\ncommand = ["cat"]');
  const mute = await scripted.dispatch({ agent: 'mute', prompt: 'Hello there' });
  await (await scripted.dispatch({ prompt: 'After it' })).reaches('completed');
  expect(await roam.ok(['explain', mute.id])).toContain('OSC 7501');
});
