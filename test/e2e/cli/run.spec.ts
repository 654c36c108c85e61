// `roam run`, and what the other commands say of an agent.

import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';

test('a profile with only a command is enough to dispatch, see and answer an agent', async ({ roam, scripted }) => {
  scripted.configure('', `[agents.mine]\ncommand = ${JSON.stringify(scripted.command)}`);
  const agent = await roam.runAgent(['--agent', 'mine', 'Please fix the flaky login test [permission]']);
  expect(await agent.reaches('needs-input')).toMatchObject({
    agent: 'mine',
    summary: 'May I?',
    prompt: { kind: 'permission', text: 'May I?', options: ['Yes, and always allow it', 'Yes', 'No'] },
  });
  expect(await roam.ok(['show', agent.id])).toContain('2. Yes\n');
  await roam.ok(['answer', agent.id, '--approve']);
  await agent.reaches('completed');
  expect(await roam.ok(['ls', 'a:mine'])).toMatch(/completed .* mine: You chose: Yes/);
});

test('the agent gets the model, mode, arguments, variables and folder of its dispatch', async ({ roam, scripted }) => {
  scripted.configure('default_model = "small"', scripted.profile('other', 'env = { OWN = "1", DROPPED = "" }'));
  const folder = dirname(roam.write('a project/file', ''));
  const flags = ['--agent', 'other', '--model', 'large', '--permission-mode', 'ask', '--cwd', folder, '--group', 'g'];
  const words = [...flags, 'Two', 'words', '--', '--flag', '$(x) y'];
  const agent = await roam.runAgent(words, { env: { DROPPED: 'x', KEPT: 'y' } });
  expect(await agent.reaches('completed')).toMatchObject({ group: 'g', name: 'two-words' });
  const [{ args, cwd, env }] = scripted.launches(agent);
  expect(args.slice(0, -2)).toEqual(['--model', 'large', '--permission-mode', 'manual', '--flag', '$(x) y']);
  expect([cwd, env.OWN, env.KEPT, env.DROPPED]).toEqual([folder, '1', 'y', undefined]);
  expect(scripted.prompts(agent)).toEqual(['Two words']);
});

test('`--resume` takes over a conversation', async ({ roam, scripted }) => {
  const agent = await roam.runAgent(['--resume', 'begun-outside']);
  await agent.reaches('idle');
  expect(scripted.launches(agent)[0].args).toEqual(['--resume', 'begun-outside']);
});

test("built-in profiles write nothing into the user's home, until an install is asked for", async ({
  roam,
  scripted,
}) => {
  const names = ['claude', 'codex'];
  scripted.configure(
    '',
    names.map((name) => `[agents.${name}]\ncommand = ${JSON.stringify(scripted.command)}\n`).join(''),
  );
  for (const agent of names) await scripted.ready({ agent });
  expect(['.claude', '.codex', '.gemini'].filter((name) => existsSync(join(roam.folder, name)))).toEqual([]);

  const { path } = await roam.json(['profiles', 'install', 'gemini']);
  expect(path).toBe(join(roam.folder, '.gemini/extensions/roam'));
  expect(readFileSync(join(path, 'hooks/hooks.json'), 'utf8')).toContain('AfterAgent');
});

test('a missing program, folder or subagent setting is refused by name, and leaves no session', async ({
  roam,
  scripted,
}) => {
  scripted.configure('', '[agents.gone]\ncommand = ["no-such-program"]');
  expect(await roam.refused(['run', '--agent', 'gone', 'A task'])).toContain('[agents.gone]');
  expect(await roam.refused(['run', '--cwd', '/no/such', 'A task'])).toContain('/no/such');
  expect(await roam.refused(['run', '--subagent', 'x', 'A task'])).toContain('subagent_args');
  expect(await roam.sessions()).toEqual([]);
});

test('a duration without a unit is a usage error', async ({ roam }) => {
  for (const [command, flag] of [
    ['run', '--every'],
    ['run', '--stall-after'],
    ['prune', '--older-than'],
  ]) {
    const stderr = expect.stringMatching(`${flag}.*with a unit`);
    expect(await roam.run([command, flag, '15'])).toMatchObject({ code: 2, stderr });
  }
});

test('a prompt on stdin that is too long, or not UTF-8, is refused', async ({ roam, scripted: _configured }) => {
  expect(await roam.refused(['run', '--stdin'], { input: 'x'.repeat(3_000_000) })).toContain('at most');
  expect(await roam.refused(['run', '--stdin'], { input: Buffer.from('café au lait', 'latin1') })).toContain('UTF-8');
});

test("`ls` shows an agent's schedule", async ({ roam, scripted: _configured }) => {
  await roam.runAgent(['--cron', '0 9 1 7 *', 'Once a year']);
  await roam.runAgent(['--every', '15m', 'Check often']);
  const listing = await roam.ok(['ls']);
  expect(listing).toMatch(/"once-year" repeats: 0 9 1 7 \* \(.+\); 0 so far; next at/);
  expect(listing).toMatch(/"check-often" repeats.* 15m/);
});

test('a usage limit is announced once, however many agents wait for it', async ({ roam, scripted }) => {
  const events = await (await roam.device()).socket('/events', {});
  const other = await scripted.ready();
  await (await scripted.dispatch({ prompt: '[error Usage limit reached. Try again in 3 hours]' })).reaches('waiting');
  await other.send('Held');
  expect((await roam.ok(['ls'])).match(/has reached a usage limit/g)).toHaveLength(1);
  expect(events.all('usage-limit')).toHaveLength(1);
});

test('`explain` shows the warnings', async ({ roam, scripted }) => {
  scripted.configure('', scripted.profile('doubtful', 'tested_versions = ["1.0.0"]\nhooks = "own"'));
  const agent = await scripted.ready({ agent: 'doubtful' });
  expect((await agent.show()).warnings).toEqual([]);
  // The agent runs no hooks, which shows only once a turn has ended.
  await agent.ask('Hello there');
  await agent.becomes({ warnings: [expect.stringContaining('2.0.0 is untested')] });
  expect(await roam.ok(['explain', agent.id])).toMatch(/Warning: .*hooks are not reporting.*doubtful 2\.0\.0/s);
});

test('the commands that read a session work on a queued agent', { tag: '@nightly' }, async ({ roam, scripted }) => {
  scripted.configure('max_working = 1');
  await (await scripted.dispatch({ prompt: 'First [hold one]' })).reaches('working');
  const { id } = await scripted.dispatch({ prompt: 'Second' });
  for (const command of ['screen', 'logs']) expect((await roam.ok([command, id])).trim()).toBe('');
  for (const command of ['explain', 'export', 'mail']) await roam.ok([command, id]);
  await roam.ok(['search', 'yes or no']);
  await roam.inTerminal(['attach', id]).shows('starts when fewer agents are working');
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

test('a prompt of three Chinese characters is long enough', { tag: '@nightly' }, async ({ roam, scripted }) => {
  expect((await roam.run(['run', 'abc'])).stderr).toContain('too short');
  expect(await scripted.hears(await roam.runAgent(['修复它']), '修复它')).toBe('修复它');
});
