// Messages and answers.

import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';

test('100 multi-line messages from two senders are 100 whole turns, through kills of the server', async ({
  roam,
  scripted,
}) => {
  scripted.configure('teams.wakeups_per_minute = 1000');
  const agent = await scripted.dispatch({ group: 'team', prompt: 'First [hold go]' });
  const peer = await scripted.ready({ group: 'team', name: 'peer' });
  const device = await roam.device();
  const send = async (token: string, from: string) => {
    for (let number = 1; number <= 50; number++) {
      const response = await fetch(`${device.url}/api/v1/sessions/${agent.id}/messages`, {
        method: 'POST',
        headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
        body: JSON.stringify({ text: `${from} ${number}\n\n  second line\nend` }),
      });
      expect(response.status).toBe(200);
    }
  };
  await Promise.all([send(device.token, 'owner'), send(scripted.as(peer).env.ROAM_TOKEN, 'peer')]);

  roam.write('go', '');
  for (const count of [10, 30, 50, 70]) {
    await expect.poll(() => scripted.prompts(agent).length, { intervals: [10] }).toBeGreaterThan(count);
    await roam.killServer();
    await roam.up();
  }
  await agent.reaches('completed');
  const mail = await agent.messages();
  const label = `[Message from the agent "peer" (${peer.id})] `;
  expect(mail.filter(({ status, outcome }) => status === 'accepted' && outcome === 'completed')).toHaveLength(101);
  expect(scripted.prompts(agent)).toEqual(
    mail.map(({ sender, text }) => (sender.kind === 'agent' ? label + text.replaceAll('\n', '\n| ') : text)),
  );
});

test('no byte of a message reaches a trust or a permission dialog', async ({ scripted }) => {
  const agent = await scripted.dispatch({ prompt: 'Begin [permission]', args: ['--trust'] });
  expect(await agent.reaches('needs-input')).toMatchObject({
    prompt: { kind: 'setup', text: 'Do you trust this folder?' },
  });
  const held = await agent.send('1 yes');
  expect(held).toMatchObject({ status: 'queued', held: { reason: 'dialog' } });
  await agent.explain();
  expect(scripted.input(agent)).toBe('');

  await agent.answer('approve');
  await agent.becomes({ prompt: { kind: 'permission' }, inbox: { waiting: 1, held: { reason: 'dialog' } } });
  const before = scripted.input(agent);
  expect(await agent.roam.refused(['mail', 'release', held.id])).toContain('A dialog is open');
  await agent.explain();
  expect(scripted.input(agent)).toBe(before);

  await agent.answer({ option: 3 });
  await agent.reaches('completed');
  expect(scripted.prompts(agent)).toEqual(['Begin [permission]', '1 yes']);
});

test('a prompt that a late trust dialog swallows is sent once it is answered', async ({ scripted }) => {
  const agent = await scripted.dispatch({ prompt: 'Begin here', args: ['--trust-late'] });
  await agent.becomes({ prompt: { kind: 'setup' }, inbox: { waiting: 1, held: { reason: 'dialog' } } });
  await agent.answer('approve');
  await agent.reaches('completed');
  expect(scripted.prompts(agent)).toEqual(['Begin here']);
});

test('a prompt that is still in the box after a late trust dialog is sent once', async ({ scripted }) => {
  const agent = await scripted.dispatch({ prompt: 'Begin here', args: ['--trust-late', '--keep-paste'] });
  await agent.becomes({ prompt: { kind: 'setup' }, inbox: { waiting: 1, held: { reason: 'dialog' } } });
  await agent.answer('approve');
  await agent.reaches('completed');
  expect(scripted.prompts(agent)).toEqual(['Begin here ']);
  expect(await agent.messages()).toMatchObject([{ status: 'accepted' }]);
});

test('nothing is typed into an agent that is still starting, even on a release', async ({ roam, scripted }) => {
  const agent = await scripted.dispatch({ prompt: '1 yes', args: ['--trust', '--start-after', 'gate'] });
  expect(await roam.refused(['mail', 'release', (await agent.messages())[0].id])).toContain('No release overrides');
  roam.write('gate', '');
  await agent.reaches('needs-input');
  expect(scripted.input(agent)).toBe('');
});

test('messages to a stopped agent are kept, whether they race to start it or it cannot start', async ({
  roam,
  scripted,
}) => {
  const folder = dirname(roam.write('project/file', ''));
  const agent = await scripted.ready({ cwd: folder });
  await agent.stop();
  rmSync(folder, { recursive: true });
  expect(await refusal(agent.send('zero'))).toMatch(/is queued as .* could not start.*project/);
  roam.write('project/file', '');
  await Promise.all(['one', 'two', 'three'].map((text) => agent.ask(text)));
  expect(scripted.prompts(agent).sort()).toEqual(['one', 'three', 'two', 'zero']);
});

test('a message waits behind a draft, says why, and can be cancelled or released', async ({ roam, scripted }) => {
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
  expect(await roam.refused(['mail', 'cancel', 'nothing'])).toContain('No message');
});

test('text arrives as text, unless the owner sends a command', async ({ roam, scripted }) => {
  const agent = await scripted.ready();
  const texts = ['a\x03b\x1b[201~\rc', '!rm x', '/exit', 'see @file', 'C:\\', '- an item'];
  for (const text of texts) await roam.ok(['send', agent.id, '--wait', '--stdin'], { input: text });
  expect(scripted.prompts(agent)).toEqual(['a␃b␛[201~\nc', ' !rm x', ' /exit ', 'see @file ', 'C:\\ ', '- an item']);
  expect(await refusal(agent.send(' \n'))).toContain('must not be empty');

  await agent.send('/exit', { command: true });
  expect(await roam.ended(agent.id)).toMatchObject({ state: 'completed', exitCode: 0 });
});

