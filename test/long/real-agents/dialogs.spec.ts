// Every kind of dialog, answered without attaching.

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { FRUIT } from './model.ts';
import { BOTH_HOMES, conformance, lacks } from './workplace.ts';

const SMALL = { cols: 50, rows: 16 };

const question = (header: string, labels: string[], isMultiple = false) => ({
  header,
  question: `Which ${header.toLowerCase()} do you want?`,
  options: labels.map((label) => ({ label, description: `All about the choice of ${label}, at some length` })),
  isMultiple,
});
const COLOUR = question('Colour', ['Red', 'Green', 'Blue', 'Pink']);
const TOPPING = question('Topping', ['Ham', 'Egg', 'Kale', 'Corn'], true);

const numbered = (word: string, count: number) => Array.from({ length: count }, (_, n) => `${word} number ${n}`);
const PLAN = `# Mend the login\n\n${numbered('1. Do step', 60).join('\n')}`;

async function resize(roam, agent, size) {
  const client = await (await roam.device()).attach(agent.id);
  client.send({ type: 'size', ...size, take: true });
  await agent.becomes(size);
  client.close();
}

conformance(
  'a permission can be approved and denied, and a message waits for the dialog',
  { tag: '@smoke', homes: BOTH_HOMES },
  async ({ work }) => {
    const { model, folder } = work;
    await work.settle();
    const agent = await work.run({ worktree: false, prompt: 'Make a file [shell touch approved.txt]' });
    const { prompt, name, summary } = await agent.reaches('needs-input');
    expect({ name, kind: prompt.kind }).toEqual({ name: 'make-file-shell-touch', kind: 'permission' });
    expect(prompt.text).toContain('touch approved.txt');
    expect(summary).toContain('touch approved.txt');

    expect(await agent.send('why 1 and y')).toMatchObject({ status: 'queued', held: { reason: 'dialog' } });
    expect((await agent.explain()).session.prompt).toEqual(prompt);
    expect(existsSync(join(folder, 'approved.txt'))).toBe(false);
    await agent.answer('approve');
    expect(await agent.reaches('completed')).toMatchObject({ summary: 'Reply 2.', warnings: [] });
    expect(existsSync(join(folder, 'approved.txt'))).toBe(true);
    expect(model.prompts.slice(1)).toEqual(['why 1 and y']);

    // The agent asks again for the same command, which shows that the approval did not choose "always".
    await agent.send('Once more [shell touch approved.txt]');
    await agent.reaches('needs-input');
    expect(await refusal(agent.answer('approve', prompt.id))).toContain('no longer open');
    await agent.answer('approve');
    await agent.reaches('completed');

    await agent.send('Another [shell touch denied.txt]');
    await agent.reaches('needs-input');
    await agent.answer('deny');
    // Some agents end the turn at a denial, and others tell the model.
    await agent.reaches('idle', 'completed');
    expect(await agent.ask('Never mind')).toMatchObject({ outcome: 'completed' });
    expect(existsSync(join(folder, 'denied.txt'))).toBe(false);
  },
);

conformance('a question is answered with an option, and with text', { homes: BOTH_HOMES }, async ({ roam, work }) => {
  await work.settle();
  const agent = await work.run({ prompt: 'Choose [ask]' });
  const { prompt } = await agent.reaches('needs-input');
  expect(prompt).toMatchObject({ kind: 'question', text: expect.stringContaining('Which fruit?') });
  expect(prompt.options.slice(0, 2)).toEqual(['Apple', 'Pear']);
  if (prompt.details) expect(prompt.details.slice(0, 2)).toEqual(['Crisp', 'Soft']);
  expect(prompt.options).toHaveLength(3);
  if (prompt.textOption) expect(await roam.refused(['answer', agent.id, '--option', '3'])).toContain('--text');
  await agent.answer({ option: 2 });
  await agent.reaches('completed');

  await agent.send('Choose again [ask]');
  await agent.reaches('needs-input');
  await agent.answer({ text: '2 ripe quinces' });
  await agent.reaches('completed');
  expect(work.model.toolResults).toEqual([expect.stringContaining('Pear'), expect.stringContaining('2 ripe quinces')]);
});

