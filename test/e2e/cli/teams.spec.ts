// The commands with which agents work together: `run`, `ticket`, `ask` and `asks`.

import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';

test('a ticket goes from its author to its assignee and back', async ({ roam, scripted }) => {
  const [lead, api] = await Promise.all(['lead', 'api'].map((name) => scripted.ready({ name, group: 'shop' })));
  const ticket = (agent, ...args) => roam.json(['ticket', ...args], scripted.as(agent));
  await ticket(lead, 'new', 'Add /cart', 'With a test.', '--assignee', 'api');
  await scripted.hears(api, '| With a test.');
  expect((await roam.run(['ticket', 'report', 'T1'], scripted.as(api))).code, 'with no evidence').toBe(2);
  await ticket(api, 'report', 'T1', '3 tests pass');
  await ticket(lead, 'reopen', 'T1', 'One is skipped');
  await ticket(lead, 'assign', 'T1', 'lead');
  expect(await ticket(lead, 'verify', 'T1', 'Not wanted')).toMatchObject({ status: 'closed' });
  expect(await roam.ok(['ticket', 'show', 'T1'])).toMatch(/reported by api \(agent\)\n {2}3 tests pass/);
});

test('an agent asks for a go-ahead, and the owner decides with a note', async ({ roam, scripted }) => {
  const agent = await scripted.dispatch({ prompt: `Ask [run ${roam.shellCommand} ask Deploy 1.4 to production?]` });
  const { prompt } = await agent.reaches('needs-input');
  expect(await roam.json(['asks', prompt.id])).toMatchObject({ status: 'open', text: 'Deploy 1.4 to production?' });
  await roam.ok(['asks', 'approve', prompt.id, 'Only after noon']);
  expect(await scripted.hears(agent, 'APPROVED')).toContain('| Only after noon');
  expect(await roam.refused(['asks', 'deny', prompt.id])).toContain('approved already');
});

test('a coordinator hears of a stall after `--stall-after`, and restarts its member afresh', {
  tag: '@nightly',
}, async ({ roam, scripted }) => {
  const lead = await roam.runAgent(['--coordinator', 'Ship it']);
  await scripted.hears(lead, 'You coordinate a team');
  const member = await roam.runAgent(['--stall-after', '2s', 'Hang [hold free]'], scripted.as(lead));
  await scripted.hears(lead, /has shown no progress.*Hang/s);
  await roam.ok(['respawn', member.id, '--force', '--fresh'], scripted.as(lead));
  await scripted.hears(member, 'restarted');
  expect(scripted.launches(member).at(-1).args).toContain('--new');
});