test('an Enter that begins no turn is unconfirmed, and is never pressed again', async ({ roam, scripted }) => {
  const agent = await scripted.dispatch({ prompt: 'Go [deaf]' });
  const { code, stdout } = await roam.run(['send', agent.id, '--wait', '--json', 'lost']);
  expect([code, JSON.parse(stdout).status]).toEqual([1, 'unconfirmed']);
  expect(await agent.send('next')).toMatchObject({ held: { reason: 'draft' } });
  expect(scripted.input(agent).match(/\r/g)).toHaveLength(2);
});

test('`--wait` prints the reply, and it and `wait` outlast a restart', async ({ roam, scripted }) => {
  const agent = await scripted.ready();
  const sender = roam.follow(['send', agent.id, '--wait', '[hold go]']);
  await agent.reaches('working');
  const waiter = roam.follow(['wait', agent.id, '--for', 'completed,failed']);
  await roam.restart();
  roam.write('go', '');
  expect([await sender.exit, sender.stdout]).toEqual([0, 'Held until go.\n']);
  expect([await waiter.exit, waiter.stdout]).toEqual([0, 'completed: Held until go.\n']);
});

test('`send --wait` tells of a dialog, and waits on', async ({ roam, scripted }) => {
  const agent = await scripted.ready({ name: 'task' });
  const sender = roam.follow(['send', agent.id, '--wait', '[permission]']);
  await expect.poll(() => sender.stderr).toContain('"task" needs input: May I?');
  await agent.answer('approve');
  expect([await sender.exit, sender.stdout]).toEqual([0, 'You chose: Yes\n']);
});

test('`--now` interrupts and goes first; an interruption with no turn types nothing', async ({ scripted }) => {
  const agent = await scripted.dispatch({ prompt: 'Work [hold never]' });
  await agent.reaches('working');
  expect(await agent.send('later')).toMatchObject({ status: 'queued', held: { reason: 'turn' } });
  await agent.send('urgent', { now: true });
  await agent.reaches('completed');
  expect(scripted.prompts(agent)).toEqual(['Work [hold never]', 'urgent', 'later']);
  expect((await agent.messages())[0].outcome).toBe('interrupted');

  const before = scripted.input(agent);
  expect(await agent.interrupt()).toMatchObject({ state: 'completed' });
  expect(scripted.input(agent)).toBe(before);
});

test('an answer is for one dialog, and is given once', async ({ roam, scripted }) => {
  const agent = await scripted.ready();
  expect(await roam.refused(['answer', agent.id, '--approve'])).toContain('no dialog open');
  await agent.send('[question]');
  await agent.send('[question]');
  const { prompt } = await agent.reaches('needs-input');
  expect(await refusal(agent.answer('approve'))).toContain('1 (Apple), 2 (Pear)');
  expect(await refusal(agent.answer({ option: 3 }))).toContain('no option 3');
  expect((await roam.run(['answer', agent.id, '--approve', '--deny'])).code).toBe(2);

  const answer = () => roam.run(['answer', agent.id, '--dialog', prompt.id, '--option', '2']);
  expect((await Promise.all([answer(), answer()])).map(({ code }) => code).sort()).toEqual([0, 1]);
  // The next one looks the same.
  const next = await agent.reaches('needs-input');
  expect(next.prompt.id).not.toBe(prompt.id);
  expect((await answer()).stderr).toContain('no longer open');
  expect((await agent.messages()).map(({ reply }) => reply)).toEqual(['You chose: Pear', null]);
});

test('to a program with no profile, the owner types the text and Enter', async ({ roam }) => {
  const shell = roam.session((await roam.shell('plain')).id);
  expect(await shell.send('echo $((6 * 7))')).toMatchObject({ status: 'typed', done: true });
  await roam.shows('plain', /^42$/m);
  await shell.ask('sleep 1000');
  await shell.interrupt();
  await roam.shows('plain', '^C');
  await shell.stop();
  expect(await refusal(shell.send('hello'))).toContain('respawn');
});

for (const [reads, flags] of [
  ['a line', ''],
  ['a key', '-n1'],
]) {
  test(`a y/n question that reads ${reads} gets its letter, and no Enter is left over`, async ({ roam, scripted }) => {
    const script = roam.write(
      'asker',
      String.raw`report() { printf '\033]7501;state=%s\007' "$1"; }
      for question in One Two; do
        report working; printf '%s? [y/N] ' $question; report blocked:kind=permission:msg=R28/
        read ${flags} answer; printf '\ngot <%s>\n' "$answer"
      done
      report done; read; echo left over`,
    );
    scripted.configure('', `[agents.asker]\ncommand = ["bash", "${script}"]`);
    const agent = await scripted.dispatch({ agent: 'asker' });
    await agent.reaches('needs-input');
    expect(await roam.ok(['answer', agent.id, '--approve'])).toBe('Approved: Go?\n');
    await agent.reaches('needs-input');
    await agent.answer('deny');
    expect(await agent.reaches('completed')).toMatchObject({ process: 'alive' });
    expect((await roam.logs(agent.id)).match(/got.*|left over/g)).toEqual(['got <y>', 'got <n>']);
  });
}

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
