// What only Claude Code has: a checklist at start-up, and a background mode of its own.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { CUSTOM, usersServer } from './set-ups/set-up.ts';
import { test } from './workplace.ts';

test.use({ cli: 'claude' });

test("of a project's MCP servers, only those that are ticked at start-up run", async ({ roam, work }) => {
  const names = ['alpha', 'beta', 'gamma'];
  const servers = names.map((name) => [name, usersServer(join(roam.write(`${name}/.keep`, ''), '..'))]);
  roam.write('project/.mcp.json', JSON.stringify({ mcpServers: Object.fromEntries(servers) }));
  await work.settle();
  const agent = await work.run({ worktree: false, prompt: 'Say hello' });
  const { prompt } = await agent.reaches('needs-input');
  expect(prompt).toMatchObject({ kind: 'setup', options: names, ticked: [1, 2, 3] });

  await roam.ok(['answer', agent.id, '--option', '1,3']);
  await agent.becomes({ state: 'completed', summary: 'Reply 1.' });
  const running = () => names.filter((name) => existsSync(join(roam.folder, name, CUSTOM.serverMark)));
  await expect.poll(running).toEqual(['alpha', 'gamma']);
});

for (const [home, settings] of [
  ['a plain home', {}],
  ['settings that turn the agent list on', { env: { CLAUDE_CODE_DISABLE_AGENT_VIEW: '0' } }],
]) {
  test(`with ${home}, neither ← nor /bg takes the conversation out of the session`, async ({ roam, work }) => {
    await work.settle();
    roam.write('.claude/settings.json', JSON.stringify(settings));
    const agent = await work.run({ prompt: 'Remember the word quince' });
    const { conversation } = await agent.reaches('completed');
    await agent.keys('Left');
    await agent.ask('/bg', { command: true });
    await agent.shows(/Unknown (slash )?command|\/bg.*(isn.t|not) available/);
    await agent.ask('What was the word?');
    expect(work.model.lastRequest).toContain('quince');
    expect(await agent.show()).toMatchObject({ conversation, run: 1, process: 'alive' });
  });
}
