// After a rewind or a fork, the model gets the earlier turns and not the later ones.

import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { ADAPTERS } from '../../../packages/agents/src/adapters/find-adapter.ts';
import { expect } from '../../support/fixtures.ts';
import { Checkout } from '../../support/project.ts';
import { CLIS } from './clis.ts';
import { ScriptedModel } from './model.ts';
import { addFiles, test as base, conformance } from './workplace.ts';

/** Each turn has one of these words, which no CLI's own instructions have. */
const WORDS = /quince|medlar|damson|loquat|greengage|persimmon|tamarind/g;

const wordsIn = (text: string) => [...new Set(text.match(WORDS))].join(' ');
const filesIn = (folder: string) =>
  readdirSync(folder).flatMap((name) => /^(\w+)\.txt$/.exec(name)?.[1].toLowerCase() ?? []);
const worktreeOf = (roam, name: string) => join(roam.home, 'worktrees/project', name);

/** Some CLIs show the model a list of files. The name is in capitals, so that it does not count as the word. */
const fileFor = (word: string) => `${word.toUpperCase()}.txt`;

const making = (word: string) => `Make a ${word} [shell touch ${fileFor(word)}]`;

async function approveUntilDone(agent): Promise<void> {
  while ((await agent.reaches('completed', 'needs-input')).state === 'needs-input') {
    const { prompt } = await agent.show();
    await agent.answer('approve');
    await expect.poll(async () => (await agent.show()).prompt?.id).not.toBe(prompt.id);
  }
}

/** Has a turn, and returns the words that its last request to the model had. */
async function say(work, agent, prompt: string): Promise<string> {
  await agent.send(prompt);
  await approveUntilDone(agent);
  return wordsIn(work.model.lastRequest);
}

const settle = (roam, work) =>
  work.settle({ trusted: [work.folder, ...['task', 'fork', 'second'].map((name) => worktreeOf(roam, name))] });

/** Dispatches the agent "task" into a worktree, and has a turn for each prompt. */
async function startTask(roam, work, ...prompts: string[]) {
  roam.write('.gitconfig', '[user]\nname = Test\nemail = test@example.com\n');
  new Checkout(roam, work.folder).commit({ 'readme.md': 'A project\n' });
  await settle(roam, work);
  const agent = await work.run({ name: 'task' });
  for (const prompt of prompts) await say(work, agent, prompt);
  return agent;
}

async function rewind(roam, to: number | '--undo', ...flags: string[]): Promise<void> {
  expect(await roam.json(['rewind', 'task', `${to}`, ...flags])).toMatchObject({ conversation: 'cut' });
}

/** Returns the number of the turn whose prompt has this word. */
const turnWith = async (roam, word: string) =>
  (await roam.json(['turns', 'task'])).find(({ prompt }) => prompt?.includes(word)).number;

async function fork(roam, source: string, name: string, args: string[]) {
  await roam.ok(['fork', source, '--name', name, ...args]);
  const forked = roam.session(name);
  await approveUntilDone(forked);
  return forked;
}

/** The word of each prompt that `roam conversation` prints, and the number of tool calls. */
async function storedConversation(roam, name: string) {
  const entries = await roam.json(['conversation', name]);
  const prompts = entries.filter(({ type }) => type === 'prompt').map(({ text }) => wordsIn(text));
  return { prompts, tools: entries.filter(({ type }) => type === 'tool').length };
}

const cutting = { needs: 'cutting' } as const;

conformance('rewinds and their undo take the conversation along with the files', cutting, async ({ roam, work }) => {
  const agent = await startTask(roam, work, making('quince'), making('medlar'), making('damson'));
  const { cwd: folder, conversation: original } = await agent.show();
  expect(await roam.json(['turns', 'task'])).toMatchObject(
    ['quince', 'medlar', 'damson'].map((word) => ({ prompt: making(word), changes: { paths: [fileFor(word)] } })),
  );

  await rewind(roam, 2);
  expect(filesIn(folder)).toEqual(['medlar', 'quince']);
  expect(await say(work, agent, 'Now loquat')).toBe('quince medlar loquat');
  await expect
    .poll(() => storedConversation(roam, 'task'))
    .toEqual({ prompts: ['quince', 'medlar', 'loquat'], tools: 2 });

  await rewind(roam, '--undo');
  expect(filesIn(folder)).toEqual(['damson', 'medlar', 'quince']);
  expect(await say(work, agent, 'Now greengage')).toBe('quince medlar damson greengage');
  await expect
    .poll(() => storedConversation(roam, 'task'))
    .toEqual({ prompts: ['quince', 'medlar', 'damson', 'greengage'], tools: 3 });

  // That turn was undone, and its conversation is itself a cut.
  await rewind(roam, 4);
  expect(await say(work, agent, 'Now persimmon')).toBe('quince medlar loquat persimmon');

  await rewind(roam, 0);
  expect(filesIn(folder)).toEqual([]);
  expect(await say(work, agent, 'Now tamarind')).toBe('tamarind');
  await expect.poll(() => storedConversation(roam, 'task')).toEqual({ prompts: ['tamarind'], tools: 0 });
  expect((await roam.json(['turns', 'task'])).map(({ prompt }) => wordsIn(prompt))).toEqual(WORDS.source.split('|'));
  expect(await roam.api.post('/conversations/search', { env: roam.env })).toMatchObject({ conversations: [] });
  await expect(work.run({ resume: original })).rejects.toThrow('left that conversation in a rewind');
});