conformance(
  'a form of several questions is answered one question at a time, and then submits itself',
  async ({ roam, work }) => {
    await work.settle();
    work.model.script = () => [work.setUp.ask([FRUIT, COLOUR, question('Pet', ['Cat', 'Dog'])])];
    const agent = await work.run({ prompt: 'Ask me [script]' });
    const first = (await agent.reaches('needs-input')).prompt;
    expect(first).toMatchObject({ step: { number: 1, count: 3 }, text: expect.stringContaining('Which fruit?') });

    const { stdout } = await roam.run(['answer', agent.id, '--option', '2']);
    expect(stdout).toMatch(/^Answered "Pear".*Question 2 of 3.*Which colour.*4\. Pink/s);
    expect(await refusal(agent.answer({ option: 1 }, first.id))).toContain('no longer open');
    expect((await agent.answer({ text: 'Ochre' })).prompt).toMatchObject({ step: { number: 3, count: 3 } });
    expect((await agent.answer({ option: 2 })).prompt).toBeNull();
    await agent.reaches('completed');
    expect(work.model.toolResults).toEqual([expect.stringMatching(/(?=.*Pear)(?=.*Ochre)(?=.*Dog)/s)]);
  },
);

conformance(
  'tick boxes are set and submitted, alone and in a form',
  { needs: 'multipleChoice', homes: BOTH_HOMES },
  async ({ roam, work }) => {
    await work.settle();
    work.model.script = () => [work.setUp.ask([TOPPING])];
    const agent = await work.run({ prompt: 'Ask me [script]' });
    const { prompt } = await agent.reaches('needs-input');
    expect(prompt).toMatchObject({ kind: 'question', ticked: [] });
    expect(prompt.options.slice(0, 4)).toEqual(['Ham', 'Egg', 'Kale', 'Corn']);
    // A box that is ticked already must not end up in the answer.
    await agent.answer({ key: 'Space' });
    await agent.becomes({ prompt: { id: prompt.id, ticked: [1] } });
    await roam.ok(['answer', agent.id, '--option', '2,4']);
    await agent.reaches('completed');
    expect(work.model.toolResults.at(-1).match(/Ham|Egg|Kale|Corn/g)).toEqual(['Egg', 'Corn']);

    work.model.script = () => [work.setUp.ask([TOPPING, FRUIT])];
    await agent.send('Ask me again [script]');
    await agent.reaches('needs-input');
    await agent.answer({ options: [1, 3], text: 'Figs' });
    await agent.answer({ option: 1 });
    await agent.reaches('completed');
    expect(work.model.toolResults.at(-1).match(/Ham|Egg|Kale|Corn|Figs|Apple|Pear/g)).toEqual([
      'Ham',
      'Kale',
      'Figs',
      'Apple',
    ]);
  },
);

conformance('on a small screen, the options that do not fit are listed and can be chosen', async ({ work }) => {
  await work.settle();
  work.model.script = () => [work.setUp.ask([COLOUR])];
  const agent = await work.run({ prompt: 'Ask me [script]', size: SMALL });
  const { prompt } = await agent.reaches('needs-input');
  expect(prompt.text).toContain(COLOUR.question);
  expect(prompt.options.slice(0, 4)).toEqual(['Red', 'Green', 'Blue', 'Pink']);
  await agent.answer({ option: 4 });
  await agent.reaches('completed');
  expect(work.model.toolResults).toEqual([expect.stringContaining('Pink')]);
});

