// The terminal dashboard's tickets.

import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';
import { alt, hides, KEYS, openDashboard, SMALL } from '../../support/terminal-dashboard.ts';

async function openTickets(scripted, names: string[]) {
  const agents = {};
  for (const name of names) agents[name] = await scripted.ready({ name, group: name === 'solo' ? 'other' : 'shop' });
  const terminal = await openDashboard(scripted.roam, SMALL);
  terminal.type(alt('t'));
  await terminal.shows('No tickets.');
  return { terminal, ...agents };
}

test('a ticket is made, reported, reopened and closed in the terminal dashboard', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const { terminal, api } = await openTickets(scripted, ['api', 'web']);
  terminal.type('nAdd the endpoint\rReturn JSON\nand test it\r');
  await terminal.shows(/Title +Add the endpoint\n Details +Return JSON and test it\n Assignee +Choose an agent/);
  terminal.type('a\r\r');
  await terminal.shows(/Open 1\n ❯ T1 +Add the endpoint +. api +shop/);
  expect(await scripted.hears(api, 'Add the endpoint')).toContain('and test it');
  expect(await roam.api.get('/tickets')).toHaveLength(1);

  await scripted.apiOf(api).post('/tickets/T1/report', { evidence: 'All green \x1b[2J' });
  await terminal.shows('To verify 1');
  terminal.type('\r');
  await terminal.shows(
    /T1: Add the endpoint\n To verify, in “shop”[\s\S]*api \(agent\) reported.*\n +All green <U\+001B>/,
  );
  terminal.type('rHandle errors too\r');
  await scripted.hears(api, 'Handle errors too');
  await terminal.shows('Open, in “shop”');
  terminal.type('v');
  await terminal.shows('Enter closes it with no report');
  terminal.type('Not needed\r');
  await terminal.shows(/Closed, in “shop”[\s\S]*verified.*\n +Not needed/);
  terminal.type('o');
  await terminal.shows('api  Conversation');
  terminal.type(KEYS.escape + KEYS.escape);
  await terminal.shows('Closed 1');
});

test('moving through the assignees assigns nothing, and Enter assigns once', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const { terminal, passed, last } = await openTickets(scripted, ['first', 'passed', 'last', 'solo']);
  await roam.api.post('/tickets', { title: 'Tidy up', assignee: 'first' });
  await terminal.shows('❯ T1');
  terminal.type(`a${KEYS.down}${KEYS.escape}a${KEYS.down}${KEYS.down}${KEYS.down}`);
  await terminal.shows('Enter gives it to “last”');
  expect(terminal.screen()).not.toContain('solo');
  terminal.type('\r\r');
  await terminal.shows('Gave T1 to “last”.');
  await scripted.hears(last, 'Tidy up');
  expect((await roam.api.get('/tickets/T1')).history.map(({ action }) => action)).toEqual(['created', 'assigned']);
  expect(await passed.messages()).toEqual([]);
});

test('the tickets can be narrowed to a group, and a refused ticket keeps its text', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const { terminal } = await openTickets(scripted, ['api', 'solo']);
  for (const assignee of ['api', 'solo']) await roam.api.post('/tickets', { title: `For ${assignee}`, assignee });
  await terminal.shows('Open 2');
  terminal.resize(44, 16);
  terminal.type('g');
  await terminal.shows(/in “shop”\n Open 1\n ❯ T1 +For api +. api/);
  await hides(terminal, 'For solo');
  terminal.type(`nToo long ${'x'.repeat(200)}\t\ta\r`);
  await terminal.shows(/✗ [\s\S]*Title +Too long x/);
});
