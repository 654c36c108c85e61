import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';

test('respawn --all restarts agents and what was cut off, and repeats no other command', async ({ roam, scripted }) => {
  await roam.start('deploy', 'echo ran >> log');
  await roam.start('failed', 'exit 3');
  for (const name of ['stopped', 'cut-off']) await roam.start(name, ['sleep', '600']);
  await (await scripted.ready({ name: 'agent' })).stop();
  await roam.session('stopped').stop();
  await roam.killHolder('cut-off');
  for (const name of ['deploy', 'failed', 'cut-off']) await roam.ended(name);

  expect((await roam.json(['respawn', '--all'])).map(({ name }) => name)).toEqual(['cut-off', 'agent']);
  expect(readFileSync(join(roam.folder, 'log'), 'utf8')).toBe('ran\n');
});
