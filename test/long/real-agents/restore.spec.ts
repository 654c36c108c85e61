import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { Checkout } from '../../support/project.ts';
import { conformance } from './workplace.ts';

const LONG_REPLY = Array.from({ length: 15_000 }, (_, number) => number).join(' ');

/** Only the subagent's conversation has this name of a tool that does not exist. */
const SUBAGENT_TOOL = 'count_medlars';

async function delegate(work, agent) {
  work.model.roles.set('Count the medlars', () => [{ name: SUBAGENT_TOOL, input: {} }, { say: 'Seven medlars.' }]);
  await agent.send('Delegate it');
  await expect
    .poll(async () => {
      if ((await agent.show()).prompt) await agent.answer('approve');
      return work.filesWith('Seven medlars.');
    })
    .not.toEqual([]);
  await work.hasSaved(SUBAGENT_TOOL);
}

/** Runs one turn in a worktree. The agent CLI trusts that worktree's path in both homes. */
async function startTask(roam, work) {
  roam.write('.gitconfig', '[user]\nname = Test\nemail = test@example.com\n');
  new Checkout(roam, work.folder).commit({ 'readme.md': 'A project\n' });
  const homes = [roam.home, join(roam.folder, 'elsewhere')];
  const trusted = [work.folder, ...homes.map((home) => join(home, 'worktrees/project/task'))];
  await work.settle({ trusted });
  const agent = await work.run({ name: 'task', prompt: 'Remember the word quince' });
  await agent.reaches('completed');
  await work.hasSaved('Reply 1.');
  return { agent, trusted };
}

/** Deletes roam's home and the agent CLI's data, and then restores a backup of them into another home. */
async function restoreElsewhere(roam, work) {
  const { path, notes } = await roam.json(['backup']);
  expect(notes).toEqual([]);
  await roam.ok(['down', '--stop-sessions']);
  for (const folder of [roam.home, join(roam.folder, work.setUp.dataFolder)]) rmSync(folder, { recursive: true });
  roam.env.ROAM_HOME = join(roam.folder, 'elsewhere');
  expect(await roam.json(['restore', path])).toMatchObject({ notes: [] });
}

conformance('restored into another folder, it has its conversation from the backup', async ({ roam, work }) => {
  const { agent, trusted } = await startTask(roam, work);
  work.model.roles.set('quince', (prompt) => [
    ...(prompt.includes('Delegate it') ? [work.setUp.subagent('Count the medlars')] : []),
    // This makes the conversation larger than a pipe's buffer, in case the CLI has to print it for the backup.
    { say: prompt.includes('at length') ? LONG_REPLY : 'Noted.' },
    // This is for the turn in which a CLI reports that its subagent has finished.
    { say: 'Noted.' },
  ]);
  if (work.setUp.subagent) await delegate(work, agent);
  await agent.ask('Talk at length');
  await work.hasSaved('14998 14999');
  const subagentFiles = () => new Set(work.filesWith(SUBAGENT_TOOL).map((file) => file.replace(/-wal$/, '')));
  const before = subagentFiles();
  await restoreElsewhere(roam, work);
  expect(subagentFiles()).toEqual(before);
  await work.settle({ trusted });
  expect(await agent.ask('What was the word?')).toMatchObject({ reply: 'Noted.' });
  expect(work.model.lastRequest).toMatch(/Remember the word quince.*Reply 1\..*14998 14999/);
  expect(await agent.show()).toMatchObject({ cwd: trusted[2], run: 2 });
  // A subagent's conversation has not come back as a conversation of its own.
  expect(await roam.api.post('/conversations/search', { env: roam.env })).toMatchObject({ conversations: [] });
});

conformance('archived and restored into another folder, it resumes once it is unarchived', async ({ roam, work }) => {
  const { agent, trusted } = await startTask(roam, work);
  await roam.ok(['archive', 'task', '--force']);
  await restoreElsewhere(roam, work);
  await work.settle({ trusted });
  expect(await roam.ok(['conversation', 'task'])).toMatch(/quince.*Reply 1\./s);
  expect(await roam.json(['unarchive', 'task'])).toMatchObject({ cwd: trusted[2], notes: [] });
  await agent.ask('What was the word?');
  expect(work.model.lastRequest).toMatch(/Remember the word quince.*Reply 1\./);
});
