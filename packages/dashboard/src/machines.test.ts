// What the dashboards make of several machines: names, choices, lists and dispatches.

import { expect, test } from 'vitest';
import { completeDispatchInput } from './completion.ts';
import { parseInput, withoutMachine } from './dispatch-input.ts';
import { sendIntent } from './intents.ts';
import { layOutList } from './layout.ts';
import { dispatchChoices } from './machine-choice.ts';
import { mergeRepos } from './merge-repos.ts';
import { describeReply } from './reply.ts';
import { processStatusText, stateCountsText, stateLabel, summaryText } from './row-text.ts';
import { unreachableText } from './use-machines.ts';

const NOW = Date.parse('2026-01-31T12:00:00Z');
const lastSeenAt = '2026-01-31T09:00:00Z';
const machines = ['local', 'laptop', 'shop'].map((name) => ({ name, reachable: true }));
const repo = (machine, name, url) => ({ machine, name, url, path: `/${name}` });
const repos = [repo('local', 'shop', 'git@example.com:acme/shop.git'), repo('laptop', 'notes', null)];
const profiles = [{ name: 'claude', isDefault: true }];
const catalog = { agent: 'claude', profiles, repos: mergeRepos(repos), machines, offers: [] };
const session = (id, more) => ({
  ...{ id, name: id, machine: 'local', reachable: true, move: null, state: 'working', process: 'alive', position: 0 },
  ...{ agent: 'claude', summary: 'Editing', repo: 'shop', pullRequests: [], inbox: { held: null }, proposals: 0 },
  ...more,
});
const away = { machine: 'laptop', reachable: false, lastSeenAt };

test.each([
  ['@laptop fix it', { on: 'laptop', prompt: 'fix it' }],
  ['fix it @shop @auto', { repo: 'shop', on: 'auto', prompt: 'fix it' }],
  ['laptop is slow', { prompt: 'laptop is slow' }],
  ['@shop @on:shop fix it', { repo: 'shop', on: 'shop', prompt: 'fix it' }],
  ['@on:gone fix it', { on: 'gone', prompt: 'fix it' }],
])('%j is the dispatch %j', (text, request) => {
  expect(parseInput(text, catalog).request).toEqual(request);
});

test('with one machine, @auto and @local stay in the prompt', () => {
  const text = '@auto @local fix it';
  expect(parseInput(text, { ...catalog, machines: [] }).request).toEqual({ prompt: text });
});

test('a machine is taken out of the text in either form', () => {
  expect(withoutMachine('@laptop fix it', 'laptop')).toBe('fix it');
  expect(withoutMachine('@shop @on:shop fix it', 'shop')).toBe('@shop fix it');
});

test.each([
  ['@', '@claude @shop @notes @local @laptop @on:shop @auto'],
  ['@on:l', '@on:local @on:laptop'],
  ['s:idle m:l', 'm:local m:laptop'],
])('%j is completed with %j', (text, expected) => {
  const { options } = completeDispatchInput(text, catalog, []);
  expect(options.map((option) => option.text).join(' ')).toBe(expected);
});

test('a name finds its session on each machine, and MACHINE:NAME finds one', () => {
  const all = [session('a', { name: 'fix' }), session('b', { name: 'fix', machine: 'laptop' })];
  const found = (text) => parseInput(text, catalog, all).sessions.map(({ id }) => id);
  expect([found('fix'), found('Laptop:fix'), found('local:fix')]).toEqual([['a', 'b'], ['b'], ['a']]);
});

test('repositories with one remote are one entry, but never two checkouts on one machine', () => {
  const merged = mergeRepos([
    repo('server', 'store', 'https://example.com/acme/shop'),
    repo('server', 'shop', 'https://example.com/other/shop'),
    ...repos,
    repo('local', 'shop-2', 'https://example.com/acme/shop.git'),
    repo('server', 'notes', null),
  ]);
  expect(merged.map((entry) => `${entry.name} ${entry.machines}`)).toEqual([
    'shop local,server',
    'shop-2 local',
    'server:shop server',
    'notes laptop',
    'server:notes server',
  ]);
});

test('there is no machine to choose unless there are several, or the chosen one has been removed', () => {
  expect([undefined, 'local', 'auto'].flatMap((chosen) => dispatchChoices([], chosen))).toEqual([]);
  expect(dispatchChoices([], 'gone').at(-1)).toMatchObject({ id: 'gone', detail: 'removed' });
});

