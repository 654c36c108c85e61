// A conversation that began in a plain terminal is listed, and continues in roam.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { Checkout } from '../../support/project.ts';
import { conformance, lacks, test } from './workplace.ts';

const PROMPT = 'Remember the word quince';

const adoptable = async (roam) => (await roam.api.post('/conversations/search', { env: roam.env })).conversations;

/** Runs ~/start by hand. The shell's session serves only as a terminal. */
async function converseByHand(roam, work) {
  const shell = roam.session((await roam.shell('by-hand', { cwd: work.folder })).id);
  await shell.keys('sh ~/start', 'Enter');
  await shell.becomes({ agent: expect.any(String), state: 'idle' });
  await shell.send(PROMPT);
  await work.hasSaved('Reply 1.');
  return shell;
}

conformance('a conversation from a plain terminal is adopted into a worktree', async ({ roam, work, cli }) => {
  roam.write('.gitconfig', '[user]\nname = Test\nemail = test@example.com\n');
  const checkout = new Checkout(roam, work.folder);
  checkout.commit({ 'readme.md': 'A project\n' });
  const worktree = join(roam.home, 'worktrees/project/remember-word-quince');
  await work.settle({ trusted: [work.folder, worktree] });
  work.writeStartScript();
  const shell = await converseByHand(roam, work);
  const [open] = await adoptable(roam);
  expect(open.openElsewhere).toBe(lacks(cli, 'openConversations') ? 'maybe' : 'yes');
  await expect(work.run({ resume: open.id })).rejects.toThrow('open in the session "by-hand"');
  await shell.remove({ force: true });
  checkout.write({ 'begun.txt': 'Half done\n' });

  const [saved, ...others] = await adoptable(roam);
  expect([saved, others]).toMatchObject([{ agent: cli, cwd: work.folder, title: PROMPT, inRepository: true }, []]);
  expect(saved.openElsewhere).toBe('no');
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

async function quit(work, shell) {
  await shell.send(work.setUp.commands.quit, { command: true });
  await shell.becomes({ agent: null });
}

test.describe('codex', () => {
  test.use({ cli: 'codex' });

  test('its background service keeps a conversation for a while after the terminal', async ({ roam, work }) => {
    await work.settle();
    // With settings on its command line, Codex would not use the service.
    const [program, ...flags] = work.command;
    const trust = readFileSync(join(roam.folder, '.codex/config.toml'), 'utf8');
    const settings = [...flags.filter((flag) => flag !== '-c'), 'thread_unload_delay_secs = 0', trust];
    roam.write('.codex/config.toml', settings.join('\n'));
    roam.write('start', `exec '${program}'`);
    const shell = await converseByHand(roam, work);

    const [{ id: resume }] = await adoptable(roam);
    await expect(work.run({ resume })).rejects.toThrow('open in the background service of Codex');
    const agent = await work.run({ resume, force: true, prompt: 'What was the word?' });
    await agent.becomes({ state: 'needs-input', prompt: { kind: 'setup', options: ['Retry', 'Fork'] } });

    await quit(work, shell);
    await expect.poll(() => existsSync(join(roam.folder, `.codex/thread-writer-locks/${resume}.lock`))).toBe(false);
    await agent.answer({ option: 1 });
    await agent.becomes({ state: 'completed', summary: 'Reply 2.', conversation: resume });
  });
});

test.describe('opencode', () => {
  test.use({ cli: 'opencode' });

  test('a turn that goes on in its background service keeps the conversation open', async ({ roam, work }) => {
    await work.settle();
    roam.write('start', `exec '${work.command[0]}'`);
    const shell = await converseByHand(roam, work);
    await shell.send('Go on [hold]');
    await expect.poll(() => work.model.prompts).toHaveLength(2);
    await shell.keys('C-d');
    await shell.becomes({ agent: null });

    const [{ id: resume }] = await adoptable(roam);
    await expect(work.run({ resume })).rejects.toThrow('open in the background service of OpenCode');
  });
});
