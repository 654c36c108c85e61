// The terminal dashboard's panels for processes and for landing work.

import { expect } from '../../support/fixtures.ts';
import { test as base } from '../../support/github.ts';
import { team } from '../../support/team.ts';

const test = base.extend({ team });

test('the terminal dashboard shows background processes', async ({ roam, scripted, team }) => {
  const terminal = roam.inTerminal(['agents'], { cols: 120 });
  await terminal.shows(/\$ api +Waiting +Waiting for npm test/);
  terminal.type('\x10');
  await terminal.shows(/❯ npm test +api +running.*\n +dev server +web +service :\d+ +\d+s +~/);
  await terminal.shows(/── stdout.*ok 60\n ── stderr[^\n]*\n <b>bold<\/b> warning/s);
  roam.write('go', '');
  await terminal.shows('later');
  terminal.type('e');
  await terminal.shows('Copied');
  expect(terminal.received).toContain(`\x1b]52;c;${btoa('<b>bold</b> warning\n')}\x07`);
  terminal.type('\x18');
  await terminal.shows('Kill “npm test”');
  terminal.type('y');
  await terminal.shows(/❯ npm test +api +killed/);
  await scripted.hears(team.api, 'killed by the owner');
  terminal.type('q');
  await terminal.shows('Space peeks');
});

test('the terminal dashboard confirms a push, and tells of the trash', { tag: '@nightly' }, async ({
  roam,
  project,
}) => {
  const { tree } = await project.withUnpushedBase();
  tree.write({ 'secret.local': 'secret\n' });
  const terminal = roam.inTerminal(['agents']);
  for (const [shown, keys] of [
    ['roam/task', '\x04'],
    ['u push', 'u'],
    ['Push roam/task?', 'y'],
    ['Not for the public', 'y'],
    ['Pushed roam/task', 'q'],
    [/^(?!.*Esc closes)/s, '\x18\x18'],
  ]) {
    await terminal.shows(shown);
    terminal.type(keys);
  }
  await terminal.shows('roam trash restore task');
  expect(project.remote.branches).toContain('roam/task');
});
