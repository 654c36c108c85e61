// The same tests run for each of the real agent CLIs.

import { appendFileSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { refusal } from '../../support/api.ts';
import { expect } from '../../support/fixtures.ts';
import { Checkout } from '../../support/project.ts';
import { CLIS } from './clis.ts';
import { test } from './workplace.ts';

for (const cli of Object.keys(CLIS)) {
  test.describe(cli, () => {
    test.use({ cli });

    test('from an empty HOME, each set-up screen needs a person and holds the prompt', async ({ roam, work }) => {
      expect(readdirSync(roam.folder).sort()).toEqual(['project', 'state', 'tmp']);
      const agent = await work.run({ prompt: 'Say hello' });
      const screens = [];
      for (;;) {
        const { prompt } = await agent.reaches('needs-input', 'completed');
        if (!prompt) break;
        expect(prompt.kind, prompt.text).toBe('setup');
        // A set-up screen may open just after the prompt was pasted. roam then queues the prompt again.
        // On a busy machine Codex takes the Enter too before it asks, and then holds the prompt itself.
        const receipt = async () =>
          (await agent.messages()).map(({ status, held }) => `${status} ${held?.reason}`).join();
        await expect.poll(receipt).toMatch(cli === 'codex' ? /^(queued dialog$|unconfirmed)/ : /^queued dialog$/);
        expect(work.model.prompts).toEqual([]);
        screens.push(`${prompt.text}\n${prompt.options.join('\n')}`);
        expect(screens.length, screens.join('\n\n')).toBeLessThan(8);
        const isYesOrNo = prompt.options.length === 0 || /trust/i.test(prompt.options.join());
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
      expect(screens.join()).toMatch(/trust/i);
      if (cli === 'claude')
        expect(screens[0]).toMatch(
          /^Welcome to Claude Code \S+\nLet's get started[^█]*\/theme\nAuto \(match terminal\)\nDark/,
        );
      expect(work.model.prompts.map((text) => text.trim())).toEqual(['Say hello']);
      // This also tests Gemini CLI's first turn without roam's extension.
      await agent.becomes({ summary: 'Reply 1.' });
      expect(await agent.ask('And again')).toMatchObject({ outcome: 'completed', reply: 'Reply 2.' });
    });

    test('a permission can be approved and denied, and a message waits for the dialog', { tag: '@smoke' }, async ({
      work,
    }) => {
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
      await agent.reaches('idle');
      expect(await agent.ask('Never mind')).toMatchObject({ outcome: 'completed' });
      expect(existsSync(join(folder, 'denied.txt'))).toBe(false);
    });

    test('it starts in a worktree after the set-up, and its work there is merged', async ({ roam, work }) => {
      const main = new Checkout(roam, work.folder);
      main.sh('git config user.name Test; git config user.email test@example.com');
      main.commit({});
      work.configure(`repos.project.setup = 'printf "> install\\n› done\\n"'`);
      await work.settle();
      const agent = await work.run({ prompt: 'Make a file [shell touch made.txt]' });
      let { prompt } = await agent.reaches('needs-input');
      // Only Gemini asks again about a repository that it trusts.
      expect(prompt.kind, prompt.text).toBe(cli === 'gemini' ? 'setup' : 'permission');
      if (cli === 'gemini') {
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

    test('a question is answered with an option, and with text', async ({ roam, work }) => {
      await work.settle();
      const agent = await work.run({ prompt: 'Choose [ask]' });
      const { prompt } = await agent.reaches('needs-input');
      expect(prompt).toMatchObject({ kind: 'question', text: expect.stringContaining('Which fruit?') });
      expect(prompt.options.slice(0, 2)).toEqual(['Apple', 'Pear']);
      expect(prompt.details.slice(0, 2)).toEqual(['Crisp', 'Soft']);
      // Codex's third option is an answer too.
      expect(prompt.textOption).toBe(cli === 'codex' ? undefined : 3);
      if (prompt.textOption) expect(await roam.refused(['answer', agent.id, '--option', '3'])).toContain('--text');
      await agent.answer({ option: 2 });
      await agent.reaches('completed');

      await agent.send('Choose again [ask]');
      await agent.reaches('needs-input');
      await agent.answer({ text: '2 ripe quinces' });
      await agent.reaches('completed');
      expect(work.model.toolResults).toEqual([
        expect.stringContaining('Pear'),
        expect.stringContaining('2 ripe quinces'),
      ]);
    });

    test('a turn is interrupted by roam interrupt, by Esc and by a message, and fails on an API error', async ({
      roam,
      work,
    }) => {
      const { prompts } = work.model;
      await work.settle();
      const agent = await work.run({ prompt: 'Think [hold]' });
      await expect.poll(() => prompts.length).toBe(1);
      await agent.reaches('working');
      expect(await agent.interrupt()).toMatchObject({ state: 'idle' });

      await agent.send('Think more [hold]');
      await expect.poll(() => prompts.length).toBe(2);
      expect(await agent.ask('Stop that', { now: true })).toMatchObject({ reply: 'Reply 3.' });
      expect(prompts).toEqual(['Think [hold]', 'Think more [hold]', 'Stop that']);

      const failure = await roam.run(['send', agent.id, '--json', '--wait', 'Fail [error]']);
      expect([failure.code, JSON.parse(failure.stdout).outcome]).toEqual([1, 'failed']);
      await agent.becomes({ state: 'failed', process: 'alive', summary: expect.stringContaining('Scripted failure') });
      expect(await agent.ask('Carry on')).toMatchObject({ outcome: 'completed' });

      await agent.send('Think again [hold]');
      await expect.poll(() => prompts.at(-1)).toContain('again');
      await agent.keys('Escape');
      await agent.reaches('idle');
    });

    test('a message waits for a draft, and text never acts as keys', async ({ roam, work }) => {
      const { model, folder } = work;
      await work.settle();
      const agent = await work.run();
      await agent.reaches('idle');
      await agent.keys('half a sent');
      await roam.shows(agent.id, 'half a sent');
      await agent.send('From the inbox');
      await agent.becomes({ inbox: { waiting: 1, held: { reason: 'draft' } } });
      await agent.keys('ence');
      await roam.shows(agent.id, 'half a sentence');
      await agent.keys('Enter');
      await expect.poll(() => model.prompts).toEqual(['half a sentence', 'From the inbox']);

      const tall = Array.from({ length: 80 }, (_, line) => `line ${line} of a long message, to fill the box`).join(
        '\n',
      );
      for (const text of ['!touch shell.txt', '/clear', 'exit', 'see @read', 'a path C:\\', 'né 日本語 🙂', tall]) {
        expect(await agent.ask(text), text).toMatchObject({ outcome: 'completed' });
        expect(model.lastRequest).toContain(JSON.stringify(text).slice(1, -1));
      }
      expect(model.prompts).toHaveLength(9);
      expect(model.lastRequest).toContain('half a sentence');
      expect(existsSync(join(folder, 'shell.txt'))).toBe(false);
    });

    test('20 multi-line messages in a row are 20 whole turns, through a kill of the server', async ({ roam, work }) => {
      await work.settle();
      const agent = await work.run();
      const texts = Array.from({ length: 20 }, (_, n) => `Message ${n}\n\n  indented\n- item\nend of ${n}`);
      const device = await roam.device();
      for (const text of texts) await device.request('POST', `/sessions/${agent.id}/messages`, { text });
      await expect.poll(() => work.model.prompts.length).toBeGreaterThan(4);
      await roam.killServer();
      await expect.poll(async () => (await agent.show()).inbox.waiting, { timeout: 240_000 }).toBe(0);
      await agent.reaches('completed');
      expect(work.model.prompts).toEqual(texts);
      expect((await agent.messages()).map(({ status }) => status)).toEqual(texts.map(() => 'accepted'));
    });

    test('a message is sent though the agent stalls just as it shows the paste', async ({ roam, work }) => {
      await work.settle();
      const agent = await work.run({ prompt: 'Say hello' });
      await agent.reaches('completed');
      const client = await (await roam.device()).attach(agent.id);
      await client.frame('snapshot');
      const { pid } = await agent.show();
      // `roam.signal` checks that the pid is the test's own, which is slow. Check now, so that the SIGSTOP below can be instant.
      roam.signal(pid, 0);
      client.socket.on('message', function stall(data) {
        if (!data.includes('quince')) return;
        client.socket.off('message', stall);
        process.kill(-pid, 'SIGSTOP');
        setTimeout(() => process.kill(-pid, 'SIGCONT'), 1500);
      });
      expect(await agent.ask('Two lines\nquince')).toMatchObject({ status: 'accepted' });
      expect(work.model.prompts.at(-1)).toBe('Two lines\nquince');
    });

    test('after a kill it resumes its conversation, which another session can adopt', async ({ roam, work }) => {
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

    test('after an idle stop it resumes when a message comes', async ({ work }) => {
      await work.settle();
      work.configure('idle_stop = "3s"');
      const agent = await work.run({ prompt: 'Remember the word quince [shell touch made.txt]' });
      await agent.reaches('needs-input');
      await agent.answer('approve');
      await agent.becomes({ dormant: 'idle', process: 'exited', state: 'completed' });
      expect(await agent.ask('What was the word?')).toMatchObject({ reply: 'Reply 2.' });
      expect(work.model.lastRequest).toContain('quince');
    });

    test('it is recognised when it is started by hand in a shell', async ({ roam, work }) => {
      await work.settle({ hooks: false });
      roam.write(
        'start',
        `exec ${work.command.map((word) => `'${word}'`).join(' ')} ${cli === 'codex' ? '--no-daemon' : ''}`,
      );
      const agent = roam.session((await roam.shell('by-hand', { cwd: work.folder })).id);
      await agent.keys('sh ~/start', 'Enter');
      expect(await agent.reaches('idle')).toMatchObject({ agent: cli });
      expect(await agent.ask('Say hello')).toMatchObject({ outcome: 'completed' });
      expect(work.model.prompts).toEqual(['Say hello']);
      await agent.send(cli === 'gemini' ? '/quit' : '/exit', { command: true });
      await agent.becomes({ state: 'running', agent: null });
    });

    test('a usage limit shows as waiting, with its reset time', async ({ roam, work }) => {
      // For Claude Code, only a subscription has such limits.
      Object.assign(roam.env, {
        CLAUDE_CODE_OAUTH_TOKEN: roam.env.ANTHROPIC_AUTH_TOKEN,
        ANTHROPIC_AUTH_TOKEN: undefined,
      });
      await work.settle();
      const agent = await work.run({ prompt: 'Use it all [limit]' });
      const { resetsAt } = await agent.reaches('waiting');
      expect(Date.parse(resetsAt)).toBe(work.model.resetsAt * 1000);
      expect(await agent.send('More')).toMatchObject({ status: 'queued' });
    });
  });
}

test.describe('gemini', () => {
  test.use({ cli: 'gemini' });

  // Gemini CLI can draw a cursor move before its key handler knows of it. A Left with no Right after it imitates that.
  test('a message is sent whole though Enter finds the cursor one place short of the end', async ({ roam, work }) => {
    await work.settle();
    appendFileSync(join(roam.folder, 'state/config.toml'), 'input.settle = ["Left"]\n');
    const agent = await work.run();
    const texts = ['a path C:\\', 'end it with \\n', 'ask @nobody ', 'plain words'];
    for (const text of texts) expect(await agent.ask(text), text).toMatchObject({ outcome: 'completed' });
    expect(work.model.prompts).toEqual(texts.map((text) => text.trim()));
  });
});

for (const cli of Object.keys(CLIS)) {
  test.describe(cli, () => {
    test.use({ cli });

    test('the doctor tells whether it is signed in', async ({ roam, work }) => {
      const finding = async () =>
        JSON.parse((await roam.run(['doctor', '--json'])).stdout).find(({ check }) => check === `agent ${cli}`).text;
      roam.write('.profile', `PATH=${roam.env.PATH}`);
      roam.write('state/config.toml', `agents.${cli}.command = ${JSON.stringify([work.command[0]])}`);
      expect(await finding()).toMatch(/^Version [\d.]+ is not signed in/);
      roam.write('.profile', `export PATH=${roam.env.PATH} ANTHROPIC_API_KEY=dummy GEMINI_API_KEY=dummy`);
      roam.write('.codex/auth.json', JSON.stringify({ OPENAI_API_KEY: 'dummy' }));
      expect(await finding()).toMatch(/^Version [\d.]+ is signed in\.$/);
    });
  });
}
