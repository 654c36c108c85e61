// What a hub does while a machine is unreachable or slow.

import { keyed, refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/machines.ts';
import { COUNTER, expectCounting } from '../../support/roam.ts';

const nightly = { tag: '@nightly' };

test('messages wait at the hub through its restart, and arrive once and in order; keys and answers do not wait', async ({
  roam,
  fleet,
}) => {
  const box = await fleet.add('box', 'join');
  const there = await box.scripted.ready({ name: 'task' });
  const agent = roam.session(there.id);
  await agent.reaches('idle');
  await fleet.disconnect(box);

  expect(await agent.send('First')).toMatchObject({ status: 'queued', held: { reason: 'machine' } });
  const withdrawn = await agent.send('Never mind');
  await roam.api.post(`/messages/${withdrawn.id}/cancel`);
  const files = [await roam.upload('notes.txt', 'notes')];
  const repeats = [1, 2].map(() => keyed(roam.api, '/sessions/task/messages', { text: 'Second', files }));
  expect(new Set((await Promise.all(repeats)).map(({ id }) => id)).size).toBe(1);
  for (const attempt of [
    () => agent.keys('Enter'),
    () => agent.answer('approve'),
    () => agent.send('Stop', { now: true }),
  ])
    expect(await refusal(attempt())).toContain('"box" is unreachable');

  await roam.restart();
  expect(await agent.show()).toMatchObject({ name: 'task', reachable: false, inbox: { waiting: 2 } });
  expect((await agent.messages()).map(({ status }) => status)).toEqual(['queued', 'cancelled', 'queued']);
  const waiting = roam.follow(['send', 'task', '--wait', 'Third']);
  await agent.becomes({ inbox: { waiting: 3 } });
  await fleet.reconnect(box);
  expect(await waiting.exit, waiting.stderr).toBe(0);
  expect(waiting.stdout).toBe('Done.\n');
  await keyed(roam.api, '/sessions/task/messages', { text: 'Second', files });
  expect(box.scripted.prompts(there)).toEqual(['First', expect.stringMatching(/^Second\n\n.*notes\.txt/), 'Third']);
  expect(await there.messages()).toHaveLength(3);
});

test('a message whose answer is lost is not sent twice, even by the next hub', nightly, async ({ roam, fleet }) => {
  const box = await fleet.add('box');
  const there = await box.scripted.ready();
  const agent = roam.session(there.id);
  await agent.ask('Before');
  box.link.drop('down');
  expect(await agent.send('Once')).toMatchObject({ status: 'queued' });
  await box.scripted.hears(there, 'Once');
  await roam.killServer();
  await agent.ask('After');
  expect(box.scripted.prompts(there)).toEqual(['Before', 'Once', 'After']);
});

test(
  'a frozen machine holds up no list and no search, and each says that it is missing',
  nightly,
  async ({ roam, fleet }) => {
    const [slow, fine] = [await fleet.add('slow'), await fleet.add('fine')];
    for (const machine of [slow, fine]) {
      await machine.start(machine.name, 'echo needle; cat');
      await roam.shows(machine.name, 'needle');
      await machine.proc('true', { name: machine.name });
    }
    const { pid } = await slow.status();
    slow.signal(pid, 'SIGSTOP');
    try {
      expect(await roam.sessions()).toHaveLength(2);
      const search = await roam.run(['search', 'needle']);
      expect(search.stdout).toContain('fine:fine');
      expect(search.stderr).toContain('Results from "slow" are missing');
      const processes = await roam.run(['proc', 'ls', '--json']);
      expect(JSON.parse(processes.stdout)).toMatchObject([{ machine: 'fine' }]);
      expect(processes.stderr).toContain('slow');
      await fleet.becomes('slow', { reachable: false, problem: 'It stopped answering.' });
      expect(await roam.ok(['ls'])).toMatch(/slow +slow +running \(last seen /);
    } finally {
      slow.signal(pid, 'SIGCONT');
    }
    await fleet.becomes('slow', { reachable: true });
  },
);

test('keys that a stalled connection delivers late are not typed', nightly, async ({ roam, fleet }) => {
  const box = await fleet.add('box');
  await box.shell('work');
  await roam.shows('work', 'ready$');
  const { time } = await roam.api.get('/health', { time: true });
  const { error } = await keyed(roam.api, '/sessions/work/keys', { keys: ['late'] }, time - 60_000);
  expect(error.code).toMatch(/expired|maybe-done/);
  await roam.session('work').keys('now');
  await roam.shows('work', 'ready$ now');
});

test('removing a machine names the messages that never reached it', nightly, async ({ roam, fleet }) => {
  const box = await fleet.add('box');
  const there = await box.scripted.ready();
  await roam.session(there.id).reaches('idle');
  await fleet.disconnect(box);
  await roam.session(there.id).send('Do not lose this');
  expect(await roam.ok(['machine', 'rm', 'box'])).toMatch(/1 message had not reached it:\n +Do not lose this/);
});

test('`roam attach` goes on after the connection is cut, with each key once', nightly, async ({ roam, fleet }) => {
  const box = await fleet.add('box', 'join');
  await box.shell('work');
  await roam.shows('work', 'ready$');
  const terminal = roam.inTerminal(['attach', 'work']);
  await terminal.shows('ready$');
  terminal.type('echo one');
  await terminal.shows('echo one');
  await fleet.disconnect(box);
  await box.session('work').keys('Enter', 'echo two', 'Enter');
  await fleet.reconnect(box);
  await terminal.shows('\ntwo\n');
  terminal.type('echo three\r');
  await box.shows('work', 'ready$ echo one\none\nready$ echo two\ntwo\nready$ echo three\nthree\n');
});

test('`roam logs -f` goes on when the machine is back', nightly, async ({ roam, fleet }) => {
  const box = await fleet.add('box');
  await box.start('count', COUNTER);
  await roam.shows('count', 'count 1');
  const follower = roam.follow(['logs', 'count', '--all', '-f']);
  await expect.poll(() => follower.stdout).toContain('count 2');
  await fleet.disconnect(box);
  await expect.poll(() => follower.stderr).toContain('cannot be reached');
  const before = expectCounting(follower.stdout, 'count ');
  await fleet.reconnect(box);
  await expect.poll(() => expectCounting(follower.stdout, 'count ')).toBeGreaterThan(before + 5);
  follower.child.kill();
});

test(
  'a restore brings back neither a machine that was removed, nor a message that was withdrawn',
  nightly,
  async ({ roam, fleet }) => {
    const [box] = [await fleet.add('box'), await fleet.add('gone', 'join')];
    const there = await box.scripted.ready();
    await roam.session(there.id).reaches('idle');
    await fleet.disconnect(box);
    const message = await roam.session(there.id).send('Withdrawn');
    await roam.ok(['backup', 'backup.tar.gz']);
    await roam.api.post(`/messages/${message.id}/cancel`);
    await roam.api.delete('/machines/gone');
    await roam.down();
    await roam.ok(['restore', '--force', 'backup.tar.gz']);
    await fleet.reconnect(box);
    await roam.session(there.id).ask('Wanted');
    expect(box.scripted.prompts(there)).toEqual(['Wanted']);
    expect((await roam.api.get('/machines')).map(({ name }) => name)).toEqual(['local', 'box']);
  },
);
