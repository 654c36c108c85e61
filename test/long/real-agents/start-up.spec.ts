// How each real CLI starts: from nothing, in a worktree, and by hand.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { Checkout } from '../../support/project.ts';
import { addFiles, conformance, lacks } from './workplace.ts';

conformance(
  'from an empty HOME, each set-up screen needs a person and holds the prompt',
  async ({ roam, work, cli }) => {
    // pi asks about trust only in a project that has settings for it.
    roam.write('project/.pi/settings.json', '{}');
    const agent = await work.run({ prompt: 'Say hello' });
    const screens = [];
    for (;;) {
      const { prompt } = await agent.reaches('needs-input', 'completed');
      if (!prompt) break;
      expect(prompt.kind, prompt.text).toBe('setup');
      // A set-up screen may open just after the prompt was pasted. roam then queues the prompt again.
      const receipt = async () =>
        (await agent.messages()).map(({ status, held }) => `${status} ${held?.reason}`).join();
      await expect.poll(receipt).toBe('queued dialog');
      expect(work.model.prompts).toEqual([]);
      screens.push(`${prompt.text}\n${prompt.options.join('\n')}`);
      expect(screens.length, screens.join('\n\n')).toBeLessThan(8);
      const isYesOrNo = prompt.options.length === 0 || /trust/i.test(`${prompt.text} ${prompt.options}`);
      const option =
        Math.max(
          prompt.options.findIndex((label) => /Gemini API Key/.test(label)),
          0,
        ) + 1;
      const choice = isYesOrNo ? ['--approve'] : ['--option', `${option}`];
      const { code, stderr } = await roam.run(['answer', agent.id, '--dialog', prompt.id, ...choice]);
      // On a busy machine Gemini leaves an answered screen up while it restarts.
      if (code !== 0) expect(stderr).toContain('no longer open');
    }
    expect(/trust/i.test(screens.join())).toBe(!lacks(cli, 'trustDialog'));
    if (cli === 'claude')
      expect(screens[0]).toMatch(
        /^Welcome to Claude Code \S+\nLet's get started[^█]*\/theme\nAuto \(match terminal\)\nDark/,
      );
    expect(work.model.prompts.map((text) => text.trim())).toEqual(['Say hello']);
    expect(await agent.messages()).toMatchObject([{ status: 'accepted' }]);
    // This also tests Gemini CLI's first turn without roam's extension.
    await agent.becomes({ summary: 'Reply 1.' });
    expect(await agent.ask('And again')).toMatchObject({ outcome: 'completed', reply: 'Reply 2.' });
  },
);

conformance('it starts in a worktree after the set-up, and its work there is merged', async ({ roam, work }) => {
  const main = new Checkout(roam, work.folder);
  main.sh('git config user.name Test; git config user.email test@example.com');
  main.commit({});
  work.configure(`repos.project.setup = 'printf "> install\\n› done\\n"'`);
  await work.settle();
  const agent = await work.run({ prompt: 'Make a file [shell touch made.txt]' });
  let { prompt } = await agent.reaches('needs-input');
  const { asksInWorktrees } = work.setUp;
  expect(prompt.kind, prompt.text).toBe(asksInWorktrees ? 'setup' : 'permission');
  if (asksInWorktrees) {
    await agent.answer({ option: Number(`${prompt.options.findIndex((label) => /parent/.test(label)) + 1}`) });
    ({ prompt } = await agent.becomes({ prompt: { kind: 'permission' } }));
  }
  await agent.answer('approve', prompt.id);
  expect(await agent.reaches('completed')).toMatchObject({ readyForReview: true, changes: { files: 1 } });
  expect(await roam.logs(agent.id)).toContain('> install');
  expect(main.has('made.txt')).toBe(false);
  await agent.commit();
  await agent.merge();
  expect(main.has('made.txt')).toBe(true);
  expect(await (await work.run({ prompt: 'Say hello' })).reaches('needs-input', 'completed')).toMatchObject({
    prompt: null,
  });
});

conformance('it is recognised when it is started by hand in a shell', async ({ roam, work, cli }) => {
  await work.settle({ hooks: false });
  work.writeStartScript();
  const agent = roam.session((await roam.shell('by-hand', { cwd: work.folder })).id);
  await agent.keys('sh ~/start', 'Enter');
  expect(await agent.reaches('idle')).toMatchObject({ agent: cli });
  expect(await agent.ask('Say hello')).toMatchObject({ outcome: 'completed' });
  expect(work.model.prompts).toEqual(['Say hello']);
  await agent.send(work.setUp.commands.quit, { command: true });
  await agent.becomes({ state: 'running', agent: null });
});

conformance('the doctor tells whether it is signed in', async ({ roam, work, cli }) => {
  const finding = async () =>
    JSON.parse((await roam.run(['doctor', '--json'])).stdout).find(({ check }) => check === `agent ${cli}`).text;
  const { variables = '', files } = work.setUp.signIn;
  const { COPILOT_PKG_CACHE_HOME: cache = '' } = roam.env;
  const profile = `export PATH=${roam.env.PATH} TMPDIR=${roam.env.TMPDIR} COPILOT_PKG_CACHE_HOME=${cache}`;
  rmSync(join(roam.folder, '.pi'), { recursive: true, force: true });
  roam.write('.profile', profile);
  const program = work.command.slice(
    0,
    [...work.command, '-'].findIndex((word) => word.startsWith('-')),
  );
  roam.write('state/config.toml', `agents.${cli}.command = ${JSON.stringify(program)}`);
  expect(await finding()).toMatch(/^Version [\d.]+ is not signed in/);
  roam.write('.profile', `${profile} ${variables}`);
  addFiles(roam, files);
  expect(await finding()).toMatch(/^Version [\d.]*\d is signed in\./);
});