conformance('a fork works in its own worktree, while its source is in a turn', cutting, async ({ roam, work }) => {
  const source = await startTask(roam, work, making('quince'), making('medlar'));
  await source.send('Now damson [hold]');
  await expect.poll(() => work.model.lastRequest).toContain('damson');

  const forked = await fork(roam, 'task', 'fork', ['--turn', '1', making('loquat')]);
  expect(wordsIn(work.model.lastRequest)).toBe('quince loquat');
  expect(filesIn(worktreeOf(roam, 'fork'))).toEqual(['loquat', 'quince']);
  await expect.poll(() => storedConversation(roam, 'fork')).toEqual({ prompts: ['quince', 'loquat'], tools: 2 });
  expect((await forked.show()).conversation).not.toBe((await source.show()).conversation);

  await fork(roam, 'fork', 'second', [making('greengage')]);
  expect(wordsIn(work.model.lastRequest)).toBe('quince loquat greengage');
  expect(filesIn(worktreeOf(roam, 'second'))).toEqual(['greengage', 'loquat', 'quince']);
  expect(filesIn(worktreeOf(roam, 'fork'))).toEqual(['loquat', 'quince']);

  expect(await source.show()).toMatchObject({ state: 'working', run: 1 });
  await source.interrupt();
  await source.reaches('idle', 'completed');
  await source.stop();
  await source.respawn();
  expect(await say(work, source, making('persimmon'))).toMatch(/^quince medlar (damson )?persimmon$/);
  expect(filesIn(worktreeOf(roam, 'task'))).toEqual(['medlar', 'persimmon', 'quince']);
});

conformance('a fork to another CLI gets the earlier turns in writing', async ({ roam, work, cli }) => {
  const other = cli === 'claude' ? 'pi' : 'claude';
  const model = await new ScriptedModel(CLIS[other]).start(roam);
  const { command, env, files } = CLIS[other].launch(model.url);
  Object.assign(roam.env, env);
  const args = other === 'claude' ? ['--permission-mode', 'manual'] : [];
  addFiles(roam, {
    ...files,
    ...CLIS[other].settled([work.folder, worktreeOf(roam, 'fork')]),
    'state/config.toml': `[agents.${other}]\ncommand = ${JSON.stringify([...command, ...args])}\n`,
  });
  await startTask(roam, work, 'Remember quince', making('medlar'), making('damson'));

  await fork(roam, 'task', 'fork', ['--turn', '2', '--agent', other, making('loquat')]);
  expect(wordsIn(model.prompts[0])).toBe('loquat quince medlar');
  expect(model.prompts[0]).toContain('Reply 1.');
  expect(model.lastRequest).not.toContain('damson');
  expect(filesIn(worktreeOf(roam, 'fork'))).toEqual(['loquat', 'medlar']);
});

/** Has the CLI replace the conversation by a summary, which has the word "tamarind". */
async function compact(work, agent): Promise<void> {
  const summary = '## Objective\n<summary><state_snapshot>tamarind</state_snapshot></summary>';
  work.model.asideReply = summary;
  work.model.roles.set('', () => [{ say: summary }]);
  await agent.ask(work.setUp.commands.compact, { command: true });
  await work.hasSaved('tamarind');
  await agent.reaches('idle', 'completed');
  work.model.roles.clear();
  work.model.asideReply = 'A test';
}

