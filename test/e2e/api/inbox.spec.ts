// Messages and answers, through a real terminal. The rules for them are tested in test/server.

import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';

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

test('100 multi-line messages from two senders are 100 whole turns, through kills of the server', {
  tag: '@nightly',
}, async ({ roam, scripted }) => {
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

test('a message to a shell is run, and can be interrupted', async ({ roam }) => {
  const shell = roam.session((await roam.shell('plain')).id);
  expect(await shell.send('echo $((6 * 7))')).toMatchObject({ status: 'typed', done: true });
  await roam.shows('plain', /^42$/m);
  await shell.ask('sleep 1000');
  await shell.interrupt();
  await roam.shows('plain', '^C');
});
