// Gemini CLI shows its input box before its MCP servers have started, and queues the prompts that it is given until then.

import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { Checkout } from '../../support/project.ts';
import { test } from './workplace.ts';

test.use({ cli: 'gemini' });

const QUEUED = { reason: 'The agent has queued a prompt until it has finished starting.' };

/** Gives Gemini an MCP server that takes until the returned function is called. The server then fails, which Gemini accepts. */
async function withSlowServer({ roam, work }) {
  await work.settle();
  const settings = JSON.parse(readFileSync(join(roam.folder, '.gemini/settings.json'), 'utf8'));
  const slow = { command: 'sh', args: ['-c', 'until [ -e "$0" ]; do sleep 0.1; done', join(roam.folder, 'go')] };
  roam.write('.gemini/settings.json', JSON.stringify({ ...settings, mcpServers: { slow } }));
  return () => roam.write('go', '');
}

test("a message is not joined to a person's queued prompt", async ({ roam, work }) => {
  const finishStarting = await withSlowServer({ roam, work });
  const agent = await work.run();
  await agent.reaches('idle');
  await agent.keys('From a person');
  await agent.shows('From a person');
  expect(await agent.send('From the inbox')).toMatchObject({ held: { reason: 'draft' } });
  // Gemini takes an Enter that comes right after other keys for a line break.
  await agent.keys('!');
  await agent.shows('From a person!');
  await agent.keys('Enter');
  await expect.poll(agent.explain).toMatchObject(QUEUED);
  expect(await agent.messages()).toMatchObject([{ status: 'queued', held: { reason: 'starting' } }]);

  finishStarting();
  await expect.poll(agent.messages).toMatchObject([{ outcome: 'completed', reply: 'Reply 2.' }]);
  expect(work.model.prompts).toEqual(['From a person!', 'From the inbox']);
});

test('a queued first prompt keeps its file, and the next message gets a turn of its own', async ({ roam, work }) => {
  const finishStarting = await withSlowServer({ roam, work });
  const agent = await work.run({ prompt: 'Read this', files: [await roam.upload('notes.txt', 'The quince is ripe.')] });
  await agent.send('And then this');
  await expect.poll(agent.explain).toMatchObject(QUEUED);

  finishStarting();
  await expect.poll(agent.messages).toMatchObject([{ reply: 'Reply 1.' }, { reply: 'Reply 2.' }]);
  expect(work.model.lastRequest).toContain('The quince is ripe.');
  const { entries } = await roam.api.get(`/sessions/${agent.id}/conversation`);
  expect(entries[0]).toMatchObject({ type: 'prompt', sender: { kind: 'owner' } });
});

test("removing the session deletes Gemini's copies of its uploads", async ({ roam, work }) => {
  await work.settle({ trusted: [roam.folder] });
  new Checkout(roam, work.folder).sh('git add .; git -c user.name=Test -c user.email=test@example.com commit -m Begin');
  const agent = await work.run({ prompt: 'Read this', files: [await roam.upload('notes.txt', 'The quince is ripe.')] });
  await agent.reaches('completed');
  const copy = execFileSync('find', [join(roam.folder, '.gemini'), '-name', 'notes.txt'], { encoding: 'utf8' }).trim();
  await agent.stop();
  writeFileSync(join((await agent.show()).cwd, 'draft.txt'), 'unsaved');
  expect(await refusal(agent.remove())).toContain('draft.txt');
  expect(existsSync(copy), 'after a refused removal').toBe(true);

  await agent.remove({ force: true });
  expect(existsSync(copy)).toBe(false);
});