conformance('a rewind goes back past a clear, a compaction and a restart', cutting, async ({ roam, work }) => {
  const agent = await startTask(roam, work, 'Remember quince');
  // Gemini CLI compresses only if that makes the conversation shorter.
  work.model.script = () => [
    ...(work.setUp.subagent ? [work.setUp.subagent('Count them')] : []),
    { say: 'Done. '.repeat(2000) },
  ];
  await say(work, agent, 'Remember medlar [script]');
  await agent.stop();
  await agent.respawn();
  await say(work, agent, 'Remember damson');
  await compact(work, agent);
  const compacted = await say(work, agent, 'Remember loquat');
  expect(compacted).toContain('tamarind');
  const { conversation } = await agent.show();
  await agent.ask(work.setUp.commands.clear, { command: true });
  await expect.poll(async () => (await agent.show()).conversation).not.toBe(conversation);
  expect(await say(work, agent, 'Remember greengage')).toBe('greengage');

  await rewind(roam, await turnWith(roam, 'loquat'));
  expect(await say(work, agent, 'Now persimmon')).toBe(`${compacted} persimmon`);
  await rewind(roam, await turnWith(roam, 'damson'));
  expect(await say(work, agent, 'Now persimmon')).toBe('quince medlar damson persimmon');
  await expect
    .poll(async () => (await storedConversation(roam, 'task')).prompts)
    .toEqual(['quince', 'medlar', 'damson', 'persimmon']);
});

conformance(
  'a prompt that is typed during a turn is cut with the turn that took it',
  cutting,
  async ({ roam, work }) => {
    const agent = await startTask(roam, work, 'Remember quince');
    let release: () => void;
    work.model.pause = new Promise((resolve) => {
      release = resolve;
    });
    await agent.send('Remember medlar');
    await expect.poll(() => work.model.prompts.at(-1)).toContain('medlar');
    work.model.pause = undefined;
    await agent.keys('Remember damson');
    await agent.shows('Remember damson');
    // An Enter that comes too soon after the text counts as a part of a paste.
    await setTimeout(500);
    const typed = await agent.screen();
    await agent.keys('Enter');
    await expect.poll(() => agent.screen()).not.toBe(typed);
    release();
    await expect.poll(() => work.model.lastRequest).toContain('damson');
    await agent.reaches('completed');
    await say(work, agent, 'Remember loquat');

    const turns = await roam.json(['turns', 'task']);
    const hasOwnTurn = turns.length === 4;
    expect(turns.map(({ prompt }) => wordsIn(prompt))).toEqual([
      'quince',
      'medlar',
      ...(hasOwnTurn ? ['damson'] : []),
      'loquat',
    ]);
    await rewind(roam, 2);
    expect(await say(work, agent, 'Now greengage')).toBe(`quince medlar ${hasOwnTurn ? '' : 'damson '}greengage`);
  },
);

conformance('a rewind to a turn that was denied or failed goes on from there', cutting, async ({ roam, work }) => {
  const agent = await startTask(roam, work, 'Remember quince');
  await agent.send(making('medlar'));
  await agent.reaches('needs-input');
  await agent.answer('deny');
  await agent.reaches('idle', 'completed');
  await agent.send('Now damson [error]');
  await agent.reaches('failed');
  // The CLIs differ in how much of such turns they keep. A restart shows what this one has saved.
  await agent.stop();
  const saved = await say(work, agent, 'Now loquat');
  expect((await roam.json(['turns', 'task'])).map(({ prompt }) => wordsIn(prompt)).join(' ')).toBe(
    'quince medlar damson loquat',
  );

  await rewind(roam, 3);
  expect(await say(work, agent, 'Now greengage')).toBe(saved.replace('loquat', 'greengage'));
  await rewind(roam, 2);
  expect(await say(work, agent, 'Now persimmon')).toBe(saved.replace(/(damson )?loquat/, 'persimmon'));
});

conformance(
  "a rewind works in a conversation that the CLI's own command has forked",
  cutting,
  async ({ roam, work }) => {
    base.skip(!work.setUp.commands.fork, 'It has no such command.');
    const agent = await startTask(roam, work, 'Remember quince');
    const { conversation } = await agent.show();
    await work.hasSaved('Reply 1.');
    await agent.send(work.setUp.commands.fork, { command: true });
    // Codex asks whether to stay in this worktree.
    if ((await agent.reaches('idle', 'completed', 'needs-input')).prompt) await agent.answer({ option: 1 });
    await agent.reaches('idle', 'completed');
    await say(work, agent, 'Remember medlar');
    expect((await agent.show()).conversation).not.toBe(conversation);
    await say(work, agent, 'Remember damson');
    await rewind(roam, await turnWith(roam, 'medlar'));
    expect(await say(work, agent, 'Now loquat')).toBe('quince medlar loquat');
  },
);

conformance('an adopted conversation keeps its earlier turns at the start', cutting, async ({ roam, work }) => {
  const first = await startTask(roam, work, 'Remember quince');
  const { conversation } = await first.show();
  await work.hasSaved('Reply 1.');
  await first.remove({ force: true });
  const agent = await work.run({ name: 'task', resume: conversation });
  await say(work, agent, making('medlar'));
  await rewind(roam, 0, '--yes');
  expect(await say(work, agent, 'Now damson')).toBe('quince damson');
});

