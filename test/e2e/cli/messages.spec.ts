// `roam send`, `mail`, `answer` and `wait`.

import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';

test('`mail` shows why a message is held, and can cancel or release it', async ({ roam, scripted }) => {
  const agent = await scripted.ready({ name: 'busy' });
  await agent.keys('half a sentence ');
  await roam.shows(agent.id, 'half a');
  const [first, second] = [await agent.send('one'), await agent.send('two')];
  await agent.becomes({ inbox: { waiting: 2, held: { reason: 'draft' } } });
  for (const command of [['ls'], ['explain', 'busy'], ['mail', 'busy']])
    expect(await roam.ok(command)).toContain('There is a draft');
  expect(scripted.input(agent)).toBe('half a sentence ');

  expect(await roam.json(['mail', 'cancel', first.id])).toMatchObject({ status: 'cancelled' });
  await roam.ok(['mail', 'release', second.id]);
  await expect.poll(() => scripted.prompts(agent)).toEqual(['half a sentence two']);
  expect(await roam.refused(['mail', 'cancel', second.id])).toContain('no longer queued');
});

test('text from `--stdin` arrives as text, and `--command` sends a command', async ({ roam, scripted }) => {
  const agent = await scripted.ready();
  await roam.ok(['send', agent.id, '--wait', '--stdin'], { input: '/exit a\x03b\x1b[201~\rc' });
  expect(scripted.prompts(agent)).toEqual([' /exit a␃b␛[201~\nc']);
  await roam.ok(['send', agent.id, '--command', '/exit']);
  expect(await roam.ended(agent.id)).toMatchObject({ state: 'completed', exitCode: 0 });
});

test('`send --now` interrupts the turn', async ({ roam, scripted }) => {
  const agent = await scripted.dispatch({ prompt: 'Work [hold never]' });
  await agent.reaches('working');
  expect(await roam.ok(['send', agent.id, '--now', '--wait', 'urgent'])).toBe('Done.\n');
});

test('`send --wait` fails if the message is not confirmed', { tag: '@nightly' }, async ({ roam, scripted }) => {
  const agent = await scripted.dispatch({ prompt: 'Go [deaf]' });
  const { code, stdout } = await roam.run(['send', agent.id, '--wait', '--json', 'lost']);
  expect([code, JSON.parse(stdout).status]).toEqual([1, 'unconfirmed']);
});

test('`wait` fails at its timeout, and when the state can no longer come', async ({ roam, scripted }) => {
  const agent = await scripted.dispatch({ prompt: 'Think [hold never]' });
  await agent.reaches('working');
  const wait = ['wait', agent.id, '--for', 'idle'];
  expect(await roam.refused([...wait, '--timeout', '100ms'])).toContain('is working, not idle');
  await agent.stop();
  expect(await roam.refused(wait)).toContain('was stopped, so it will not be idle');
});

test('`answer` needs an open dialog and exactly one choice', async ({ roam, scripted }) => {
  const agent = await scripted.ready();
  expect(await roam.refused(['answer', agent.id, '--approve'])).toContain('no dialog open');
  expect((await roam.run(['answer', agent.id, '--approve', '--deny'])).code).toBe(2);
});

test('`answer --dialog` answers that dialog, and not the next one', async ({ roam, scripted }) => {
  const agent = await scripted.dispatch({ prompt: '[question]' });
  await agent.send('[question]');
  const { prompt } = await agent.reaches('needs-input');
  const answer = ['answer', agent.id, '--dialog', prompt.id, '--option', '2'];
  await roam.ok(answer);
  await agent.reaches('needs-input');
  expect(await roam.refused(answer)).toContain('no longer open');
  expect((await agent.messages()).map(({ reply }) => reply)).toEqual(['You chose: Pear', null]);
});

test('`send --wait` and `wait` outlast a restart, and print the reply', async ({ roam, scripted }) => {
  const agent = await scripted.ready();
  const sender = roam.follow(['send', agent.id, '--wait', '[hold go]']);
  await agent.reaches('working');
  const waiter = roam.follow(['wait', agent.id, '--for', 'completed,failed']);
  await roam.restart();
  roam.write('go', '');
  expect([await sender.exit, sender.stdout]).toEqual([0, 'Held until go.\n']);
  expect([await waiter.exit, waiter.stdout]).toEqual([0, 'completed: Held until go.\n']);
});

test('`send --wait` outlasts a restart of the agent', { tag: '@nightly' }, async ({ roam, scripted }) => {
  const agent = await scripted.dispatch({ prompt: 'Work [hold never]' });
  await agent.reaches('working');
  const sender = roam.follow(['send', agent.id, '--wait', 'Next']);
  await agent.becomes({ inbox: { waiting: 1 } });
  await roam.ok(['respawn', agent.id, '--force']);
  expect([await sender.exit, sender.stdout]).toEqual([0, 'Done.\n']);
});

test('`send --wait` reports a dialog, and keeps waiting', async ({ roam, scripted }) => {
  const agent = await scripted.ready({ name: 'task' });
  const sender = roam.follow(['send', agent.id, '--wait', '[permission]']);
  await expect.poll(() => sender.stderr).toContain('"task" needs input: May I?');
  await agent.answer('approve');
  expect([await sender.exit, sender.stdout]).toEqual([0, 'You chose: Yes\n']);
});

test('a line that is sent to a password prompt is typed, and kept nowhere', async ({ roam }) => {
  await roam.start(
    'login',
    'read name; stty -echo; printf "Passwort: "; read secret; echo "$name has $(echo $secret | wc -c)"; cat',
  );
  await roam.session('login').send('sam');
  await roam.shows('login', 'Passwort:');
  await roam.ok(['send', 'login', '--stdin'], { input: 'hunter2' });
  await roam.shows('login', 'sam has 8');
  expect(await roam.session('login').messages()).toMatchObject([{ text: 'sam' }, { text: '(a password)' }]);
  expect(await roam.ok(['audit', 'login'])).not.toContain('hunter2');
});

test('`send --wait` fails at once if the agent failed at launch', { tag: '@nightly' }, async ({ roam, scripted }) => {
  scripted.configure('', '[agents.broken]\ncommand = ["sh", "-c", "echo No such model; exit 3"]');
  const agent = await scripted.dispatch({ agent: 'broken', name: 'task' });
  await agent.becomes({ process: 'exited' });
  expect(await roam.refused(['send', 'task', '--wait', 'Hello there'])).toMatch(/code 3.*did not get the message/);
});

test('`wait --for completed` fails at once after a failed turn', { tag: '@nightly' }, async ({ roam, scripted }) => {
  const agent = await scripted.dispatch({ prompt: '[error It broke]' });
  await agent.reaches('failed');
  expect(await roam.refused(['wait', agent.id, '--for', 'completed'])).toContain('will not be completed: It broke');
});
