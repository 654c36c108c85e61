import { expect, test } from 'vitest';
import { layout, neighbourOf, rowsIn, toWatch } from './layout.ts';

/** In the order given, each a minute older than the one before. */
const sessionsOf = (all) =>
  Object.entries(all).map(([id, more], position) => ({
    ...{ id, position, state: 'completed', process: 'alive', readyForReview: false, pinned: false, pullRequests: [] },
    ...{ repo: null, cwd: '/home', group: null, coordinator: null },
    changedAt: new Date(1e12 - position * 60_000).toISOString(),
    ...more,
  }));

const view = (grouping = 'state', collapsed = []) => ({ grouping, collapsed });
const textOf = (item) =>
  ({ header: `# ${item.title}`, row: '>'.repeat(item.depth) + item.key, more: `${item.count} more` })[item.type];
const shown = (...args) => layout(...args).map(textOf);
const done = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`done${at + 1}`, {}]));

test('by state, what needs a person comes first, and a pinned row first within that', () => {
  const sessions = sessionsOf({
    failed: { state: 'failed' },
    sleeping: { process: 'sleeping' },
    waiting: { state: 'waiting' },
    busyAgain: { state: 'working', readyForReview: true },
    shell: { state: 'running', pinned: true },
    review: { readyForReview: true },
    asking: { state: 'needs-input', readyForReview: true },
  });
  expect(shown(sessions, view()).join(' ')).toBe(
    '# Needs input asking # Ready for review review # Working shell sleeping waiting busyAgain # Completed failed',
  );
  expect(shown([], view())).toEqual([]);
});

test("by directory, a repository's worktrees are one, and plain folders come last", () => {
  const sessions = sessionsOf({ a: {}, b: { repo: 'shop', cwd: '/1' }, c: { repo: 'api' }, d: { repo: 'shop' } });
  expect(shown(sessions, view('directory'))).toEqual(['# api', 'c', '# shop', 'b', 'd', '# /home', 'a']);
});

test('what needs input leads any group, and gets a tile before what works or rests', () => {
  const sessions = sessionsOf({
    a: {},
    busy: { state: 'working' },
    asks: { state: 'needs-input' },
    pin: { pinned: true },
  });
  expect(shown(sessions, view('directory'))).toEqual(['# /home', 'pin', 'asks', 'a', 'busy']);
  expect(toWatch(sessions, 3).map(({ id }) => id)).toEqual(['pin', 'busy', 'asks']);
});

test('by group, each agent stands under the one that started it, if that is in the group', () => {
  const member = (coordinator) => ({ group: 'team', coordinator });
  const sessions = sessionsOf({ c: member('b'), alone: {}, d: member('alone'), b: member('a'), a: member(null) });
  expect(shown(sessions, view('group'))).toEqual(['# team', 'd', 'a', '>b', '>>c', '# No group', 'alone']);
});

test('old completed rows fold, but no failure, pin or open pull request', () => {
  const pull = (status) => ({ pullRequests: [{ status }] });
  const sessions = sessionsOf({
    ...done(6),
    ...{ failed: { state: 'failed' }, draft: pull('draft'), merged: pull('merged'), pinned: { pinned: true } },
  });
  expect(shown(sessions, view()).join(' ')).toBe(
    '# Completed pinned done1 done2 done3 done4 done5 failed draft 2 more',
  );
  for (const exception of [{ unfolded: ['state:Completed'] }, { showsAll: true }])
    expect(rowsIn(layout(sessions, view(), exception))).toHaveLength(10);
  expect(shown(sessionsOf(done(6)), view()).at(-1), 'one row does not fold').toBe('done6');
});

test('the selected session stays in view, folded or collapsed', () => {
  const sessions = sessionsOf(done(9));
  expect(shown(sessions, view(), { keep: 'done9' }).slice(-2)).toEqual(['done9', '3 more']);
  const collapsed = view('state', ['state:Completed']);
  expect(shown(sessions, collapsed)).toEqual(['# Completed']);
  expect(shown(sessions, collapsed, { keep: 'done2' })).toEqual(['# Completed', 'done2']);
  expect(shown(sessions, collapsed, { showsAll: true })).toHaveLength(10);
});

test('a row changes places only among its own kind', () => {
  const sessions = sessionsOf({
    pin: { pinned: true },
    a: {},
    child: { coordinator: 'a' },
    b: {},
    far: { group: 'x' },
  });
  const items = layout(sessions, view('group'));
  const neighbours = (row) => [-1, 1].map((direction) => neighbourOf(items, row, direction)?.key ?? '-').join(' ');
  expect(rowsIn(items).map((row) => `${row.key}: ${neighbours(row)}`)).toEqual([
    'far: - -',
    'pin: - -',
    'a: - b',
    'child: - -',
    'b: a -',
  ]);
});