conformance('a dialog keeps its id and its one notification when the terminal is resized', async ({ roam, work }) => {
  await work.settle();
  const command = `touch ${numbered('file', 12).join(' ').replaceAll(' number ', '-')}`;
  const agent = await work.run({ worktree: false });
  for (const [text, choice] of [
    [`Go [shell ${command}]`, 'approve'],
    ['Choose [ask]', { option: 1 }],
  ]) {
    await agent.send(text);
    const { prompt, changedAt, pid } = await agent.reaches('needs-input');
    for (const size of [SMALL, { cols: 100, rows: 30 }]) {
      const before = await agent.screen();
      // On a busy machine, roam reads the resized screen before the agent has redrawn it.
      roam.signal(pid, 0);
      process.kill(-pid, 'SIGSTOP');
      await resize(roam, agent, size);
      await agent.explain();
      process.kill(-pid, 'SIGCONT');
      await expect.poll(() => agent.screen()).not.toBe(before);
      await agent.answer({ key: 'Down' }, prompt.id);
      await agent.answer({ key: 'Up' }, prompt.id);
      expect(await agent.show()).toMatchObject({ prompt: { id: prompt.id }, changedAt });
    }
    await agent.answer(choice, prompt.id);
    await agent.reaches('completed');
  }
  expect(existsSync(join(work.folder, 'file-11'))).toBe(true);
});

conformance('an edit shows its whole diff, though the screen does not', async ({ roam, work }) => {
  await work.settle();
  const path = roam.write('project/notes.txt', 'first\nthe old line\nlast\n');
  const added = numbered('a new line,', 80);
  work.model.script = () => work.setUp.edit(path, 'the old line', added.join('\n'));
  const agent = await work.run({ worktree: false, prompt: 'Change it [script]', model: work.setUp.editingModel });
  const { prompt, summary } = await agent.reaches('needs-input');
  expect(prompt).toMatchObject({ kind: 'permission', format: 'diff' });
  expect(prompt.text).toContain(['-the old line', ...added.map((line) => `+${line}`)].join('\n'));
  expect(summary).toMatch(/^approve .*notes\.txt/);
  expect((await roam.run(['answer', agent.id, '--approve'])).stdout).toMatch(/^Approved: .*notes\.txt/);
  await agent.reaches('completed');
  expect(readFileSync(path, 'utf8')).toContain('a new line, number 79\nlast');
});

conformance(
  'a plan is shown whole, can be sent back, and is approved without loosening the mode',
  { needs: 'plans' },
  async ({ work, cli }) => {
    const { model, setUp } = work;
    await work.settle();
    model.script = (request) => setUp.plan(PLAN, request);
    const agent = await work.run({ worktree: false, permissionMode: setUp.planKeys ? 'ask' : 'plan' });
    if (setUp.planKeys) {
      // Codex goes back to its usual mode when it has finished starting.
      await agent.ask('Say hello');
      await agent.keys(...setUp.planKeys);
      await agent.shows(/Plan mode \(shift/);
    }
    await agent.send('Plan it [script]');
    const { prompt, summary } = await agent.reaches('needs-input');
    expect(prompt).toMatchObject({ kind: 'permission', format: 'markdown', text: expect.stringContaining(PLAN) });
    expect(summary).toMatch(/^approve the plan: Mend the login/);
    await agent.becomes({ prompt: { id: prompt.id, options: expect.arrayContaining([expect.any(String)]) } });
    if (lacks(cli, 'planFeedback')) await agent.answer('deny');
    else await agent.answer({ text: 'Add tests to it' });
    await agent.reaches('completed', 'idle');
    expect(model.lastRequest.includes('Add tests to it')).toBe(!lacks(cli, 'planFeedback'));

    await agent.send('Plan it again [script]');
    await agent.becomes({ prompt: { options: expect.arrayContaining([expect.any(String)]) } });
    await agent.answer('approve');
    await agent.reaches('completed');
    await agent.send('Do it [shell touch made.txt]');
    expect((await agent.reaches('needs-input', 'completed')).summary).toMatch(/^approve .*touch made\.txt/);
  },
);

conformance(
  'a message that waits behind a panel makes the session need input, and a key closes the panel',
  async ({ work }) => {
    await work.settle();
    const agent = await work.run({ prompt: 'Say hello' });
    await agent.reaches('completed');
    await agent.ask(work.setUp.commands.panel, { command: true });
    await agent.send('Behind the panel');
    const { prompt } = await agent.reaches('needs-input');
    expect(prompt.kind).toBe('setup');
    expect(work.model.prompts).toEqual(['Say hello']);
    await agent.answer({ key: 'Escape' });
    await agent.becomes({ state: 'completed', summary: 'Reply 2.' });
  },
);
