// The user's own hooks, servers and settings apply together with roam's.

import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { CUSTOM } from './set-ups/set-up.ts';
import { conformance, lacks, test } from './workplace.ts';

const CUSTOMISED = { homes: ['customised'] };

conformance(
  "the user's hooks, MCP server and allowed command work, and so do roam's hooks and tools",
  CUSTOMISED,
  async ({ roam, work }) => {
    const { model, setUp } = work;
    await work.settle();
    model.script = () => [setUp.roamTool('proc_status', {}), setUp.shell(CUSTOM.allowedCommand)];
    const agent = await work.run({
      worktree: false,
      prompt: 'Go on [script]',
      permissionMode: setUp.usesOwnMode ? undefined : 'ask',
    });
    expect(await agent.reaches('completed', 'needs-input')).toMatchObject({
      summary: 'The tool is done.',
      warnings: [],
    });
    expect(model.toolResults[0]).toContain('No processes.');
    for (const mark of [CUSTOM.hookMark, CUSTOM.serverMark, 'project/allowed'])
      await expect.poll(() => existsSync(join(roam.folder, mark)), mark).toBe(true);
    expect((await agent.explain()).evidence).toContainEqual(expect.objectContaining({ source: 'hook' }));
  },
);

conformance(
  "a prompt that the user's hook refuses does not read as done, and the next one goes through",
  CUSTOMISED,
  async ({ roam, work, cli }) => {
    await work.settle();
    const agent = await work.run({ prompt: 'Say hello' });
    await agent.reaches('completed');
    const { code, stdout } = await roam.run(['send', agent.id, '--json', '--wait', `This is ${CUSTOM.forbiddenWord}`]);
    const { status, reply } = JSON.parse(stdout);
    expect(code).toBe(1);
    if (lacks(cli, 'refusals')) {
      expect(status).toBe('unconfirmed');
      await agent.becomes({ state: 'needs-input', summary: expect.stringContaining('did not begin a turn') });
    } else {
      expect(status).toBe('refused');
      if (!lacks(cli, 'refusalReasons')) expect(reply).toBe(CUSTOM.reason);
      await agent.becomes({ state: 'idle', summary: `Refused: ${reply}` });
    }
    expect(await agent.ask('Say more')).toMatchObject({ outcome: 'completed' });
    expect(work.model.prompts).toEqual(['Say hello', 'Say more']);
  },
);

conformance(
  'a message that cannot be submitted makes the session need input, and can be discarded',
  async ({ roam, work }) => {
    await work.settle();
    appendFileSync(join(roam.home, 'config.toml'), 'input.submit = ["F9"]\n');
    const agent = await work.run({ prompt: 'Say hello' });
    const { prompt, summary } = await agent.becomes({ state: 'needs-input' });
    expect(summary).toContain('could not be submitted');
    expect(prompt).toMatchObject({ text: expect.stringContaining('Say hello'), options: ['Submit it', 'Discard it'] });
    expect(await agent.messages()).toMatchObject([{ status: 'unconfirmed' }]);
    expect(await agent.answer({ option: 2 })).toMatchObject({ state: 'idle', process: 'alive' });
  },
);

test.describe('gemini, customised', () => {
  test.use({ cli: 'gemini', isCustomised: true });

  test("the user's `tools.allowed` applies beside the tools that roam allows", async ({ work }) => {
    const { model, setUp, folder } = work;
    await work.settle();
    const write = { name: 'write_file', input: { file_path: 'written.txt', content: 'Hello' } };
    model.script = () => [setUp.roamTool('proc_status', {}), write];
    const agent = await work.run({ worktree: false, prompt: 'Go on [script]' });
    expect(await agent.reaches('completed', 'needs-input')).toMatchObject({ state: 'completed' });
    expect(readFileSync(join(folder, 'written.txt'), 'utf8')).toBe('Hello');
  });
});

conformance('each permission mode does what it says', async ({ roam, work, cli }) => {
  // The suite runs as root in its namespace, and Claude Code lets root bypass permissions only in a sandbox.
  roam.env.IS_SANDBOX = '1';
  const { model, setUp, folder } = work;
  await work.settle();
  for (const [permissionMode, asks] of [
    ['edits', true],
    ['bypass', false],
    ['plan', false],
  ]) {
    const [file, made] = [`${permissionMode}.txt`, `${permissionMode}-by-shell`];
    writeFileSync(join(folder, file), 'before\n');
    model.script = () => [
      ...setUp.edit(join(folder, file), 'before', 'after'),
      setUp.shell(`git init -q ${made}`, permissionMode),
    ];
    const agent = await work.run({
      worktree: false,
      prompt: 'Go on [script]',
      permissionMode,
      model: setUp.editingModel,
    });
    let { state, prompt } = await agent.reaches('completed', 'needs-input', 'failed');
    if (prompt?.kind === 'setup') {
      await agent.answer('approve');
      ({ state } = await agent.reaches('completed'));
    }
    if (permissionMode !== 'plan') expect(state, permissionMode).toBe(asks ? 'needs-input' : 'completed');
    expect(readFileSync(join(folder, file), 'utf8'), permissionMode).toBe(
      permissionMode === 'plan' ? 'before\n' : 'after\n',
    );
    expect(existsSync(join(folder, made)), permissionMode).toBe(permissionMode === 'bypass');
    await agent.stop();
  }
  const automatic = work.run({ permissionMode: 'auto' }).then(
    () => 'started',
    ({ message }) => message,
  );
  expect(await automatic).toMatch(lacks(cli, 'autoMode') ? /has no way to run in the mode/ : 'started');
});