test('an unreachable session is listed last, and is not counted or described as working', () => {
  const all = [session('asking', { ...away, state: 'needs-input' }), session('busy', away), session('here')];
  const items = layOutList(all, { grouping: 'state', collapsed: [] });
  expect(items.map((item) => item.title ?? item.key)).toEqual(['Working', 'here', 'Unreachable', 'asking', 'busy']);
  expect(stateCountsText(all)).toBe('1 working');
  expect([stateLabel(all[1]), summaryText(all[1], NOW), processStatusText(all[1], NOW)]).toEqual([
    'Unreachable',
    'Was working · Editing',
    'last seen 3h ago',
  ]);
});

test.each([
  ['machine', ['local', 'a-server']],
  ['directory', ['shop']],
])('by %s, the headers are %j', (grouping, titles) => {
  const items = layOutList([session('a', { machine: 'a-server' }), session('b')], { grouping, collapsed: [] });
  expect(items.flatMap((item) => item.title ?? [])).toEqual(titles);
});

test('a session from an older server, which knows no machines, is reachable', () => {
  expect(stateLabel(session('old', { machine: undefined, reachable: undefined }))).toBe('Working');
});

test.each([
  [away, 'when “laptop” is back'],
  [{ machine: 'auto' }, 'once it has a machine'],
  [{ move: { to: 'laptop', step: 'copying' } }, 'once it has moved'],
])('for %j a message waits, and a shell command does not', (place, when) => {
  expect(describeReply({ type: 'message' }, session('a', place))).toBe(`queues this, to arrive ${when}`);
  expect(describeReply({ type: 'shell' }, session('a', place))).toMatch(/^does nothing/);
});

test.each([
  ['', undefined],
  ['a', 'a is unreachable, last seen 3h ago'],
  ['abc', 'a, b and c are unreachable'],
  ['abcde', 'a, b, c and 2 more are unreachable'],
])('the header for the unreachable machines %j is %j', (names, text) => {
  const all = [...machines, ...[...names].map((name) => ({ name, reachable: false, lastSeenAt }))];
  expect(unreachableText(all, NOW)).toBe(text);
});

/** Sends a dispatch from a client in `/here`, and returns the operations that it called and where the agent is to run. */
async function dispatch(text, options, known) {
  const answers = { 'GET /profiles': profiles, 'GET /repos': repos, 'GET /machines': machines, 'GET /offers': [] };
  const called = [];
  const api = async (name, request) => called.push(name) && (answers[name] ?? request.body);
  const callerFolder = async (cwd) => ({ cwd, checkout: 'described' });
  const defaults = { '': options, shop: { repo: 'shop' } };
  const intent = { action: 'dispatch', text, defaults, known, terminalAndFiles: {} };
  const { on, cwd, from, repo } = await sendIntent({ api, callerFolder }, intent, {});
  return { called, place: { on, cwd, from, repo } };
}

const inFolder = { from: { cwd: '/here' } };
const described = { cwd: '/here', checkout: 'described' };

test.each([
  ['fix it', inFolder, { cwd: '/here' }],
  ['@local fix it', { ...inFolder, on: 'laptop' }, { on: 'local', cwd: '/here' }],
  ['@laptop fix it', inFolder, { on: 'laptop', from: described }],
  ['fix it', { ...inFolder, on: 'auto' }, { on: 'auto', from: described }],
  ['@laptop @shop fix it', inFolder, { on: 'laptop', repo: 'shop' }],
  ['fix it', { on: 'laptop', cwd: '/there' }, { on: 'laptop', cwd: '/there' }],
  ['@local fix it', { on: 'laptop', cwd: '/there' }, { on: 'local' }],
])("%j with %j runs in %j, and never in another machine's folder", async (text, options, place) => {
  expect((await dispatch(text, options)).place).toEqual(place);
});

test('a dispatch asks all machines for their lists only if it has a name that is not known yet', async () => {
  expect((await dispatch('@shop @laptop fix it', {}, catalog)).called).not.toContain('GET /repos');
  expect((await dispatch('@new fix it', {}, catalog)).called).toContain('GET /repos');
});
