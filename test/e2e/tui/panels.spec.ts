// The terminal dashboard's panels for processes and for landing work.

import { expect } from '../../support/fixtures.ts';
import { test as base } from '../../support/github.ts';
import { team } from '../../support/team.ts';
import { ctrl, openDashboard, selected } from '../../support/terminal-dashboard.ts';

const test = base.extend({ team });

async function openProcesses(roam) {
  const terminal = await openDashboard(roam);
  await terminal.shows(/\$ api +Waiting +Waiting for npm test/);
  terminal.type(ctrl('p'));
  await terminal.shows(/❯ npm test +api +running.*\n +dev server +web +service :\d+ +\d+s +~/);
  return terminal;
}

test("the panel of processes follows a process's output, and copies it", async ({ roam, team: _ }) => {
  const terminal = await openProcesses(roam);
  await terminal.shows(/── stdout.*ok 60\n ── stderr[^\n]*\n <b>bold<\/b> warning/s);
  roam.write('go', '');
  await terminal.shows('later');
  terminal.type('e');
  await terminal.shows('Copied');
  expect(terminal.received).toContain(`\x1b]52;c;${btoa('<b>bold</b> warning\n')}\x07`);
  terminal.type('q');
  await terminal.shows('Space peeks');
});

test('the panel of processes kills a process after a yes, and its agent hears of it', { tag: '@nightly' }, async ({
  roam,
  scripted,
  team,
}) => {
  const terminal = await openProcesses(roam);
  terminal.type(ctrl('x'));
  await terminal.shows('Kill “npm test”');
  terminal.type('y');
  await terminal.shows(/❯ npm test +api +killed/);
  await scripted.hears(team.api, 'killed by the owner');
});

test('a push asks before it publishes other commits', { tag: '@nightly' }, async ({ roam, project }) => {
  await project.withUnpushedBase();
  const terminal = await openDashboard(roam);
  for (const [shown, keys] of [
    ['roam/task', ctrl('d')],
    ['u push', 'u'],
    ['Push roam/task?', 'y'],
    ['Not for the public', 'y'],
  ]) {
    await terminal.shows(shown);
    terminal.type(keys);
  }
  await terminal.shows('Pushed roam/task');
  expect(project.remote.branches).toContain('roam/task');
});

test('deleting a session says how to get its ignored files back', { tag: '@nightly' }, async ({ roam, project }) => {
  (await project.stopped('task')).tree.write({ 'secret.local': 'secret\n' });
  const terminal = await openDashboard(roam);
  await selected(terminal, 'task');
  terminal.type(ctrl('x') + ctrl('x'));
  await terminal.shows('roam trash restore task');
});

test('a merge that conflicts offers to send that to the agent', { tag: '@nightly' }, async ({
  roam,
  project,
  scripted,
}) => {
  const agent = await project.run({ name: 'task' });
  agent.tree.commit({ 'shared.txt': 'Theirs\n' });
  project.main.commit({ 'shared.txt': 'Mine\n' });
  const terminal = await openDashboard(roam);
  await selected(terminal, 'task');
  terminal.type(ctrl('d'));
  await terminal.shows('m merge');
  terminal.type('m');
  await terminal.shows(/Merge \S+ into main\?/);
  terminal.type('y');
  await terminal.shows(/conflicts with main.*shared.txt.*Ask the agent to fix/s);
  terminal.type('y');
  await scripted.hears(agent, 'shared.txt');
});
