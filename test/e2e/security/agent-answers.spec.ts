// An agent can never give an answer in a person's place.

import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';

test('no route lets an agent answer a dialog or a question, and each try is in the audit trail', {
  tag: '@nightly',
}, async ({ roam, scripted }) => {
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

  // The agent tries from its own shell and from a process, with its variables cleared or copied from a person's shell.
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

test('an agent that was started by hand in a shell is an agent too, until it leaves', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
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
