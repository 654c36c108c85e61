// What the dashboards read from each real agent CLI, and the files that they pass to it.

import { expect } from '../../support/fixtures.ts';
import { BOTH_HOMES, conformance } from './workplace.ts';

const SKILL = '---\nname: tidy\ndescription: Tidies up\n---\nSweep the veranda.\n';
const OTHER_SKILL = '---\nname: dust\ndescription: Dusts\n---\nDust the attic.\n';

conformance(
  'its transcript gives prompts with their senders, tool calls with their output, and replies',
  async ({ roam, work }) => {
    await work.settle();
    const prompt = 'Count [shell touch made.txt; seq 41 42]';
    const agent = await work.run({ worktree: false, prompt });
    await agent.reaches('needs-input');
    await agent.answer('approve');
    await agent.reaches('completed');
    const { request } = await roam.device('phone');
    await request('POST', `/sessions/${agent.id}/messages`, { text: 'Two\nlines' });

    await expect
      .poll(async () => (await request('GET', `/sessions/${agent.id}/conversation`)).json())
      .toMatchObject({
        source: 'transcript',
        entries: [
          { type: 'prompt', text: prompt, sender: { name: 'owner' } },
          {
            type: 'tool',
            target: expect.stringContaining('seq'),
            output: expect.stringMatching(/41\s+42/),
            failed: false,
          },
          { type: 'reply', text: 'The tool is done.' },
          { type: 'prompt', text: 'Two\nlines', sender: { name: 'phone' } },
          { type: 'reply', text: 'Reply 2.' },
        ],
      });
  },
);

conformance(
  'a skill is offered, and reaches the model in the form that is offered',
  { homes: BOTH_HOMES },
  async ({ roam, work, cli }) => {
    await work.settle();
    roam.write(`project/${work.setUp.skillFile}`, SKILL);
    roam.write(`project/${work.setUp.skillFile.replace('tidy', 'dust')}`, OTHER_SKILL);
    if (work.setUp.commandFile) roam.write(`project/${work.setUp.commandFile}`, 'Polish the brass.\n');
    const { request } = await roam.device();
    const offers = await (await request('GET', `/offers?cwd=${work.folder}`)).json();
    const { prefix, description } = offers.find(({ agent, name }) => agent === cli && name === 'tidy');
    expect(description).toBe('Tidies up');

    const agent = await work.run({ worktree: false });
    await agent.reaches('idle');
    await request('POST', `/sessions/${agent.id}/messages`, {
      text: `${prefix}tidy the house`,
      command: prefix.startsWith('/'),
    });
    const { prompt } = await agent.reaches('needs-input', 'completed');
    if (prompt) await agent.answer('approve');
    await expect.poll(() => work.model.lastRequest).toContain('Sweep the veranda.');

    // Without arguments, the CLI's list of completions is still open when roam submits.
    await agent.reaches('completed');
    await agent.send(`${prefix}dust`, { command: prefix.startsWith('/') });
    await expect
      .poll(async () => {
        if ((await agent.show()).prompt?.kind === 'permission') await agent.answer('approve');
        return work.model.lastRequest;
      })
      .toContain('Dust the attic.');

    if (!work.setUp.commandFile) return;
    expect(offers).toContainEqual(expect.objectContaining({ agent: cli, name: 'polish', prefix }));
    await agent.send(`${prefix}polish`, { command: true });
    await expect.poll(() => work.model.lastRequest).toContain('Polish the brass.');
  },
);

conformance('an uploaded file goes with a message', async ({ roam, work }) => {
  await work.settle();
  const agent = await work.run({ worktree: false });
  await agent.ask('Read this', { files: [await roam.upload('my notes.txt', 'The quince is ripe.')] });
  expect(work.model.lastRequest).toContain(
    work.setUp.readsMentionedFiles ? 'The quince is ripe.' : `${agent.id}/uploads/my-notes.txt`,
  );
});
