import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { Checkout } from '../../support/project.ts';
import { conformance } from './workplace.ts';

const LONG_REPLY = Array.from({ length: 15_000 }, (_, number) => number).join(' ');

conformance('restored into another folder, it has its conversation from the backup', async ({ roam, work }) => {
  roam.write('.gitconfig', '[user]\nname = Test\nemail = test@example.com\n');
  new Checkout(roam, work.folder).commit({ 'readme.md': 'A project\n' });
  const homes = [roam.home, join(roam.folder, 'elsewhere')];
  const trusted = [work.folder, ...homes.map((home) => join(home, 'worktrees/project/task'))];
  await work.settle({ trusted });
  const agent = await work.run({ name: 'task', prompt: 'Remember the word quince' });
  await agent.reaches('completed');
  await work.hasSaved('Reply 1.');
  // This makes the conversation larger than a pipe's buffer, in case the CLI has to print it for the backup.
  work.model.roles.set('quince', (prompt) => [{ say: prompt.includes('at length') ? LONG_REPLY : 'Noted.' }]);
  await agent.ask('Talk at length');
  await work.hasSaved('14998 14999');
  const { path } = await roam.json(['backup']);
  await roam.ok(['down', '--stop-sessions']);
  for (const folder of [roam.home, join(roam.folder, work.setUp.dataFolder)]) rmSync(folder, { recursive: true });

  roam.env.ROAM_HOME = homes[1];
  await roam.ok(['restore', path]);
  await work.settle({ trusted });
  expect(await agent.ask('What was the word?')).toMatchObject({ reply: 'Noted.' });
  expect(work.model.lastRequest).toMatch(/Remember the word quince.*Reply 1\..*14998 14999/);
  expect(await agent.show()).toMatchObject({ cwd: trusted[2], run: 2 });
});