conformance('a rewind that fails leaves no copy of the conversation', cutting, async ({ roam, work }) => {
  await startTask(roam, work, 'Remember quince', 'Remember medlar');
  new Checkout(roam, worktreeOf(roam, 'task')).commit({ 'mine.md': 'Mine\n' });
  new Checkout(roam, work.folder).write({ '.git/refs/heads/roam/task.lock': '' });
  expect(await roam.refused(['rewind', 'task', '1'])).toContain('failed part of the way');
  expect(await roam.api.post('/conversations/search', { env: roam.env })).toMatchObject({ conversations: [] });
});

conformance('after a restore from a backup, a rewind can still be undone', cutting, async ({ roam, work }) => {
  const agent = await startTask(roam, work, 'Remember quince', 'Remember medlar');
  await rewind(roam, 1);
  await say(work, agent, 'Remember damson');
  await agent.stop();
  const { path, notes } = await roam.json(['backup']);
  expect(notes).toEqual([]);
  await roam.ok(['down', '--stop-sessions']);
  for (const folder of [roam.home, join(roam.folder, work.setUp.dataFolder)]) rmSync(folder, { recursive: true });

  expect(await roam.json(['restore', path])).toMatchObject({ notes: [] });
  await settle(roam, work);
  expect(await say(work, agent, 'Now loquat')).toBe('quince damson loquat');
  await rewind(roam, '--undo');
  expect(await say(work, agent, 'Now greengage')).toBe('quince medlar greengage');
});

for (const [cli, { conversations }] of ADAPTERS) {
  if (conversations.type !== 'files' || !conversations.folderAfterExpiry) continue;
  base.describe(cli, () => {
    base.use({ cli });
    base('it resumes, rewinds and forks after the CLI has deleted its transcripts', async ({ roam, work }) => {
      const agent = await startTask(roam, work, 'Remember quince', 'Remember medlar');
      const { id, conversation: first } = await agent.show();
      await agent.ask(work.setUp.commands.clear, { command: true });
      await expect.poll(async () => (await agent.show()).conversation).not.toBe(first);
      await say(work, agent, 'Remember damson');
      async function expireAfterCopyOf(word: string) {
        const copies = join(roam.home, 'sessions', id, 'transcripts');
        await expect.poll(() => spawnSync('grep', ['-rq', word, copies]).status).toBe(0);
        rmSync(conversations.folder(roam.env), { recursive: true });
      }

      await agent.stop();
      await expireAfterCopyOf('Reply 3');
      expect(await say(work, agent, 'Remember loquat')).toBe('damson loquat');
      await rewind(roam, await turnWith(roam, 'quince'));
      expect(await say(work, agent, 'Remember greengage')).toBe('quince greengage');

      await roam.ok(['archive', 'task', '--force']);
      await expireAfterCopyOf('Reply 5');
      await fork(roam, id, 'fork', ['Now persimmon']);
      expect(wordsIn(work.model.lastRequest)).toBe('quince greengage persimmon');
      await roam.ok(['unarchive', id]);
      expect(await say(work, agent, 'Now tamarind')).toBe('quince greengage tamarind');
    });
  });
}

base.describe('codex', () => {
  base.use({ cli: 'codex' });
  base("a rewind finds the turns from before and after Codex's own rewind", async ({ roam, work }) => {
    const agent = await startTask(roam, work, 'Remember quince', 'Remember medlar');
    for (const [key, text] of [
      ['Escape', /esc again/i],
      ['Escape', 'Browsing transcript'],
      ['Enter', 'Conversation reverted'],
    ]) {
      await agent.keys(key);
      await agent.shows(text);
    }
    // Codex has put the prompt back in the input box.
    await expect.poll(async () => (await roam.api.get(`/sessions/${agent.id}/screen`)).draft).toContain('medlar');
    await agent.keys('C-c');
    expect(await say(work, agent, 'Remember damson')).toBe('quince damson');
    await say(work, agent, 'Remember loquat');

    await rewind(roam, await turnWith(roam, 'damson'));
    expect(await say(work, agent, 'Now greengage')).toBe('quince damson greengage');
    await rewind(roam, await turnWith(roam, 'medlar'));
    expect(await say(work, agent, 'Now persimmon')).toBe('quince medlar persimmon');
    await expect
      .poll(() => storedConversation(roam, 'task'))
      .toEqual({ prompts: ['quince', 'medlar', 'persimmon'], tools: 0 });
  });
});
