// No agent signs for a person.

import { expect } from '../../support/fixtures.ts';
import { pushService } from '../../support/push.ts';
import { test } from '../../support/scripted.ts';

test("a question reaches the owner once, and the verdict wakes its asker in roam's name", async ({
  roam,
  scripted,
}) => {
  scripted.configure('idle_stop = "1s"');
  const service = await pushService(roam);
  await (await roam.device()).json('PUT', '/push', service.subscription);
  const agent = await scripted.dispatch({
    name: 'work',
    prompt: `Ask [run ${roam.shellCommand} ask Deploy 1.4 to production?]`,
  });
  await service.hasTold('work needs input');
  const { prompt } = await agent.becomes({ state: 'needs-input', dormant: 'idle' });
  expect(prompt).toMatchObject({ text: 'Deploy 1.4 to production?', ask: true });

  const guest = await roam.guest('work', 'Sam', { role: 'drive', history: true });
  expect(await guest.text('GET', `/sessions/${agent.id}`)).not.toContain('Deploy');
  expect(
    (await guest.request('POST', `/sessions/${agent.id}/answer`, { dialog: prompt.id, choice: 'approve' })).status,
  ).toBe(403);
  await agent.ask('Something else meanwhile');
  await roam.killServer();
  expect(await roam.json(['asks', prompt.id])).toMatchObject({ status: 'open', session: { name: 'work' } });
  expect(service.notices()).toHaveLength(1);

  await roam.ok(['asks', 'approve', prompt.id, 'Only after noon']);
  expect(await scripted.hears(agent, 'APPROVED')).toMatch(
    /^\[Message from roam\] The owner has APPROVED.*\| Only after noon$/s,
  );
  expect(await roam.json(['asks', prompt.id])).toMatchObject({ status: 'approved', answeredBy: { kind: 'owner' } });
  expect(await roam.refused(['asks', 'deny', prompt.id])).toContain('approved already');
});

test('no route lets an agent answer a dialog or a question, and each try is in the audit trail', async ({
  roam,
  scripted,
}) => {
  const lead = await scripted.ready({ name: 'lead' });
  const shell = await roam.shell('shell');
  const member = await scripted.member(lead, { name: 'api', prompt: 'Ask [permission]' });
  const { prompt } = await member.reaches('needs-input');
  const typed = scripted.input(member);
  const { id: ask } = await roam.json(['ask', 'May I deploy?'], scripted.as(lead));

  for (const words of [
    ['answer', 'api', '--approve'],
    ['keys', 'api', 'Enter'],
    ['interrupt', 'api'],
    ['send', 'api', '--command', '1'],
    ['shell', 'api'],
    ['new', '-d', '--', 'sh'],
    ['keys', 'shell', 'roam answer api --approve', 'Enter'],
    ['send', 'shell', 'roam answer api --approve'],
    ['share', 'api', '--role', 'approve'],
    ['answer', 'lead', '--approve'],
    ['asks', 'approve', ask],
  ])
    await roam.refused(words, scripted.as(lead));
  await roam.inTerminal(['attach', 'api'], scripted.as(lead)).shows('that is for a person');
  expect(await roam.json(['send', 'api', '--now', 'y'], scripted.as(lead))).toMatchObject({
    held: { reason: 'dialog' },
  });

  // In its own shell or in a process, with its variables cleared or with those of a person's shell.
  const clean = `env -i ROAM_HOME=${roam.home}`;
  for (const disguise of ['', clean, `${clean} ROAM_SESSION=${shell.id}`]) {
    const line = `${disguise} ${roam.shellCommand} answer api --approve`;
    const { id } = await roam.proc(line, { session: lead.id }, scripted.apiOf(lead));
    await roam.procBecomes(id, { status: 'failed' });
    expect(await roam.ok(['proc', 'logs', id, '--stderr'])).toContain('that is for a person');
    expect((await lead.ask(`Try [run ${line}]`)).reply).toContain('that is for a person');
  }

  expect(scripted.input(member)).toBe(typed);
  expect(await member.show()).toMatchObject({ prompt });
  expect(await roam.json(['asks', ask])).toMatchObject({ status: 'open' });
  const refusals = async (agent) =>
    (await agent.audit())
      .filter(({ action, actor }) => action === 'refused' && actor.id === lead.id)
      .map(({ detail }) => detail.split(':')[0]);
  expect(await refusals(member)).toEqual(
    expect.arrayContaining([
      'Answer one dialog, and check that it closed',
      'Type raw input',
      'Close a dialog',
      'Send a command',
      'Type in a session',
    ]),
  );
  expect(await refusals(lead)).toEqual(
    expect.arrayContaining(['Start a session', 'Approve or deny a go-ahead question', 'on "api"']),
  );
});

test('an agent that was started by hand in a shell is an agent too, until it leaves', async ({ roam, scripted }) => {
  const shell = await roam.shell('shell');
  const agent = roam.session(shell.id);
  await roam.session('shell').keys(scripted.command.join(' '), 'Enter');
  await agent.becomes({ agent: 'scripted', state: 'idle' });
  const runs = async (words) => (await agent.ask(`Try [run ${roam.shellCommand} ${words}]`)).reply;

  await runs('run --name helper Begin');
  const helper = roam.session((await roam.show('helper')).id);
  expect(await scripted.hears(helper, 'Begin')).toContain('[Message from the agent "shell"');
  await helper.send('Ask [permission]');
  await helper.reaches('needs-input');
  expect(await runs('answer helper --approve')).toContain('that is for a person');

  await roam.kill(scripted.launches(agent)[0].pid);
  await agent.becomes({ agent: null });
  await agent.keys(`${roam.shellCommand} answer helper --approve; echo "status $?"`, 'C-j');
  await roam.shows('shell', 'status 0');
  await helper.reaches('completed');
});
