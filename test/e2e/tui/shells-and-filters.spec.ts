// A shell's row, filters and the recap in the terminal dashboard.

import { dirname } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/project.ts';
import { hides, KEYS, openDashboard } from '../../support/terminal-dashboard.ts';

const NIGHTLY = { tag: '@nightly' };

for (const cols of [120, 80]) {
  test(`a shell's row shows its command and its folder, at ${cols} columns`, NIGHTLY, async ({ roam, scripted: _ }) => {
    await roam.shell('term');
    const folder = dirname(roam.write('a/rather/long/way/down/to/the/backend/file', ''));
    const terminal = await openDashboard(roam, { cols });
    await terminal.shows('At prompt 1');
    expect(terminal.screen()).not.toMatch(/working/i);
    await roam.session('term').keys(`cd ${folder}; sleep 600`, 'Enter');
    await terminal.shows(/Working 1\n.*term .*sleep 600.*backend/);
    await terminal.shows('1 working');
  });
}

test('filters find what the list counts, in either case', NIGHTLY, async ({ roam, scripted }) => {
  await roam.shell('resting');
  await roam.start('program', ['cat']);
  await (await scripted.dispatch({ name: 'thinker', prompt: '[hold never]' })).reaches('working');
  const terminal = await openDashboard(roam);
  await terminal.shows('2 working');

  terminal.type('S:Working');
  await hides(terminal, 'resting');
  await terminal.shows(/Working 2\n.*thinker.*\n.*program/);
  terminal.type(`${KEYS.escape}a:SCRIPTED`);
  await terminal.shows('a:SCRIPTED');
  await hides(terminal, /resting|program/);
  await terminal.shows('thinker');
});

test('the recap fits its most important parts into 80 columns', NIGHTLY, async ({ roam, project }) => {
  const agent = await project.run({ prompt: `[run echo hi > notes.txt; seq -s ' ' 100]` });
  await agent.becomes({ readyForReview: true });
  const terminal = roam.inTerminal(['attach', '--recap', agent.id], { cols: 80 });
  await expect.poll(() => terminal.received).toContain('While you were away: Needs review · Changed notes.txt');
  terminal.type(KEYS.detach);
  await agent.becomes({ clients: 0 });

  const recap = async () => (await roam.api.get(`/sessions/${agent.id}/recap`)).text;
  expect(await recap()).toBeNull();
  await agent.ask('[run echo more > other.txt; echo Added one]');
  expect(await recap()).toContain('Changed other.txt · Said “Added one”');
});
