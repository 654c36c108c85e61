import { countStates, STATE_SECTIONS, sectionOf } from '@roam/protocol/session-sections';
import { matchesFilter } from '@roam/protocol/session-text';
import { STATES } from '@roam/protocol/states';
import { expect, test } from 'vitest';
import { completeDispatchInput } from './completion.ts';
import { findWhileTyping } from './filter-input.ts';
import { stateCountsText, stateLabel } from './row-text.ts';

const session = (fields) => ({
  ...{ id: 'x', name: 'x', cwd: '/', command: [], agent: null, group: null, shell: null },
  ...{ state: 'running', process: 'alive', readyForReview: false },
  ...fields,
});
const atPrompt = { command: null, cwd: '/srv/shop' };
const busy = { command: ['make', 'all'], cwd: '/' };

const everyKind = STATES.flatMap((state) =>
  ['alive', 'exited', 'sleeping'].flatMap((process) =>
    [false, true].flatMap((readyForReview) =>
      [null, atPrompt, busy].map((shell) => session({ state, process, readyForReview, shell })),
    ),
  ),
);
const find = (filter, all = everyKind) => all.filter((one) => matchesFilter(one, filter));
const asFilter = (words: string) => `s:${words.replace('Ready for ', '').replace(' ', '-')}`;

test.each(STATE_SECTIONS)('the header "%s", as a filter, finds every row under it', (section) => {
  const listed = everyKind.filter((one) => sectionOf(one) === section);
  expect(listed).not.toEqual([]);
  expect(find(asFilter(section), listed)).toEqual(listed);
});

test("a row's state, as a filter, finds that row", () => {
  expect(everyKind.filter((one) => !matchesFilter(one, asFilter(stateLabel(one))))).toEqual([]);
});

test('each count is what its filter finds', () => {
  const filters = ['s:needs-input', 's:review', 's:working', 's:failed'];
  expect(Object.values(countStates(everyKind))).toEqual(filters.map((filter) => find(filter).length));
});

test('a shell counts as working only while it runs a command, and is always `running`', () => {
  const shells = [session({ shell: atPrompt }), session({ shell: busy })];
  expect(stateCountsText(shells)).toBe('1 working');
  expect(find('s:working', shells)).toEqual([shells[1]]);
  expect(find('s:running', shells)).toEqual(shells);
  // A script that sends a prompt to every idle agent must not type it into a shell.
  expect(find('s:idle', shells)).toEqual([]);
  expect([find('SHOP', shells), find('make', shells)]).toEqual([[shells[0]], [shells[1]]]);
});

test.each([
  ['a:BOT', ['bot']],
  ['A:bot', ['bot']],
  ['a:bo', ['bot']],
  ['a:', ['bot', 'Codex']],
  ['a:codex', ['Codex']],
  ['a:nobody', []],
  ['g:"RED', ['bot']],
  ['g:"red team"', ['bot']],
  ['s:WORKING', ['Codex', null]],
  ['s:working a:c', ['Codex']],
])('while `%s` is typed, the list has only sessions that it can mean', (text, agents) => {
  const all = [session({ agent: 'bot', state: 'idle', group: 'Red Team' }), session({ agent: 'Codex' }), session({})];
  const completion = completeDispatchInput(text, { profiles: [], repos: [], offers: [], agent: undefined }, all);
  expect(findWhileTyping(all, text, completion).map(({ agent }) => agent)).toEqual(agents);
});
