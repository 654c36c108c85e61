// Who may do what to a ticket, and who is told.

import { test as base, expect } from '../support/in-process/server.ts';

/** Three agents of one group. "lead" has given "api" the ticket T1. */
const test = base.extend({
  team: async ({ server }, use) => {
    const team = {};
    for (const name of ['lead', 'api', 'web']) team[name] = await server.dispatch(undefined, { name, group: 'shop' });
    await team.lead.api.post('/tickets', { title: 'Add /cart', text: 'With a test.', assignee: 'api' });
    await use(team);
  },
});

const act = (agent, action, body = {}) => agent.api.post(`/tickets/T1/${action}`, body);

test('the assignee is told of its ticket', ({ team: { lead, api } }) => {
  expect(api.prompts).toEqual([
    expect.stringContaining(`given to you by the agent "lead" (${lead.id}).\n| With a test.`),
  ]);
});

test('only the assignee can report, and the author gets its evidence', async ({ team: { lead, api, web } }) => {
  await expect(act(web, 'report', { evidence: 'Mine' })).rejects.toThrow('Only its assignee');
  await expect(act(api, 'report')).rejects.toThrow('evidence');
  await act(api, 'report', { evidence: '3 tests pass' });
  expect(lead.prompts).toEqual([expect.stringContaining('| 3 tests pass')]);
});

test('an agent can close a ticket that has not been reported only with a note', async ({ team: { lead } }) => {
  await expect(act(lead, 'verify')).rejects.toMatchObject({
    remedy: expect.stringContaining('once its assignee has reported'),
  });
  expect(await act(lead, 'verify', { note: 'Not wanted' })).toMatchObject({ status: 'closed' });
});

test.for(['verify', 'reopen'])('the assignee cannot %s its own ticket', async (action, { team: { api } }) => {
  await act(api, 'report', { evidence: '3 tests pass' });
  await expect(act(api, action, action === 'reopen' ? { reason: 'Why not' } : {})).rejects.toThrow('Only its author');
});

test('the assignee is told why its ticket is reopened', async ({ team: { lead, api } }) => {
  await act(api, 'report', { evidence: '3 tests pass' });
  await act(lead, 'reopen', { reason: 'One is skipped' });
  expect(api.prompts.at(-1)).toContain('| One is skipped');
});

test('an agent of another group can neither see a ticket nor be given it', async ({ server, team: { lead } }) => {
  const stranger = await server.dispatch(undefined, { name: 'stranger' });
  await expect(stranger.api.get('/tickets/T1')).rejects.toThrow('There is no ticket');
  await expect(act(lead, 'assign', { assignee: 'stranger' })).rejects.toThrow('only itself');
});

test("a ticket's history outlasts a crash", async ({ server, team: { lead, web } }) => {
  await lead.api.post('/tickets/t1/assign', { assignee: 'web' });
  await web.api.post('/tickets/1/report', { evidence: '4 pass' });
  server.crash();
  await server.start();
  const { status, history } = await server.post('/tickets/T1/verify');
  expect(status).toBe('closed');
  expect(history.map(({ actor, action }) => `${actor.name} ${action}`)).toEqual([
    'lead created',
    'lead assigned',
    'web reported',
    'owner verified',
  ]);
});

test("a group's tickets go with its last session", async ({ server, team }) => {
  for (const agent of Object.values(team)) await agent.remove();
  expect(await server.get('/tickets')).toEqual([]);
});

test('a ticket starts a member that its coordinator stopped', async ({ server }) => {
  const lead = await server.dispatch();
  const member = await lead.dispatch(undefined, { name: 'api' });
  await lead.api.post(`${member.path}/stop`);
  await lead.api.post('/tickets', { title: 'Routes', assignee: 'api' });
  expect(member.prompts).toEqual([expect.stringContaining('Routes')]);
});

test('a former assignee is told once that the ticket is no longer its own', async ({ team: { lead, api, web } }) => {
  await act(lead, 'assign', { assignee: 'web' });
  await act(web, 'report', { evidence: 'Done' });
  expect(api.prompts.slice(1)).toEqual([
    expect.stringMatching(/T1.*given to "web" by the agent "lead".*stop working/s),
  ]);
});

test('a stopped former assignee is not started to be told', async ({ server, team: { api } }) => {
  await api.stop();
  await server.post('/tickets/T1/assign', { assignee: 'web' });
  expect(api.view).toMatchObject({ state: 'stopped', inbox: { waiting: 1 } });
});
