import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { Checkout } from '../../support/project.ts';
import { conformance } from './workplace.ts';

conformance('archived and restored into another folder, it resumes once it is unarchived', async ({ roam, work }) => {
  roam.write('.gitconfig', '[user]\nname = Test\nemail = test@example.com\n');
  new Checkout(roam, work.folder).commit({ 'readme.md': 'A project\n' });
  const homes = [roam.home, join(roam.folder, 'elsewhere')];
  const trusted = [work.folder, ...homes.map((home) => join(home, 'worktrees/project/task'))];
  await work.settle({ trusted });
  const agent = await work.run({ name: 'task', prompt: 'Remember the word quince' });
  await agent.reaches('completed');
  await work.hasSaved('Reply 1.');
  await roam.ok(['archive', 'task', '--force']);
  const { path } = await roam.json(['backup']);
  await roam.ok(['down', '--stop-sessions']);
  for (const folder of [roam.home, join(roam.folder, work.setUp.dataFolder)]) rmSync(folder, { recursive: true });

  roam.env.ROAM_HOME = homes[1];
  expect(await roam.json(['restore', path])).toMatchObject({ notes: [] });
  await work.settle({ trusted });
  expect(await roam.ok(['conversation', 'task'])).toMatch(/quince.*Reply 1\./s);
  expect(await roam.json(['unarchive', 'task'])).toMatchObject({ cwd: trusted[2], notes: [] });
  await agent.ask('What was the word?');
  expect(work.model.lastRequest).toMatch(/Remember the word quince.*Reply 1\./);
});
