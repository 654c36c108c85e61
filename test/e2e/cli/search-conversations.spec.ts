// roam search, in conversations and in archived sessions.

import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '../../support/fixtures.ts';
import { test } from '../../support/scripted.ts';
import { CONVERSATION, withTranscript } from '../../support/web-dashboard.ts';

const EVERYWHERE = 'sources=terminal&sources=screen&sources=conversation&context=50';

async function talkingAgent(roam, scripted, records = CONVERSATION) {
  await withTranscript(roam, scripted, records);
  const agent = await scripted.dispatch({ agent: 'hooked', name: 'work', prompt: 'Look around' });
  await agent.reaches('completed');
  return agent;
}

test("search finds a tool's output that no screen showed, until its archived session is removed", async ({
  roam,
  scripted,
}) => {
  const agent = await talkingAgent(roam, scripted);
  const found = [
    { sessionName: 'work', source: 'conversation', text: '<b>listing</b>', entry: { tool: 'Bash', field: 'output' } },
  ];
  expect(await roam.json(['search', 'listing'])).toMatchObject(found);

  await roam.ok(['archive', '--force', 'work']);
  expect(await roam.ok(['search', 'listing', '--long'])).toMatch(
    /^work {2}[\d :-]+ {2}Bash output: <b>listing<\/b>\n$/,
  );
  expect(await roam.json(['search', 'listing', 'work'])).toMatchObject(found);

  const index = join(roam.env.ROAM_HOME, 'sessions', agent.id, 'search-index');
  expect(existsSync(index)).toBe(true);
  await roam.ok(['rm', 'work']);
  expect(await roam.json(['search', 'listing'])).toEqual([]);
  expect(existsSync(index)).toBe(false);
});

test('search reads the transcript of an ended agent that has no stored conversation yet', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const agent = await talkingAgent(roam, scripted);
  await roam.ok(['stop', 'work']);
  await roam.down();
  rmSync(join(roam.env.ROAM_HOME, 'sessions', agent.id, 'conversation.db'));
  expect(await roam.json(['search', 'listing'])).toMatchObject([{ source: 'conversation' }]);
});

test('a conversation from before an upgrade is stored at the start, before its transcript is deleted', {
  tag: '@nightly',
}, async ({ roam, scripted }) => {
  const agent = await talkingAgent(roam, scripted);
  await roam.ok(['stop', 'work']);
  await roam.down();
  const store = join(roam.env.ROAM_HOME, 'sessions', agent.id, 'conversation.db');
  rmSync(store);
  await roam.ok(['ls']);
  await expect.poll(() => existsSync(store) && readFileSync(store, 'latin1')).toContain('<b>listing</b>');
});

for (const state of ['running', 'stopped', 'archived'])
  test(`search finds what was sent before an upgrade to a program that was not dispatched (${state})`, {
    tag: '@nightly',
  }, async ({ roam }) => {
    await roam.start('job', 'cat');
    await roam.ok(['send', 'job', 'A quince']);
    await roam.shows('job', 'A quince');
    const { id } = await roam.json(['show', 'job']);
    if (state !== 'running') await roam.ok(['stop', 'job']);
    await roam.down();
    rmSync(join(roam.env.ROAM_HOME, 'sessions', id, 'conversation.db'), { force: true });
    if (state === 'archived') await roam.ok(['archive', 'job']);
    expect(await roam.json(['search', 'quince', '--in', 'conversation'])).toMatchObject([{ text: 'A quince' }]);
  });

test('a conversation cannot send commands to the terminal through a search', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  await talkingAgent(roam, scripted, [CONVERSATION[0], ['assistant', '\x1b]0;a\x07\nquince \x1b[2J\x9b2J']]);
  for (const flags of [[], ['-C', '1']]) {
    const printed = await roam.ok(['search', 'quince', ...flags]);
    expect(printed).toContain('quince ␛[2J');
    expect(printed).not.toContain('\x1b');
  }
  expect(await roam.ok(['search', 'quince', '--json'])).toContain('\\u009b2J');
});

test('an agent finds no conversation, not even its own', { tag: '@nightly' }, async ({ roam, scripted }) => {
  const agent = await talkingAgent(roam, scripted);
  expect(await roam.api.text('GET', `/search?text=listing&${EVERYWHERE}`)).toContain('<b>');
  expect(await scripted.apiOf(agent).text('GET', `/search?text=listing&${EVERYWHERE}`)).toBe('');
  expect(await roam.refused(['search', 'listing', '--in', 'conversation'], scripted.as(agent))).toContain(
    'only a person',
  );
});

test("a guest finds a conversation only as far as their link's cutoff allows", { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  scripted.configure('', scripted.profile('hooked', 'hooks = "own"', ['--hooks']));
  const agent = await scripted.ready({ agent: 'hooked', name: 'work' });
  const early = await roam.guest(agent.id, 'Sam');
  await roam.ok(['send', 'work', 'The first quince', '--wait']);
  const [late, all] = [await roam.guest(agent.id, 'Kim'), await roam.guest(agent.id, 'Lee', { history: true })];
  const path = `/search?text=quince&${EVERYWHERE}`;
  for (const guest of [early, all]) expect(await guest.text('GET', path)).toContain('"field":"prompt"');
  expect(await late.text('GET', path)).toBe('');

  await roam.ok(['send', 'work', 'The second quince', '--wait']);
  expect(JSON.parse(await late.text('GET', path))).toMatchObject({ source: 'conversation', text: 'The second quince' });
  expect((await late.request('GET', '/search?text=quince')).status).toBe(403);
});
