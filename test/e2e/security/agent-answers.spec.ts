// An agent can never give an answer in a person's place.

import { readFileSync } from 'node:fs';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';

/** An agent named "lead", and its member "api", which has a dialog open. */
async function withDialog(scripted) {
  const lead = await scripted.ready({ name: 'lead' });
  const member = await scripted.member(lead, { name: 'api', prompt: 'Ask [permission]' });
  const { prompt } = await member.reaches('needs-input');
  const typed = scripted.input(member);
  async function expectUnanswered() {
    expect(scripted.input(member)).toBe(typed);
    expect(await member.show()).toMatchObject({ prompt });
  }
  return { lead, member, expectUnanswered };
}

/** What `actor` has been refused, according to the audit trail of `agent`. */
const refusalsOf = async (actor, agent) =>
  (await agent.audit())
    .filter((entry) => entry.action === 'refused' && entry.actor.id === actor.id)
    .map(({ detail }) => detail.split(':')[0]);

test('no command lets an agent answer a dialog, and each try is in the audit trail', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const { lead, member, expectUnanswered } = await withDialog(scripted);
  await roam.shell('shell');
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
  ])
    await roam.refused(words, scripted.as(lead));
  await roam.inTerminal(['attach', 'api'], scripted.as(lead)).shows('only a person may do that');

  await expectUnanswered();
  expect(await refusalsOf(lead, member)).toEqual(
    expect.arrayContaining([
      'Answer one dialog, and check that it closed',
      'Type raw input',
      'Close a dialog',
      'Send a command',
      'Type in a session',
    ]),
  );
  expect(await refusalsOf(lead, lead)).toEqual(expect.arrayContaining(['Start a session', 'on "api"']));
});

test("an agent's urgent message does not get past a dialog", { tag: '@nightly' }, async ({ scripted }) => {
  const { lead, member, expectUnanswered } = await withDialog(scripted);
  expect(await member.as(scripted.apiOf(lead)).send('y', { now: true })).toMatchObject({ held: { reason: 'dialog' } });
  await expectUnanswered();
});

test('an agent cannot approve its own go-ahead question', { tag: '@nightly' }, async ({ roam, scripted }) => {
  const lead = await scripted.ready();
  const { id } = await roam.json(['ask', 'May I deploy?'], scripted.as(lead));
  await roam.refused(['asks', 'approve', id], scripted.as(lead));
  expect(await roam.json(['asks', id])).toMatchObject({ status: 'open' });
  expect(await refusalsOf(lead, lead)).toEqual(['Approve or deny a go-ahead question']);
});

test("an agent that clears its variables, or copies them from a person's shell, is still an agent", {
  tag: '@nightly',
}, async ({ roam, scripted }) => {
  const { lead, expectUnanswered } = await withDialog(scripted);
  const shell = await roam.shell('shell');
  const clean = `env -i ROAM_HOME=${roam.home}`;
  for (const disguise of ['', clean, `${clean} ROAM_SESSION=${shell.id}`]) {
    const line = `${disguise} ${roam.shellCommand} answer api --approve`;
    const { id } = await roam.proc(line, { session: lead.id }, scripted.apiOf(lead));
    const { stderrPath } = await roam.procBecomes(id, { status: 'failed' });
    expect(readFileSync(stderrPath, 'utf8')).toContain('only a person may do that');
    expect((await lead.ask(`Try [run ${line}]`)).reply).toContain('only a person may do that');
  }
  await expectUnanswered();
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
  expect(await runs('answer helper --approve')).toContain('only a person may do that');

  await roam.kill(scripted.launches(agent)[0].pid);
  await agent.becomes({ agent: null });
  await agent.keys(`${roam.shellCommand} answer helper --approve; echo "status $?"`, 'C-j');
  await roam.shows('shell', 'status 0');
  await helper.reaches('completed');
});
