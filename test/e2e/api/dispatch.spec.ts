// Profiles, dispatch, and an agent's state.

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';

test('a profile with only a command is enough', async ({ roam, scripted }) => {
  scripted.configure('', `[agents.mine]\ncommand = ${JSON.stringify(scripted.command)}`);
  const agent = await scripted.dispatch({ agent: 'mine', prompt: 'Please fix the flaky login test [permission]' });
  expect(await agent.reaches('needs-input')).toMatchObject({
    name: 'fix-flaky-login-test',
    agent: 'mine',
    summary: 'May I?',
    prompt: { kind: 'permission', text: 'May I?', options: ['Yes, and always allow it', 'Yes', 'No'] },
  });
  expect(await roam.ok(['show', agent.id])).toContain('2. Yes\n');
  await agent.answer('approve');
  expect(await agent.reaches('completed')).toMatchObject({ summary: 'You chose: Yes', prompt: null, process: 'alive' });
  expect(await roam.ok(['ls', 'a:mine'])).toMatch(/completed .* mine: You chose: Yes/);

  // With no reader for its box, any key is a draft until Ctrl+C.
  await agent.keys('half');
  expect(await agent.send('Next')).toMatchObject({ status: 'queued', held: { reason: 'draft' } });
  await agent.keys('C-c');
  await expect.poll(() => scripted.prompts(agent).slice(1)).toEqual(['Next']);
});

test('a dispatch has its model, mode, arguments, variables and folder', async ({ roam, scripted }) => {
  scripted.configure('default_model = "small"', scripted.profile('other', 'env = { OWN = "1", DROPPED = "" }'));
  const folder = join(roam.write('a project/file', ''), '..');
  const plain = await scripted.ready();
  expect(scripted.launches(plain)[0].args).toEqual(['--model', 'small', '--new', (await plain.show()).conversation]);

  const flags = ['--agent', 'other', '--model', 'large', '--permission-mode', 'ask', '--cwd', folder, '--group', 'g'];
  const words = [...flags, 'Two', 'words', '--', '--flag', '$(x) y'];
  const agent = await roam.runAgent(words, { env: { DROPPED: 'x', KEPT: 'y' } });
  expect(await agent.reaches('completed')).toMatchObject({ group: 'g', name: 'two-words' });
  const [{ args, cwd, env }] = scripted.launches(agent);
  expect(args.slice(0, -2)).toEqual(['--model', 'large', '--permission-mode', 'manual', '--flag', '$(x) y']);
  expect([cwd, env.OWN, env.KEPT, env.DROPPED]).toEqual([folder, '1', 'y', undefined]);
  expect(scripted.prompts(agent)).toEqual(['Two words']);

  await plain.ask('Write the changelog');
  expect((await plain.show()).name).toBe('write-changelog');
});

test('built-in profiles start inline, with no looser mode, and leave HOME alone', async ({ roam, scripted }) => {
  const profiles = ['claude', 'codex'].map(
    (name) => `[agents.${name}]\ncommand = ${JSON.stringify(scripted.command)}\n`,
  );
  const launchOf = async (name: string) => {
    const agent = await scripted.ready({ agent: name });
    return scripted.launches(agent)[0];
  };
  scripted.configure('', profiles.join(''));
  const [claude, codex] = [await launchOf('claude'), await launchOf('codex')];
  expect(claude.env.CLAUDE_CODE_DISABLE_ALTERNATE_SCREEN).toBe('1');
  expect(codex.args).toContain('--no-alt-screen');
  expect([...claude.args, ...codex.args].filter((word) => /^-.*(permission|sandbox|approv|trust)/.test(word))).toEqual(
    [],
  );

  scripted.configure('full_screen = true', profiles.join(''));
  expect((await launchOf('claude')).env.CLAUDE_CODE_DISABLE_ALTERNATE_SCREEN).toBeUndefined();
  expect((await launchOf('codex')).args).not.toContain('--no-alt-screen');
  expect(['.claude', '.codex', '.gemini'].filter((name) => existsSync(join(roam.folder, name)))).toEqual([]);

  const { path } = await roam.json(['profiles', 'install', 'gemini']);
  expect(path).toBe(join(roam.folder, '.gemini/extensions/roam'));
  expect(readFileSync(join(path, 'hooks/hooks.json'), 'utf8')).toContain('AfterAgent');
});

