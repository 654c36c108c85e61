// An agent comes back in the conversation that it was in.

import { expect } from '../../support/fixtures.ts';
import { BOTH_HOMES, conformance } from './workplace.ts';

conformance('after a kill it resumes its conversation, which another session can adopt', async ({ roam, work }) => {
  await work.settle();
  const agent = await work.run({ prompt: 'Remember the word quince' });
  const { pid, conversation } = await agent.reaches('completed');
  expect(conversation).toBeTruthy();
  await work.hasSaved('Reply 1.');
  await roam.kill(pid);
  await roam.ended(agent.id);
  await agent.respawn();
  expect(await agent.ask('What was the word?')).toMatchObject({ reply: 'Reply 2.' });
  expect(work.model.lastRequest).toMatch(/Remember the word quince.*Reply 1\./);
  expect(await agent.show()).toMatchObject({ conversation, run: 2 });

  await work.hasSaved('Reply 2.');
  await agent.remove({ force: true });
  const heir = await work.run({ resume: conversation, prompt: 'And once more?' });
  await heir.reaches('completed');
  expect(work.model.lastRequest).toMatch(/quince.*What was the word.*And once more/);
});

conformance('after an idle stop it resumes when a message comes', async ({ work }) => {
  await work.settle();
  work.configure('idle_stop = "3s"');
  const agent = await work.run({ prompt: 'Remember the word quince [shell touch made.txt]' });
  await agent.reaches('needs-input');
  await agent.answer('approve');
  await agent.becomes({ dormant: 'idle', process: 'exited', state: 'completed' });
  expect(await agent.ask('What was the word?')).toMatchObject({ reply: 'Reply 2.' });
  expect(work.model.lastRequest).toContain('quince');
});

conformance('a conversation that was cleared stays cleared after a stop', { homes: BOTH_HOMES }, async ({ work }) => {
  await work.settle();
  const agent = await work.run({ prompt: 'Remember the word quince' });
  const { conversation } = await agent.reaches('completed');
  await work.hasSaved('Reply 1.');
  await agent.ask(work.setUp.commands.clear, { command: true });
  await expect.poll(async () => (await agent.show()).conversation).not.toBe(conversation);
  await agent.stop();
  await agent.respawn();
  await agent.ask('Remember the word medlar');
  expect(work.model.lastRequest).not.toContain('quince');

  await work.hasSaved('Reply 2.');
  await agent.send(work.setUp.commands.quit, { command: true });
  await agent.becomes({ process: 'exited' });
  await agent.ask('What was the word?');
  expect(work.model.lastRequest).toContain('medlar');
});

conformance('← in the empty box leaves the session, and in a draft it moves the cursor', async ({ roam, work }) => {
  await work.settle();
  const agent = await work.run({ prompt: 'Remember the word quince' });
  const { conversation } = await agent.reaches('completed');
  const terminal = roam.terminal([...roam.program, 'attach', agent.id]);
  await terminal.shows('Reply 1.');
  terminal.type('ac');
  await agent.shows(/\bac\b/);
  terminal.type('\x1b[D');
  await expect.poll(async () => (await roam.api.get(`/sessions/${agent.id}/screen`)).draft).toBe('ac');
  terminal.type('b');
  await agent.shows('abc');
  terminal.type('\x03');
  await expect.poll(async () => (await roam.api.get(`/sessions/${agent.id}/screen`)).draft).toBe('');
  terminal.type('\x1b[D');
  await terminal.shows('[roam: detached');

  await agent.ask('What was the word?');
  expect(work.model.lastRequest).toContain('quince');
  expect(await agent.show()).toMatchObject({ conversation, run: 1 });
});
