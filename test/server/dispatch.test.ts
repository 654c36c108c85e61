// What a dispatch launches, and what state the agent shows afterwards.

import { expect, profile, test } from '../support/in-process/server.ts';

test('an agent is named after its prompt', async ({ server }) => {
  expect((await server.dispatch('Please fix the flaky login test')).view.name).toBe('fix-flaky-login-test');
});

test('an agent without a prompt is named after its first message', async ({ server }) => {
  const agent = await server.dispatch();
  await agent.send('Write the changelog');
  expect(agent.view.name).toBe('write-changelog');
});

test('a mistyped agent is refused, with a near match', async ({ server }) => {
  await expect(server.dispatch('A task', { agent: 'cluade' })).rejects.toMatchObject({
    message: expect.stringContaining('There is no agent "cluade".'),
    remedy: expect.stringContaining('Did you mean "claude"?'),
  });
});

test('`default_model` applies when a dispatch names no model', async ({ server }) => {
  server.configure('default_model = "small"');
  const agent = await server.dispatch();
  expect(agent.program.args).toEqual(['--model', 'small', '--new', agent.view.conversation]);
});

test('a built-in profile starts inline, and with no looser permission mode', async ({ server }) => {
  server.configure('', '[agents.claude]\ncommand = ["agent"]\n[agents.codex]\ncommand = ["agent"]');
  const launchOf = async (agent) => (await server.dispatch(undefined, { agent })).program.launch;
  const [claude, codex] = [await launchOf('claude'), await launchOf('codex')];
  expect(claude.env.CLAUDE_CODE_DISABLE_ALTERNATE_SCREEN).toBe('1');
  expect(codex.command).toContain('--no-alt-screen');
  const words = [...claude.command, ...codex.command];
  expect(words.filter((word) => /^-.*(permission|sandbox|approv|trust)/.test(word))).toEqual([]);
});

test('with `full_screen`, a built-in profile keeps its alternate screen', async ({ server }) => {
  server.configure('full_screen = true', '[agents.claude]\ncommand = ["agent"]\n[agents.codex]\ncommand = ["agent"]');
  const launchOf = async (agent) => (await server.dispatch(undefined, { agent })).program.launch;
  expect((await launchOf('claude')).env.CLAUDE_CODE_DISABLE_ALTERNATE_SCREEN).toBeUndefined();
  expect((await launchOf('codex')).command).not.toContain('--no-alt-screen');
});

test.for([
  ['ok', {}, 'prompt is too short'],
  ['    x   ', {}, 'prompt is too short'],
  ['A task', { agent: 'nobody' }, 'opencode, pi, fake, gone'],
  ['A task', { agent: 'gone' }, 'no-such-program'],
  ['A task', { subagent: 'x' }, 'subagent_args'],
  ['A task', { permissionMode: 'plan' }, 'permission_args.plan'],
  ['A task', { model: '--yolo' }, 'model: must be one word'],
  ['A task', { args: ['--resume', 'x'] }, 'roam run --resume'],
])(
  'a bad dispatch (%j, %j) is refused with its cause, and leaves no session',
  async ([prompt, options, cause], { server, machine }) => {
    server.configure('', '[agents.gone]\ncommand = ["no-such-program"]');
    machine.missing.add('no-such-program');
    const { message, remedy } = await server.dispatch(prompt, options).catch((error) => error);
    expect(`${message} ${remedy}`).toContain(cause);
    expect(await server.get('/sessions')).toEqual([]);
  },
);

test('a profile whose command is not a list is refused by name', async ({ server }) => {
  server.configure('', '[agents.typo]\ncommand = "my-agent --flag"');
  await expect(server.dispatch('A task')).rejects.toThrow('agents.typo.command: must be a list of words');
});

test('two sessions cannot have one conversation', async ({ server }) => {
  await server.dispatch(undefined, { resume: 'begun-outside' });
  await expect(server.dispatch(undefined, { resume: 'begun-outside' })).rejects.toThrow('has that conversation');
});

test("the folder's latest conversation is refused while an agent there may have it", async ({ server }) => {
  server.configure('', '[agents.latest]\ncommand = ["agent"]\nresume_latest_args = ["--last"]');
  await server.dispatch('It has no id', { agent: 'latest' });
  await expect(server.dispatch(undefined, { agent: 'latest', resume: true })).rejects.toThrow(
    'belong to the session "has-no-id"',
  );
});

test('each start resumes the conversation, unless it asks for a fresh one', async ({ server }) => {
  const agent = await server.dispatch(undefined, { resume: 'begun-outside' });
  await agent.stop();
  await agent.send('Wake up');
  await agent.stop();
  const { conversation } = await agent.respawn('?fresh=true');
  const resumed = ['--resume', 'begun-outside'];
  expect(agent.programs.map(({ args }) => args)).toEqual([resumed, resumed, ['--new', conversation]]);
});

test('a question in prose during a turn is no dialog', async ({ server }) => {
  const agent = await server.dispatch('Think [hold]');
  expect(agent.view).toMatchObject({ state: 'working', prompt: null, summary: 'Think [hold]' });
});

test('Escape during a turn leaves the agent idle', async ({ server }) => {
  const agent = await server.dispatch('Think [hold]');
  await agent.type('Escape');
  expect(agent.view.state).toBe('idle');
});

test('an error fails the turn, and leaves the agent alive', async ({ server }) => {
  const agent = await server.dispatch('Go [error It broke]');
  expect(agent.view).toMatchObject({ state: 'failed', process: 'alive', summary: 'It broke' });
});

test('a turn that leaves a background task is completed', async ({ server }) => {
  expect((await server.dispatch('Go [background]')).view.state).toBe('completed');
});

test('an agent that is killed has failed, with its exit code', async ({ server }) => {
  const agent = await server.dispatch();
  await agent.exit(137);
  expect(agent.view).toMatchObject({ state: 'failed', summary: expect.stringContaining('exited with code 137') });
});

test('an untested version alone raises no warning', async ({ server }) => {
  server.configure('', profile('newer', 'hooks = "own"\ntested_versions = ["1.0.0"]', ['--hooks']));
  expect((await server.dispatch('A task', { agent: 'newer' })).view.warnings).toEqual([]);
});

test('silent hooks raise a warning, which names an untested version as a likely cause', async ({ server }) => {
  server.configure('', profile('doubtful', 'hooks = "own"\ntested_versions = ["1.0.0"]'));
  const agent = await server.dispatch('A task', { agent: 'doubtful' });
  expect(agent.view.warnings).toEqual([expect.stringMatching(/hooks are not reporting.*2\.0\.0 is untested/)]);
});