test('a bad dispatch is refused with its cause, and leaves no session', async ({ roam, scripted }) => {
  scripted.configure('', '[agents.gone]\ncommand = ["no-such-program"]');
  const cases = [
    [['ok'], 'prompt is too short'],
    [['    x   '], 'prompt is too short'],
    [['--agent', 'nobody', 'A task'], 'claude, codex, gemini, scripted, gone'],
    [['--agent', 'gone', 'A task'], '[agents.gone]'],
    [['--subagent', 'x', 'A task'], 'subagent_args'],
    [['--permission-mode', 'plan', 'A task'], 'permission_args.plan'],
    [['--model=--yolo', 'A task'], 'model: must be one word'],
    [['--cwd', '/no/such', 'A task'], '/no/such'],
    [['--every', '15m'], 'needs a prompt'],
    [['--cron', '61 * * * *', 'A task'], 'no usable cron expression'],
    [['--cron', '0 0 30 2 *', 'A task'], 'no time to come'],
    [['A task', '--', '--resume', 'x'], 'roam run --resume'],
  ];
  for (const [args, cause] of cases) expect(await roam.refused(['run', ...args])).toContain(cause);
  for (const [command, flag] of [
    ['run', '--every'],
    ['run', '--stall-after'],
    ['prune', '--older-than'],
  ]) {
    const stderr = expect.stringMatching(`${flag}.*with a unit`);
    expect(await roam.run([command, flag, '15'])).toMatchObject({ code: 2, stderr });
  }
  expect(await roam.refused(['run', '--stdin'], { input: 'x'.repeat(3_000_000) })).toContain('at most');
  expect(await roam.refused(['run', '--stdin'], { input: Buffer.from('café au lait', 'latin1') })).toContain('UTF-8');
  expect(await roam.sessions()).toEqual([]);

  scripted.configure('', '[agents.typo]\ncommand = "my-agent --flag"');
  expect(await roam.refused(['run', 'A task'])).toContain('agents.typo.command: must be a list of words');
});

test('prose that asks is still work; Esc and a denial are idle; an error is failed', async ({ roam, scripted }) => {
  const agent = await scripted.dispatch({ prompt: 'Think [hold never]' });
  await roam.shows(agent.id, 'yes or no?');
  expect(await agent.reaches('working')).toMatchObject({ prompt: null, summary: 'Think [hold never]' });
  expect(await roam.refused(['wait', agent.id, '--for', 'idle', '--timeout', '100ms'])).toContain(
    'is working, not idle',
  );
  await agent.keys('Escape');
  await agent.reaches('idle');

  await agent.send('[permission]');
  await agent.reaches('needs-input');
  expect(await agent.answer('deny')).toMatchObject({ state: 'idle', prompt: null });

  await agent.send('[error It broke]');
  expect(await agent.reaches('failed')).toMatchObject({ process: 'alive', summary: 'It broke' });
  await agent.send('[background]');
  await agent.reaches('completed');

  await agent.stop();
  expect(await roam.refused(['wait', agent.id, '--for', 'idle'])).toContain('was stopped, so it will not be idle');
  await agent.respawn();
  await roam.kill((await agent.reaches('idle')).pid);
  await agent.becomes({ state: 'failed', summary: expect.stringContaining('exited with code 137') });
});

test('what happens while the server is down is known when it is back', async ({ roam, scripted }) => {
  scripted.configure('', scripted.profile('hooked', 'hooks = "own"', ['--hooks']));
  const agent = await scripted.dispatch({ agent: 'hooked', prompt: 'Work [hold go]' });
  const asking = await scripted.dispatch({ cwd: dirname(roam.write('apart/file', '')), prompt: 'Ask me [question]' });
  await agent.reaches('working');
  const { prompt } = await asking.reaches('needs-input');

  await roam.killServer();
  roam.write('go', '');
  const log = join(roam.home, 'sessions', agent.id, 'journal/events.log');
  await expect.poll(() => readFileSync(log, 'latin1')).toContain('state=done');
  expect(await agent.show()).toMatchObject({ state: 'completed', summary: 'Held until go.', warnings: [] });
  expect(await asking.show()).toMatchObject({ state: 'needs-input', prompt });
  expect(await agent.messages()).toMatchObject([{ status: 'accepted', outcome: 'completed', reply: 'Held until go.' }]);
  expect(await roam.ok(['explain', agent.id])).toMatch(/is completed\. .*status .* done.*hook .* Stop: Held until go/s);
});

test('an untested version and silent hooks raise warnings', async ({ roam, scripted }) => {
  scripted.configure('', scripted.profile('doubtful', 'hooks = "own"\ntested_versions = ["1.0.0"]'));
  const agent = await scripted.dispatch({ agent: 'doubtful', prompt: 'A task' });
  const warnings = [expect.stringContaining('2.0.0 is untested'), expect.stringContaining('hooks are silent')];
  await agent.becomes({ warnings });
  expect(await roam.ok(['explain', agent.id])).toContain('Warning: doubtful 2.0.0');
});

test('an agent typed into a shell is recognised, and its mail never reaches the shell', async ({ roam, scripted }) => {
  const agent = roam.session((await roam.shell('by-hand')).id);
  await agent.keys(scripted.command.join(' '), 'Enter');
  expect(await agent.reaches('idle')).toMatchObject({ agent: 'scripted' });
  await agent.send('[hold never]');
  await agent.reaches('working');
  await agent.send('touch typed-into-the-shell');
  await roam.kill(scripted.launches(agent)[0].pid);
  await agent.becomes({ state: 'running', agent: null, inbox: { waiting: 1, held: { reason: 'not-running' } } });
  expect(await roam.logs(agent.id)).not.toContain('touch');
});

test('`run --attach` attaches, and Ctrl+Z detaches from an agent', async ({ roam, scripted }) => {
  const terminal = roam.inTerminal(['run', '--attach', '--name', 'mine']);
  await terminal.shows(/^>/m);
  terminal.type('abc\x1a');
  await terminal.shows('detached from "mine"');
  const agent = roam.session((await roam.show('mine')).id);
  await roam.shows('mine', '> abc');
  expect(scripted.input(agent)).toBe('abc');
});
