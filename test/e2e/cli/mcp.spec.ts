import { expect } from '../../support/fixtures.ts';
import { mcpClient } from '../../support/mcp.ts';
import { test } from '../../support/project.ts';

const idIn = (text: string) => /^id +(\w+)/m.exec(text)[1];

test('the official client lists and calls every tool', async ({ roam, scripted, project }) => {
  const { name: repo } = await roam.addRepo(project.main.path);
  const lead = await scripted.ready({ name: 'lead', repo });
  const { client, called, ok, refused } = await mcpClient(roam, scripted.as(lead));
  const { tools } = await client.listTools();
  expect(tools.find(({ name }) => name === 'proc_run')).toMatchObject({
    description: expect.stringMatching(/over 30 seconds.*END YOUR TURN/),
    inputSchema: { required: ['shellLine'] },
  });
  expect((await client.getPrompt({ name: 'coordinator' })).messages[0].content.text).toContain('You coordinate');

  const process = idIn(
    await ok('proc_run', { shellLine: 'basename "$PWD" >&2; sleep 600', name: 'watch', service: true }),
  );
  await expect.poll(() => ok('proc_logs', { id: 'watch', stream: 'stderr' })).toMatch(/\nlead\n$/);
  await roam.killServer();
  await roam.up();
  expect(await ok('proc_status')).toMatch(/status +service/);
  expect(await ok('proc_kill', { id: process })).toMatch(/status +killed/);
  expect(await refused('proc_run', { shellLine: 'true', timeout: '5' })).toContain('a time with a unit');
  expect(await refused('proc_run', { shellLine: 'é'.repeat(70_000) })).toContain('128 KiB');
  expect(await refused('proc_run', { shellLine: 'true', cwd: 'nowhere' })).toContain('does not exist');

  expect(await ok('repo_list')).toContain(project.main.path);
  const member = roam.session(
    idIn(await ok('agent_start', { name: 'api', prompt: 'Write [run echo cart > cart.txt]' })),
  );
  const { worktree } = await member.reaches('completed');
  expect(worktree.branch, 'a worktree of its own').toBe('roam/api');
  expect(await ok('agent_list')).toMatch(new RegExp(`${lead.id} \\(you\\).*led by +${lead.id}`, 's'));
  expect(await ok('agent_diff', { id: 'api' })).toContain('+cart');
  await member.keys('\x1b[200~\x1b[2mTry this\x1b[m\x1b[201~');
  await expect.poll(() => ok('agent_read', { id: 'api' })).toMatch(/^Nothing is typed.*> <dim>Try this<\/dim>/s);
  await member.keys('C-c');

  expect(await ok('ticket_new', { title: 'Cart' })).toBe('T1 is open, with nobody: Cart');
  await ok('ticket_assign', { id: 'T1', assignee: 'api' });
  const theirs = await mcpClient(roam, scripted.as(member));
  await theirs.ok('ticket_report', { id: 'T1', evidence: 'See cart.txt' });
  expect(await theirs.refused('ticket_verify', { id: 'T1' })).toContain('Only its author');
  expect(await ok('ticket_show', { id: 'T1' })).toContain('See cart.txt');
  await ok('ticket_verify', { id: 'T1' });
  await ok('ticket_reopen', { id: 'T1', reason: 'No test' });
  expect(await ok('ticket_list', { status: 'open' })).toBe('T1 is open, with "api": Cart');

  await ok('mail_send', { id: 'api', text: 'Hang [hold never]' });
  await scripted.hears(member, 'Hang');
  expect(await theirs.ok('mail_list')).toMatch(/lead \(agent\).*Hang/s);
  await member.reaches('working');
  expect(await ok('agent_interrupt', { id: 'api' })).toMatch(/state +idle/);
  await ok('agent_restart', { id: 'api', fresh: false });
  await scripted.hears(member, 'You were restarted');
  expect(await ok('agent_stop', { id: 'api' })).toMatch(/state +stopped/);

  const [, question] = /Asked as (\w+)/.exec(await ok('ask', { text: 'Deploy?' }));
  await lead.answer('deny');
  expect(await ok('ask_status', { id: question })).toContain('denied by owner');
  expect([...new Set([...called, ...theirs.called])].sort()).toEqual(tools.map(({ name }) => name).sort());
});

test('with --agents-only, as Gemini CLI runs it, roam mcp has no tools outside an agent', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const agent = await scripted.ready();
  const toolsFor = async (caller) =>
    (await mcpClient(roam, caller, ['--agents-only'])).client.getServerCapabilities().tools;
  expect(await toolsFor(roam)).toBeUndefined();
  expect(await toolsFor(scripted.as(agent))).toBeDefined();
});
