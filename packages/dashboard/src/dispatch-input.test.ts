import { expect, test } from 'vitest';
import { applyCompletion, completeDispatchInput, completeReply } from './completion.ts';
import { describeRequest, parseInput, replaceName } from './dispatch-input.ts';

const offer = (kind, agent, name, prefix) => ({ kind, agent, name, prefix, description: '' });
const catalog = {
  agent: 'claude',
  profiles: [{ name: 'claude', isDefault: true }, { name: 'codex' }, { name: 'gemini' }],
  repos: [{ name: 'shop', path: '/shop', machines: ['local'] }],
  machines: [],
  offers: [
    offer('subagent', 'claude', 'critic', '@'),
    offer('subagent', 'gemini', 'scout', '@'),
    offer('skill', 'claude', 'review', '/'),
    offer('skill', 'codex', 'tidy', '$'),
  ],
};

test.each([
  ['Fix it', { prompt: 'Fix it' }],
  ['codex fix it', { agent: 'codex', prompt: 'fix it' }],
  ['ask codex why', { prompt: 'ask codex why' }],
  ['shop is slow', { prompt: 'shop is slow' }],
  ['@shop  @codex fix  it', { agent: 'codex', repo: 'shop', prompt: 'fix  it' }],
  ['fix it @shop @codex ', { agent: 'codex', repo: 'shop', prompt: 'fix it' }],
  ['why is @shop slow', { repo: 'shop', prompt: 'why is @shop slow' }],
  ['read @src/main.ts for me@shop', { prompt: 'read @src/main.ts for me@shop' }],
  ['@codex explain:\n  @shop\n  def main()', { agent: 'codex', prompt: 'explain:\n  @shop\n  def main()' }],
  ['@shop\nfix it', { repo: 'shop', prompt: 'fix it' }],
  ['@codex @gemini is wrong', { agent: 'codex', prompt: '@gemini is wrong' }],
  ['critic look', { subagent: 'critic', prompt: 'look' }],
  ['@scout look', { agent: 'gemini', subagent: 'scout', prompt: 'look' }],
  ['@codex @shop', { agent: 'codex', repo: 'shop' }],
  ['/review the docs', { prompt: '/review the docs', command: true }],
  ['@codex /tidy up', { agent: 'codex', prompt: '$tidy up' }],
  ['/etc/hosts is wrong', { prompt: '/etc/hosts is wrong' }],
  ['#12 has a bug', { prompt: '#12 has a bug' }],
  ['a: the first thing', { prompt: 'a: the first thing' }],
])('%j is dispatched as %j', (text, request) => {
  expect(parseInput(text, catalog)).toEqual({ type: 'dispatch', request });
});

test('blank text is empty', () => {
  expect(parseInput(' \n', catalog)).toEqual({ type: 'empty' });
});

test('text that starts with s:, a: or g: is a filter', () => {
  for (const filter of ['s:', 's:blocked', 'a:codex slow', 'g:"red team"'])
    expect(parseInput(filter, catalog)).toEqual({ type: 'filter', filter });
});

test("a session's exact name offers that session, in either case", () => {
  const all = [{ name: 'fix-it' }, { name: 'Docs' }, { name: 'docs' }];
  const offered = (text) => parseInput(text, catalog, all).sessions?.[0].name;
  expect(['fix-it', ' Fix-it ', 'docs', 'Docs'].map(offered)).toEqual(['fix-it', 'fix-it', 'docs', 'Docs']);
  expect(['fix', 'fix-it now', '@codex docs'].map(offered)).toEqual([undefined, undefined, undefined]);
});

test.each([
  ['codex fix it', 'gemini', '@gemini fix it'],
  ['ask codex why @codex', 'gemini', 'ask codex why @gemini '],
  ['@codex fix it', '', 'fix it'],
  ['@scout look', 'gemini', '@gemini @scout look'],
])('in %j, replacing codex with %j gives %j', (text, other, result) => {
  expect(replaceName(text, 'codex', other)).toBe(result);
});

test('a number or a URL finds the session with that pull request', () => {
  const url = 'https://github.com/acme/shop/pull/12';
  const finds = (text) => parseInput(text, catalog).has({ pullRequests: [{ number: 12, url }] });
  expect(['#', '#12', `${url}/files?w=1`, url.replace('acme', 'Acme')].map(finds)).not.toContain(false);
  expect(['#1', `${url}3`, url.replace('shop', 'api')].map(finds)).not.toContain(true);
});

test('the description of a request names the agent, subagent, folder and command', () => {
  const { request } = parseInput('@critic /review all', catalog);
  expect(describeRequest(request, { agent: 'claude', place: '~' })).toBe(
    'claude as critic in ~, with its command /review',
  );
});

const optionTexts = ({ options }) => options.map(({ text }) => text).join(' ');
const sessions = [
  { agent: 'codex', group: 'red team' },
  { agent: 'codex', group: null },
];

test.each([
  ['@', '@claude @codex @gemini @critic @scout @shop'],
  ['fix @CO', '@codex @scout'],
  ['@codex', ''],
  ['/', '/review'],
  ['@codex /', '/tidy'],
  ['look in /', ''],
  ['s:bl', 's:blocked'],
  ['s:blocked a:', 'a:codex'],
  ['g:', 'g:"red team"'],
  ['plan a:', ''],
])('%j is completed with %j', (text, options) => {
  expect(optionTexts(completeDispatchInput(text, catalog, sessions))).toBe(options);
});

test('an option replaces the whole word at the cursor', () => {
  const completion = completeDispatchInput('fix @sh', catalog, []);
  expect(applyCompletion('fix @shx now', 7, completion, completion.options[0])).toEqual({
    text: 'fix @shop now',
    cursor: 10,
  });
});

test("a reply completes only the first letters of its own agent's skills", () => {
  const complete = (text) => optionTexts(completeReply(text, catalog.offers, 'claude'));
  expect(['/re', '/view', '/ti', 'see /re'].map(complete)).toEqual(['/review', '', '', '']);
});
