// A conversation that began in a plain terminal is listed, and continues in roam.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { Checkout } from '../../support/project.ts';
import { conformance } from './workplace.ts';

const PROMPT = 'Remember the word quince';

const adoptable = async (roam) => (await roam.api.post('/conversations/search', { env: roam.env })).conversations;

/** Runs the CLI by hand. The shell's session serves only as a terminal, and is gone afterwards. */
async function converseByHand(roam, work) {
  work.writeStartScript();
  const shell = roam.session((await roam.shell('by-hand', { cwd: work.folder })).id);
  await shell.keys('sh ~/start', 'Enter');
  await shell.becomes({ agent: expect.any(String), state: 'idle' });
  await shell.send(PROMPT);
  await work.hasSaved('Reply 1.');
  await shell.remove({ force: true });
}

conformance('a conversation from a plain terminal is adopted into a worktree', async ({ roam, work, cli }) => {
  roam.write('.gitconfig', '[user]\nname = Test\nemail = test@example.com\n');
  const checkout = new Checkout(roam, work.folder);
  checkout.commit({ 'readme.md': 'A project\n' });
  const worktree = join(roam.home, 'worktrees/project/remember-word-quince');
  await work.settle({ trusted: [work.folder, worktree] });
  await converseByHand(roam, work);
  checkout.write({ 'begun.txt': 'Half done\n' });

  const [saved, ...others] = await adoptable(roam);
  expect([saved, others]).toMatchObject([{ agent: cli, cwd: work.folder, title: PROMPT, inRepository: true }, []]);
  const agent = await work.run({ resume: saved.id, copyChanges: true });
  expect(await agent.show()).toMatchObject({ cwd: worktree });
  expect(await adoptable(roam)).toEqual([]);

  await agent.send('Go on [shell touch made.txt]');
  await agent.reaches('needs-input');
  await agent.answer('approve');
  await agent.reaches('completed');
  expect(work.model.lastRequest).toMatch(/Remember the word quince.*Reply 1\./);
  expect(await roam.ok(['diff', agent.id])).toMatch(/begun\.txt.*made\.txt/s);
  expect(existsSync(join(work.folder, 'made.txt'))).toBe(false);
  expect(readFileSync(join(work.folder, 'begun.txt'), 'utf8')).toBe('Half done\n');

  const conversation = () => roam.api.get(`/sessions/${agent.id}/conversation`);
  await expect.poll(conversation).toMatchObject({
    source: 'transcript',
    entries: [
      { type: 'prompt', text: PROMPT },
      { type: 'reply', text: 'Reply 1.' },
      { type: 'prompt', text: expect.stringContaining('Go on') },
      { type: 'tool', target: 'touch made.txt', output: expect.any(String), failed: false },
      { type: 'reply' },
    ],
  });

  // The conversation's older copy, if the CLI needed one, must not come back.
  await agent.respawn({ force: true });
  await agent.ask('What was the word?');
  expect(work.model.lastRequest).toMatch(/quince.*Go on.*What was the word/);
  expect(await agent.show()).toMatchObject({ conversation: saved.id });
});
